"""What a request means, worked out on this machine before any language model hears of it."""

from dataclasses import dataclass

from bot.features.work.texts import Aim
from bot.toolbox.desk import ChatRun
from core.agent.intents import intent_of, parts_of
from core.agent.store import Trace
from core.requests import understanding
from core.requests.actions import Said
from core.requests.understanding import Part, Understood
from core.threads import in_thread
from core.words import owed
from core.work import phrasing, prose

_AIMS: dict[str, Aim] = {"check": "check", "draft": "pasted", "pick": "pick"}


@dataclass(frozen=True)
class Work:
    """Text that stays here until the learner lets it go to a model."""

    aim: Aim
    text: str


async def understand(run: ChatRun, meant: str = "") -> Understood:
    """In a group only the patterns are used, since they decided that it could be answered there."""
    request = run.trace.request
    learner = run.desk.learner
    has_word_lists = bool(await run.db.read(owed.word_decks, learner.id))
    said = Said(request, learner.day(run.trace.at), learner.preferences, has_word_lists)
    if run.trace.group or not request:
        return Understood([Part(part, intent_of(part)) for part in parts_of(request)])
    if meant:
        return await in_thread(understanding.as_action, meant, said)
    models = run.desk.services.text_models
    return await in_thread(lambda: understanding.understand(said, models.embed_at_hand()))


def work_in(trace: Trace, understood: Understood, *, has_model: bool) -> Work | None:
    if trace.source == "forward":
        return Work("sent", trace.material) if has_model or prose.is_english(trace.material) else None
    if trace.source == "photo":
        is_a_page = not trace.request and prose.is_a_page(trace.material)
        return Work("pasted", trace.material) if is_a_page else None
    part = understood.only
    if part is None or trace.source == "file":
        return None
    if part.intent and part.action in _AIMS and part.intent.arguments:
        return Work(_AIMS[part.action], part.intent.arguments["argument"])
    might_be_work = has_model and {"draft", "check"} & set(understood.choices) and prose.is_a_page(part.text)
    return Work("pasted", part.text) if might_be_work else None


def needs_no_model(understood: Understood) -> bool:
    """These have a way of their own, with a model or without."""
    part = understood.only
    return part is not None and part.action in understanding.WORK and len(part.text) <= phrasing.LONGEST
