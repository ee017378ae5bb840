"""/check and /phrases, and how a text arrives: typed, spoken, photographed, forwarded or as a file."""

import re
from functools import partial

from adapters.decks.cells import check_size
from adapters.decks.reading import is_a_pasted_list
from adapters.documents import reading
from adapters.pictures import photos
from bot.features.cards import importing
from bot.features.cards.adding import ADD_LINES
from bot.features.cards.moments import NO_DECK
from bot.features.work import checking, picks, texts
from bot.features.work.texts import Aim, AskAboutText, ReadText
from bot.routing import forms, hooks, router
from bot.routing.declarations import Action, Manner
from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.agent.intents import is_a_known_request
from core.agent.screening import without_keys
from core.chat import Incoming, Kind, lines
from core.errors import Refusal
from core.language.normalise import has_han
from core.language.sentences import words_in
from core.learners.model import Learner
from core.requests import meaning, passages
from core.requests.understanding import brings_a_text
from core.speech.fluency import without_fillers
from core.speech.model import LONGEST_NOTE
from core.threads import in_thread
from core.work import drafts, prose

routes = Routes()

SOURCES = {Kind.PHOTO: "photo", Kind.VOICE: "transcript", Kind.FILE: "file"}
_FEW_SENTENCES = 3  # Fewer that are all right are taken for theirs.


class GiveText(Payload, name="work.give"):
    aim: Aim


class ReadAttachment(Payload, name="work.attachment"):
    aim: Aim


def take(turn: Turn, aim: Aim, text: str, source: str = "", request: str = "") -> None:
    if aim == "check":
        drafts.check_size(text)
    turn.consult(ReadText(aim, texts.keep(turn, without_keys(text), source, request)))


def _question(turn: Turn, form: GiveText) -> str:
    return turn.t("ask-draft" if form.aim == "check" else "ask-text", limit=drafts.MOST_WORDS)


def _begin(turn: Turn, aim: Aim) -> None:
    if turn.argument:
        take(turn, aim, turn.argument)
        return
    others = [turn.button("pick-instead", command("phrases")), turn.button("how-instead", command("how"))]
    turn.ask(
        GiveText(aim),
        _question(turn, GiveText(aim)),
        others if aim == "check" else [],
        [turn.cancel_button()],
    )


@routes.command("check", option="draft")
def check(turn: Turn) -> None:
    _begin(turn, "check")


@routes.command("phrases", option="passage")
def pick(turn: Turn) -> None:
    _begin(turn, "pick")


@routes.form(GiveText, _question, manner=Manner(takes_material=True))
def take_typed(turn: Turn, text: str, form: GiveText) -> None:
    if has_han(text) and len(words_in(text)) < passages.SHORTEST:
        raise Refusal("nothing-to-check")
    take(turn, form.aim, passages.text_in(text, form.aim) if brings_a_text(text) else text)


@routes.accepts(GiveText, Kind.PHOTO)
@routes.accepts(GiveText, Kind.VOICE)
@routes.accepts(GiveText, Kind.FILE)
def take_attachment(turn: Turn, form: GiveText) -> None:
    file = turn.event.file
    assert file
    check_size(file.size)
    if file.seconds > LONGEST_NOTE:
        raise Refusal("note-too-long", limit=LONGEST_NOTE)
    turn.consult(ReadAttachment(form.aim))


def aim_of_caption(caption: str) -> Aim | None:
    said = caption.strip().removeprefix("/")
    action = said if said in ("check", "phrases") else said and meaning.guess_at(said).action
    aims: dict[str, Aim] = {"check": "check", "pick": "pick", "phrases": "pick"}
    return aims.get(action)


def _aim_of_file(event: Incoming) -> Aim | None:
    """A text file with any other caption is a deck to import, or a question for the tutor."""
    name = event.file.name.lower() if event.file else ""
    if name.endswith(reading.ENDINGS):
        return aim_of_caption(event.text) or "sent"
    if name.endswith(reading.PLAIN_ENDINGS):
        return aim_of_caption(event.text) if event.text else "sent"
    return None


def _aim_of(turn: Turn) -> Aim | None:
    event = turn.event
    if event.kind == Kind.FILE:
        return _aim_of_file(event)
    if event.kind == Kind.PHOTO:
        return aim_of_caption(event.text)
    is_awaited = forms.waiting(turn) and forms.is_last_opened(turn, GiveText)
    if event.kind == Kind.TEXT and event.forwarded and is_awaited:
        return GiveText.read(turn.learner.awaiting.partition(":")[2]).aim
    return None


@routes.on(hooks.CLAIM)
def claim(turn: Turn) -> Action | None:
    aim = None if turn.event.place else _aim_of(turn)
    if aim is None:
        return None
    if turn.event.file:
        return Action(lambda turn: take_attachment(turn, GiveText(aim)))
    return Action(lambda turn: take(turn, aim, turn.event.text, "forward"))


@routes.on(NO_DECK)
def pick_instead(turn: Turn, text: str) -> None:
    take(turn, "pick", text, "file" if turn.event.file else "")


@routes.on(hooks.SCREEN)
def keep_prose_out_of_a_card(turn: Turn) -> bool:
    """An email that is pasted where cards were asked for would become one card, and a public one."""
    text = turn.event.text
    is_for_cards = forms.waiting(turn) and forms.is_last_opened(turn, ADD_LINES)
    if not (is_for_cards and prose.is_a_page(text)) or re.search(r"[|｜\t]", text) or is_a_pasted_list(text):
        return False
    turn.change(awaiting="")
    take(turn, "pick", text)
    return True


@routes.on(hooks.UNCLAIMED)
def notice_draft(turn: Turn) -> bool:
    """A shorter one is recognised with the other requests."""
    text = turn.event.text
    if turn.event.kind != Kind.TEXT or turn.event.place:
        return False
    if not prose.is_surely_work(text):
        are_notes = prose.is_mixed_notes(text) and not (
            is_a_pasted_list(text)
            or aim_of_caption(text.partition("\n")[0]) == "check"
            or is_a_known_request(text)
        )
        if are_notes:
            take(turn, "pick", text)
        return are_notes
    router.interrupt(turn)
    asking, _, rest = text.partition("\n")
    aim = (
        aim_of_caption(asking)
        if rest and len(asking) < 80 and (has_han(asking) or asking.endswith((":", "?")))
        else None
    )
    take(turn, aim or "pasted", rest if aim else text)
    return True


async def _text_in(services: Services, event: Incoming, aim: Aim) -> str | None:
    """None for a file that may be a deck."""
    if event.kind == Kind.VOICE:
        if not (heard := (await services.hear(event)).transcript):
            raise Refusal("heard-nothing")
        return without_fillers(heard)
    if event.kind == Kind.FILE and event.file:
        return await in_thread(
            partial(reading.text_of, is_expected=aim != "sent"), event.file.name, await services.fetch(event)
        )
    return "\n".join(
        [await in_thread(photos.text_in, picture) for picture in await services.pictures_in(event)]
    )


@routes.task(ReadAttachment)
async def read_attachment(
    services: Services, learner: Learner, event: Incoming, asked: ReadAttachment
) -> Handler:
    text = await _text_in(services, event, asked.aim)
    if text is None:
        return importing.receive_file
    return lambda turn: take(turn, asked.aim, text, SOURCES[event.kind], event.text)


def _offer_to_ask(turn: Turn, text_id: int) -> None:
    if not (host := texts.model_host(turn)):
        raise Refusal("no-english-in-it")
    turn.say(
        lines(turn.t("stayed-here"), turn.t("shall-i-send", host=host)),
        [turn.button("send-to-tutor", AskAboutText(text_id)), turn.button("no-thanks", command("cancel"))],
    )


@routes.button(ReadText)
def read_again(turn: Turn, tap: ReadText) -> None:
    texts.details_of(turn.tx, turn.learner.id, tap.text_id)
    turn.consult(tap)


@routes.task(ReadText)
async def read_text(services: Services, learner: Learner, event: Incoming, asked: ReadText) -> Handler:
    details = await services.db.run(texts.details_of, learner.id, asked.text_id)
    text = details["text"]
    if asked.aim == "sent" and not prose.is_english(text) and details["source"] != "file":
        return partial(_offer_to_ask, text_id=asked.text_id)
    if asked.aim == "check" or (asked.aim == "pasted" and drafts.fits(text)):
        review = await in_thread(services.text_models.review, text)
        if asked.aim == "check" or review.seems_their_own or len(review.sound) < _FEW_SENTENCES:
            return partial(checking.report, review=review, asked=asked, source=details["source"])
    return await picks.find(services, learner, text, asked.text_id)
