"""/cards, and the buttons of one card."""

from collections.abc import Sequence
from typing import Literal

from bot import suggestions
from bot.features.links import ChooseField, Listen, ShowCard
from bot.names import excerpt, headword, when
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, button
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from core.cards.media import PICTURE, SOLUTION, cue_of, is_photographed, solution_picture
from core.chat import Text, bold, italic, lines, paragraphs, shorten
from core.collection import editing
from core.errors import Refusal
from core.language import latex
from core.review.model import StudyCard
from core.review.store import personalise

routes = Routes()

PAGE = 8
_QUERY_BYTES = 45  # What is left of a button's 64 bytes.


class CardsPage(Payload, name="cards.page"):
    offset: int
    query: str


class ShowPicture(Payload, name="card.picture"):
    card_id: int


class EditCard(Payload, name="card.edit"):
    card_id: int
    field: str


class SuspendCard(Payload, name="card.suspend"):
    card_id: int


class SwitchPrivate(Payload, name="card.private"):
    card_id: int


class DeleteCard(Payload, name="card.delete"):
    card_id: int
    confirmed: Literal["", "sure"] = ""


@routes.command("cards", option="card", suggest=suggestions.cards)
def search(turn: Turn) -> None:
    turn.look_up(CardsPage(0, turn.argument))


@routes.button(CardsPage)
def turn_page(turn: Turn, tap: CardsPage) -> None:
    turn.look_up(tap)


def _flags(studied: StudyCard) -> str:
    private = " 🔒" if studied.card.private else ""
    suspended = " ⏸" if studied.progress.suspended else ""
    return private + suspended


@routes.reading(CardsPage)
def find_page(turn: Turn, asked: CardsPage) -> Handler:
    page, total = editing.search(turn.tx, turn.learner.id, asked.query, limit=PAGE, offset=asked.offset)
    if not page:
        raise Refusal("no-match", query=shorten(asked.query, 40)) if asked.query else Refusal("no-cards")
    return lambda turn: _show_page(turn, asked, page, total)


def _show_page(turn: Turn, asked: CardsPage, page: Sequence[StudyCard], total: int) -> None:
    offset = asked.offset
    carried = asked.query.encode()[:_QUERY_BYTES].decode(errors="ignore")
    listed = list(enumerate(page, offset + 1))
    turn.show(
        paragraphs(
            bold(turn.t("cards-found", first=offset + 1, last=offset + len(page), total=total)),
            lines(
                *(
                    f"{n}. {excerpt(s.card.text, 70)} — {excerpt(s.card.meaning, 30)}{_flags(s)}"
                    for n, s in listed
                )
            ),
            turn.t("cards-help"),
        ),
        *grid((button(str(number), ShowCard(studied.id)) for number, studied in listed), 4),
        [
            turn.button("previous-page", CardsPage(max(0, offset - PAGE), carried)) if offset else None,
            turn.button("next-page", CardsPage(offset + PAGE, carried)) if offset + PAGE < total else None,
        ],
    )


def _value(studied: StudyCard, field: str) -> str:
    return shorten(editing.as_typed(studied, field), 1000)


def _record(turn: Turn, studied: StudyCard) -> Text:
    t = turn.t
    state = studied.progress
    if state.due_day is None:
        return t("card-unseen")
    errors = t.listed(t(f"error-{error}") for error in dict.fromkeys(state.recent_errors))
    return lines(
        t("card-record", mastery=studied.level, correct=state.correct, attempts=state.attempts),
        t("card-last-seen", day=t.day(turn.learner.day(state.last_seen))) if state.last_seen else "",
        t("card-due", when=when(t, state.due_day, turn.today)),
        t("card-latency", seconds=round(state.mean_latency, 1)) if state.timed_attempts else "",
        t("card-errors", errors=errors) if errors else "",
    )


def _show_card(turn: Turn, studied: StudyCard) -> None:
    t = turn.t
    card = studied.card
    details = {
        name: _value(studied, name) for name in editing.EDITABLE if name not in ("text", "meaning", "reading")
    }
    accepted = " | ".join(studied.progress.vouched_texts + studied.progress.vouched_meanings)
    turn.show(
        paragraphs(
            lines([headword(card), _flags(studied)], card.full_meaning or _value(studied, "meaning")),
            lines(*(t.labelled(f"field-{name}", value) for name, value in details.items() if value)),
            t("card-vouched", text=shorten(accepted, 500)) if accepted else "",
            _record(turn, studied),
            italic(t("card-is-private")) if card.private else "",
        ),
        [
            turn.button("listen", Listen(card.id)),
            turn.button("show-picture", ShowPicture(card.id))
            if {PICTURE, SOLUTION} & set(card.media)
            else None,
            turn.button("edit", ChooseField(card.id)),
            turn.button("unsuspend" if studied.progress.suspended else "suspend", SuspendCard(card.id)),
        ],
        [
            turn.button("make-shareable" if card.private else "make-private", SwitchPrivate(card.id)),
            turn.button("delete", DeleteCard(card.id)),
        ],
    )


@routes.button(ShowCard)
def show_card(turn: Turn, tap: ShowCard) -> None:
    _show_card(turn, turn.card(tap.card_id))


@routes.button(ShowPicture)
def show_picture(turn: Turn, tap: ShowPicture) -> None:
    card = turn.card(tap.card_id).card
    title = (card.situation or "📷") if is_photographed(card) else card.text
    turn.say(bold(shorten(title, 300)), attachment=cue_of(turn.tx, card))
    if solution := solution_picture(turn.tx, card):
        turn.say(turn.t("field-solution"), attachment=solution)


@routes.button(ChooseField)
def offer_fields(turn: Turn, tap: ChooseField) -> None:
    studied = turn.card(tap.card_id)
    choices = (turn.button(f"field-{name}", EditCard(studied.id, name)) for name in editing.EDITABLE)
    turn.show(lines(bold(studied.card.text), turn.t("ask-field")), *grid(choices, 3))


def _ask_value(turn: Turn, form: EditCard) -> str:
    if form.field not in editing.EDITABLE:
        raise Refusal("stale-button")
    value = _value(turn.card(form.card_id), form.field)
    value = f"`{value}`" if latex.has_formula(value) else value  # As it was typed, to be copied.
    return turn.t("ask-value", field=turn.t(f"field-{form.field}"), value=value or "-")


@routes.form(EditCard, _ask_value, manner=Manner(takes_material=True))
def edit(turn: Turn, text: str, form: EditCard) -> None:
    _show_card(turn, editing.edit(turn.tx, turn.card(form.card_id), form.field, text))


@routes.button(SuspendCard)
def suspend(turn: Turn, tap: SuspendCard) -> None:
    studied = turn.card(tap.card_id)
    _show_card(turn, personalise(turn.tx, studied, suspended=not studied.progress.suspended))


@routes.button(SwitchPrivate)
def toggle_private(turn: Turn, tap: SwitchPrivate) -> None:
    studied = turn.card(tap.card_id)
    _show_card(turn, editing.change(turn.tx, studied, private=not studied.card.private))


@routes.button(DeleteCard)
def delete(turn: Turn, tap: DeleteCard) -> None:
    studied = turn.card(tap.card_id)
    if tap.confirmed:
        editing.delete(turn.tx, studied)
        turn.show(turn.t("card-deleted", text=studied.card.text))
    else:
        turn.show(
            turn.t("confirm-delete", text=studied.card.text),
            [
                turn.button("keep", ShowCard(studied.id)),
                turn.button("delete", DeleteCard(studied.id, "sure")),
            ],
        )
