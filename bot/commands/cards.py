"""/add and /cards."""

import re

from adapters.decks.lists import sides_of
from bot import suggestions
from bot.commands.learn import tapped_card
from bot.commands.quiz import cue_of
from bot.names import when
from bot.registry import button, command, form, open_form
from bot.turn import Turn, grid
from core.cards.media import PICTURE
from core.chat import Button, Text, bold, italic, lines, paragraphs, shorten
from core.collection import editing
from core.errors import Refusal
from core.language.normalise import language_of
from core.review.model import StudyCard
from core.review.store import personalise

PAGE = 8
MOST_LINES = 100
_QUERY_BYTES = 45  # What is left of a button's 64 bytes.


@command("add", option="text")
def add(turn: Turn) -> None:
    if turn.argument:
        add_lines(turn, turn.argument)
    else:
        open_form(turn, "add.lines")


@form("add.lines", lambda turn: turn.t("ask-cards"))
def add_lines(turn: Turn, text: str) -> None:
    entries = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(entries) > MOST_LINES:
        raise Refusal("too-many-lines", limit=MOST_LINES)
    lone = len(entries) == 1 and len(sides_of(text)) == 1 and len(text) <= 300
    if (
        lone
        and not turn.learner.preferences.private_cards
        and turn.services.models.serves(turn.tx, turn.learner)
    ):
        turn.consult("fill-card", text.strip())
        return
    t, told, added = turn.t, list[str](), list[StudyCard]()
    for number, line in entries:
        try:
            # A bar with a space on each side comes first, so that a card can hold a || b.
            sides = re.split(r" \| " if " | " in line else r"[|｜\t]", line, maxsplit=1)
            if len(sides := sides if len(sides) == 2 else sides_of(line)) != 2:
                raise Refusal("no-bar")
            if [language_of(side) for side in sides] == ["zh", "en"]:
                sides.reverse()
            studied, result = editing.add_by_hand(turn.tx, turn.learner, *sides)
        except Refusal as problem:
            told.append(t("line-skipped", line=number, reason=t.refusal(problem)))
            continue
        told.append(t(f"card-{result}", text=shorten(studied.card.text, 80)))
        added += [studied] * (result == "added")
    turn.say(
        paragraphs(lines(*told), t("comes-next", count=len(added)) if added else ""),
        [
            turn.button("todays-cards", "learn"),
            turn.button("edit", "card", added[0].id) if len(added) == 1 else None,
        ],
    )


@command("cards", option="card", suggest=suggestions.cards)
def search(turn: Turn) -> None:
    _show_page(turn, turn.argument, 0)


@button("cards.page")
def turn_page(turn: Turn) -> None:
    _show_page(turn, turn.argument.partition(":")[2], turn.number())


def _flags(studied: StudyCard) -> str:
    return " 🔒" * studied.card.private + " ⏸" * studied.progress.suspended


def _show_page(turn: Turn, query: str, offset: int) -> None:
    page, total = editing.search(turn.tx, turn.learner.id, query, limit=PAGE, offset=offset)
    if not page:
        raise Refusal("no-match", query=shorten(query, 40)) if query else Refusal("no-cards")
    carried = query.encode()[:_QUERY_BYTES].decode(errors="ignore")
    listed = list(enumerate(page, offset + 1))
    turn.show(
        paragraphs(
            bold(turn.t("cards-found", first=offset + 1, last=offset + len(page), total=total)),
            lines(
                *(
                    f"{n}. {shorten(s.card.text, 70)} — {shorten(s.card.meaning, 30)}{_flags(s)}"
                    for n, s in listed
                )
            ),
            turn.t("cards-help"),
        ),
        *grid((Button(str(number), f"card:{studied.id}") for number, studied in listed), 4),
        [
            turn.button("previous-page", "cards.page", max(0, offset - PAGE), carried) if offset else None,
            turn.button("next-page", "cards.page", offset + PAGE, carried) if offset + PAGE < total else None,
        ],
    )


def _value(studied: StudyCard, field: str) -> str:
    return shorten(editing.as_typed(studied, field), 1000)


def _record(turn: Turn, studied: StudyCard) -> Text:
    t, state = turn.t, studied.progress
    if state.due_day is None:
        return t("card-unseen")
    errors = t("list-separator").join(t(f"error-{error}") for error in dict.fromkeys(state.recent_errors))
    return lines(
        t("card-record", mastery=studied.level, correct=state.correct, attempts=state.attempts),
        t("card-last-seen", day=t.day(turn.learner.day(state.last_seen))) if state.last_seen else "",
        t("card-due", when=when(t, state.due_day, turn.today)),
        t("card-latency", seconds=round(state.mean_latency, 1)) if state.timed_attempts else "",
        t("card-errors", errors=errors) if errors else "",
    )


def _show_card(turn: Turn, studied: StudyCard) -> None:
    t = turn.t
    details = ((t(f"field-{name}"), _value(studied, name)) for name in editing.EDITABLE[2:])
    accepted = " | ".join(studied.progress.vouched_texts + studied.progress.vouched_meanings)
    turn.show(
        paragraphs(
            lines([bold(studied.card.text), _flags(studied)], _value(studied, "meaning")),
            lines(*(t("labelled", label=label, value=value) for label, value in details if value)),
            t("card-vouched", text=shorten(accepted, 500)) if accepted else "",
            _record(turn, studied),
            italic(t("card-is-private")) if studied.card.private else "",
        ),
        [
            turn.button("listen", "listen", studied.id),
            turn.button("show-picture", "card.picture", studied.id)
            if PICTURE in studied.card.media
            else None,
            turn.button("edit", "card.fields", studied.id),
            turn.button("unsuspend" if studied.progress.suspended else "suspend", "card.suspend", studied.id),
        ],
        [
            turn.button(
                "make-shareable" if studied.card.private else "make-private", "card.private", studied.id
            ),
            turn.button("delete", "card.delete", studied.id),
        ],
    )


@button("card")
def show_card(turn: Turn) -> None:
    _show_card(turn, tapped_card(turn))


@button("card.picture")
def show_picture(turn: Turn) -> None:
    card = tapped_card(turn).card
    turn.say(bold(shorten(card.text, 300)), attachment=cue_of(turn.tx, card))


@button("card.fields")
def offer_fields(turn: Turn) -> None:
    studied = tapped_card(turn)
    fields = (turn.button(f"field-{name}", "card.edit", studied.id, name) for name in editing.EDITABLE)
    turn.show(lines(bold(studied.card.text), turn.t("ask-field")), *grid(fields, 3))


def _ask_value(turn: Turn) -> str:
    if (field := turn.part(1)) not in editing.EDITABLE:
        raise Refusal("stale-button")
    return turn.t("ask-value", field=turn.t(f"field-{field}"), value=_value(tapped_card(turn), field) or "-")


@form("card.edit", _ask_value)
def edit(turn: Turn, text: str) -> None:
    _show_card(turn, editing.edit(turn.tx, tapped_card(turn), turn.part(1), text))


@button("card.suspend")
def suspend(turn: Turn) -> None:
    studied = tapped_card(turn)
    _show_card(turn, personalise(turn.tx, studied, suspended=not studied.progress.suspended))


@button("card.private")
def toggle_private(turn: Turn) -> None:
    studied = tapped_card(turn)
    _show_card(turn, editing.change(turn.tx, studied, private=not studied.card.private))


@button("card.delete")
def delete(turn: Turn) -> None:
    studied = tapped_card(turn)
    if turn.part(1) == "sure":
        editing.delete(turn.tx, studied)
        turn.show(turn.t("card-deleted", text=studied.card.text))
    else:
        turn.show(
            turn.t("confirm-delete", text=studied.card.text),
            [
                turn.button("keep", "card", studied.id),
                turn.button("delete", "card.delete", studied.id, "sure"),
            ],
        )
