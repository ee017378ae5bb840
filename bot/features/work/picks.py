"""The pick-list: one message, edited in place as it is ticked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.work import texts
from bot.features.work.texts import AskAboutText, ReadText
from bot.routing import hooks
from bot.routing.payloads import Payload, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Row, Turn, grid
from bot.services import Services
from core.chat import Incoming, Text, bold, italic, lines, paragraphs, shorten
from core.errors import Refusal
from core.learners.model import LANGUAGE_NAMES, Learner
from core.requests import bare
from core.threads import in_thread
from core.work import drafts, pick_list, picking, refining
from core.work.pick_list import PAGE, PickList
from core.work.picking import Pick

routes = Routes()

_LONGEST_SHOWN = 150


class Tick(Payload, name="picks.tick"):
    list_id: int
    number: int
    is_on: bool


class TurnPage(Payload, name="picks.page"):
    list_id: int
    start: int


class Choose(Payload, name="picks.choose"):
    list_id: int
    start: int
    is_masked: bool
    is_private: bool


class Refine(Payload, name="picks.refine"):
    list_id: int


class AddTicked(Payload, name="picks.add"):
    list_id: int


class UndoPicks(Payload, name="picks.undo"):
    list_id: int


def _entry(listed: PickList, number: int) -> Text:
    pick = listed.picks[number]
    sentence = picking.excerpt(listed.sentence_of(pick), pick.used, _LONGEST_SHOWN)
    return lines(
        [
            f"{'✅' if number in listed.ticked else '⬜'} {number + 1}. ",
            bold(pick.text),
            f"  {pick.meaning}",
            " 📖" if pick.is_rough else "",
        ],
        italic(sentence) if len(sentence.split()) > len(pick.used.split()) else "",
    )


def _controls(turn: Turn, listed: PickList, start: int) -> list[Row]:
    choice = Choose(listed.id, start, listed.is_masked, listed.is_private)
    masking = turn.button(
        "unmask" if listed.is_masked else "mask", replace(choice, is_masked=not listed.is_masked)
    )
    return [
        [
            turn.button("previous-page", TurnPage(listed.id, start - PAGE)) if start else None,
            turn.button("next-page", TurnPage(listed.id, start + PAGE))
            if start + PAGE < len(listed.picks)
            else None,
        ],
        [
            masking if listed.has_details else None,
            turn.button(
                "picks-private" if listed.is_private else "picks-open",
                replace(choice, is_private=not listed.is_private),
            ),
        ],
        [button(turn.t("add-ticked", count=len(listed.ticked)), AddTicked(listed.id))],
    ]


def _onwards(turn: Turn, text_id: int, *, can_be_checked: bool) -> Row:
    return [
        turn.button("check-instead", ReadText("check", text_id)) if can_be_checked else None,
        turn.button("send-to-tutor", AskAboutText(text_id)) if turn.has_model else None,
    ]


def _footer(turn: Turn) -> str:
    host = texts.model_host(turn)
    return turn.t("tutor-sends-it", host=host) if host else ""


def _view(turn: Turn, listed: PickList, start: int, lead: str = "") -> tuple[Text, list[Row]]:
    t = turn.t
    numbers = range(start, min(start + PAGE, len(listed.picks)))
    notes = (
        t("picks-known", count=listed.known) if listed.known else "",
        t("picks-usual-sense"),
        t("picks-rough") if any(listed.picks[number].is_rough for number in numbers) else "",
        t("picks-are-private") if listed.is_private else "",
        _footer(turn),
    )
    ticks = (
        button(
            f"{'✅' if number in listed.ticked else '⬜'} {number + 1}",
            Tick(listed.id, number, number not in listed.ticked),
        )
        for number in numbers
    )
    told = paragraphs(
        lead,
        bold(t("picks-title", count=len(listed.picks))),
        *(_entry(listed, number) for number in numbers),
        italic(t.sentences(*notes)),
    )
    refine = turn.button("refine-picks", Refine(listed.id)) if turn.has_model else None
    onwards = _onwards(turn, listed.text_id, can_be_checked=listed.can_be_checked)
    return told, [*grid(ticks, 4), *_controls(turn, listed, start), [refine], onwards]


def _show(turn: Turn, listed: PickList, start: int, lead: str = "") -> None:
    told, rows = _view(turn, listed, start, lead)
    turn.show(told, *rows)


def _begin(turn: Turn, blank: PickList) -> None:
    if not blank.picks:
        told = turn.t("picks-all-known", count=blank.known) if blank.known else turn.t("picks-none")
        turn.say(
            lines(told, italic(_footer(turn))),
            _onwards(turn, blank.text_id, can_be_checked=blank.can_be_checked),
        )
        return
    text, rows = _view(turn, pick_list.begin(turn.tx, turn.learner.id, blank), 0)
    turn.say(text, *rows)


async def new_to(services: Services, learner: Learner, text: str) -> tuple[list[Pick], int]:
    """And how many they have already."""
    found = await in_thread(picking.found_in, text)
    new = await services.db.read(pick_list.not_theirs, learner.id, found)
    likeness = await in_thread(services.text_models.likeness_at_hand)
    return await in_thread(picking.with_meanings, new, learner.language, likeness, pick_list.MOST), len(
        found
    ) - len(new)


async def find(services: Services, learner: Learner, text: str, text_id: int) -> Handler:
    picks, known = await new_to(services, learner, text)
    return partial(_begin, blank=PickList(tuple(picks), known, text_id, drafts.fits(text)))


@routes.button(Tick)
def tick(turn: Turn, tap: Tick) -> None:
    listed = pick_list.tick(turn.tx, turn.learner.id, tap.list_id, tap.number, is_on=tap.is_on)
    _show(turn, listed, tap.number // PAGE * PAGE)


@routes.button(TurnPage)
def turn_page(turn: Turn, tap: TurnPage) -> None:
    _show(turn, pick_list.still_open(turn.tx, turn.learner.id, tap.list_id), tap.start)


@routes.button(Choose)
def choose(turn: Turn, tap: Choose) -> None:
    listed = pick_list.choose(
        turn.tx, turn.learner.id, tap.list_id, is_masked=tap.is_masked, is_private=tap.is_private
    )
    _show(turn, listed, tap.start)


@routes.button(Refine)
def ask_to_refine(turn: Turn, tap: Refine) -> None:
    turn.consult(tap)


@routes.task(Refine)
async def refine_picks(services: Services, learner: Learner, event: Incoming, asked: Refine) -> Handler:
    listed = await services.db.run(pick_list.still_open, learner.id, asked.list_id)
    text = (await services.db.run(texts.details_of, learner.id, listed.text_id))["text"]
    instructions = refining.INSTRUCTIONS.format(
        language=LANGUAGE_NAMES["zh" if learner.language == "en" else learner.language]
    )
    said = await services.models.ask(
        learner, instructions, refining.question_about(listed, text), 60, as_json=True
    )
    offered = await services.db.read(pick_list.not_theirs, learner.id, refining.picks_in(said, text))

    def report(turn: Turn) -> None:
        if not offered:
            raise Refusal("not-refined")
        now = refining.refined(pick_list.still_open(turn.tx, learner.id, listed.id), offered)
        _show(turn, pick_list.save(turn.tx, learner.id, now), 0, turn.t("refined"))

    return report


def receipt_for(turn: Turn, card_ids: Sequence[int]) -> str:
    names = turn.t.listed(shorten(turn.card(card_id).card.text, 40) for card_id in card_ids)
    return turn.t("picks-added", count=len(card_ids), listed=names)


@routes.button(AddTicked)
def add_ticked(turn: Turn, tap: AddTicked) -> None:
    listed = pick_list.add_ticked(turn.tx, turn.learner, tap.list_id)
    turn.show(
        lines(f"✅ {receipt_for(turn, listed.added)}", turn.t("picks-come-first")),
        [turn.button("undo", UndoPicks(listed.id)), turn.button("home", command("home"))],
    )


@routes.button(UndoPicks)
def undo(turn: Turn, tap: UndoPicks) -> None:
    listed, kept = pick_list.undo(turn.tx, turn.learner.id, tap.list_id)
    _show(turn, listed, 0, turn.t("picks-kept", count=kept) if kept else turn.t("picks-undone"))


@routes.on(hooks.LAST_CHANGE)
def last_added(turn: Turn) -> tuple[float, Handler] | None:
    listed = pick_list.latest(turn.tx, turn.learner.id)
    if listed is None or not listed.added:
        return None
    return listed.touched_at, lambda turn: undo(turn, UndoPicks(listed.id))


@routes.on(hooks.UNCLAIMED)
def take_numbers(turn: Turn) -> bool:
    numbers = [number - 1 for number in bare.numbers_chosen(turn.event.text)]
    listed = pick_list.tick_only(turn.tx, turn.learner.id, numbers) if numbers else None
    if listed:
        _show(turn, listed, min(numbers) // PAGE * PAGE)
    return listed is not None
