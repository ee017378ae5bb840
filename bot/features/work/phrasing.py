"""/how: how to say something in English."""

from functools import partial
from typing import Any

from bot.features.links import ShowCard
from bot.features.models.usage import introduce_shared_model
from bot.routing import forms
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.toolbox.desk import ChatDesk
from core.agent.screening import without_keys
from core.agent.tools import Role
from core.chat import Button, Incoming, bold, italic, join, lines, paragraphs, shorten
from core.collection import editing
from core.errors import Refusal
from core.learners.model import Learner
from core.queues import pending
from core.threads import in_thread
from core.work import phrasing
from core.work.phrasing import Nearest, Wordings

routes = Routes()

_PURPOSE = "wordings"

ASK_HOW = Signal("how.text")


class FindWording(Payload, name="how"):
    wanted: str


class KeepWording(Payload, name="how.keep"):
    pending_id: int
    number: int


@routes.command("how", option="wanted")
def how(turn: Turn) -> None:
    if turn.argument:
        take_wanted(turn, turn.argument)
    else:
        forms.open_form(turn, ASK_HOW)


@routes.form(ASK_HOW, "ask-how", manner=Manner(takes_material=True))
def take_wanted(turn: Turn, text: str) -> None:
    if len(text) > phrasing.LONGEST:
        raise Refusal("too-long", limit=phrasing.LONGEST)
    turn.consult(FindWording(without_keys(text)))


def _to_keep(turn: Turn, sides: list[tuple[str, str]]) -> list[list[Button]]:
    held = pending.hold(turn.tx, turn.learner.id, _PURPOSE, sides=sides)
    return [[button(f"➕ {shorten(text, 40)}", KeepWording(held.id, n))] for n, (text, _) in enumerate(sides)]


def _tell_wordings(turn: Turn, wanted: str, found: Wordings) -> None:
    t = turn.t
    turn.say(
        paragraphs(
            lines(t("wording-neutral"), bold(found.neutral)),
            lines(t("wording-polite"), bold(found.polite)),
            found.note,
            italic(introduce_shared_model(turn)),
        ),
        *_to_keep(turn, [(text, wanted) for text in dict.fromkeys((found.neutral, found.polite))]),
    )


def _tell_nearest(turn: Turn, wanted: str, found: Nearest) -> None:
    t = turn.t
    heading = "only-the-nearest" if found.cards or found.entries else "nothing-near"
    is_an_entry = any(word == wanted for word, _ in found.entries)
    cards = (lines(bold(card.text), card.meaning) for card in found.cards)
    entries = (join("  ", (word, bold(english))) for word, english in found.entries)
    turn.say(
        paragraphs(
            t("only-the-dictionary" if is_an_entry else heading, wanted=shorten(wanted, 60)),
            lines(t("nearest-entries"), *entries) if found.entries else "",
            lines(t("nearest-cards"), *cards) if found.cards else "",
            italic(t("model-gave-no-wording" if turn.has_model else "wording-needs-model")),
        ),
        [turn.button("try-and-check", command("check"))],
    )


async def _nearest(services: Services, learner: Learner, wanted: str, *, with_private: bool) -> Nearest:
    cards = await services.db.read(phrasing.searchable, learner)
    among = [card for card in cards if with_private or not card.private]
    likeness = await in_thread(services.text_models.likeness_at_hand)
    return await in_thread(phrasing.nearest, wanted, among, learner.language, likeness)


@routes.task(FindWording)
async def find(services: Services, learner: Learner, event: Incoming, asked: FindWording) -> Handler:
    instructions = phrasing.INSTRUCTIONS.format(language=learner.language_name)
    said = await services.models.ask(learner, instructions, asked.wanted, 30, as_json=True)
    if wordings := phrasing.wordings_in(said):
        return partial(_tell_wordings, wanted=asked.wanted, found=wordings)
    found = await _nearest(services, learner, asked.wanted, with_private=True)
    return partial(_tell_nearest, wanted=asked.wanted, found=found)


@routes.button(KeepWording)
def keep(turn: Turn, tap: KeepWording) -> None:
    sides = pending.held(turn.tx, turn.learner.id, _PURPOSE, tap.pending_id).details["sides"]
    if tap.number >= len(sides):
        raise Refusal("stale-button")
    studied, result = editing.add_by_hand(turn.tx, turn.learner, *sides[tap.number])
    turn.say(
        turn.t(f"card-{result}", text=shorten(studied.card.text, 80)),
        [turn.button("edit", ShowCard(studied.id))],
    )


@routes.tool(timeout=30, specialists=(Role.MARKING,))
async def nearest_wordings(desk: ChatDesk, wanted: str) -> Any:
    """For "how do I say…" in English: the nearest cards, and dictionary entries for Chinese words."""
    found = await _nearest(desk.services, desk.learner, wanted[: phrasing.LONGEST], with_private=False)
    return {"cards": {card.text: card.meaning for card in found.cards}, "dictionary": dict(found.entries)}
