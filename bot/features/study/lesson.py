"""The morning: /learn, its push, and the buttons under the cards."""

from collections.abc import Callable
from typing import Literal

from bot import suggestions
from bot.features.links import FillSlot, Listen
from bot.features.study import moments
from bot.names import excerpt, headword, theme_name, theme_names, word_entry
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes, offer
from bot.routing.turn import Turn, grid
from core.cards.manners import is_a_word
from core.chat import Text, bold, italic, lines, paragraphs, shorten
from core.collection import editing
from core.errors import Refusal
from core.learners.model import Intervals
from core.lesson import morning, selection
from core.lesson.morning import Hold, Lesson
from core.lesson.selection import Theme
from core.lesson.store import today
from core.marking.prompts import slot_of
from core.review.model import StudyCard
from core.words import owed

routes = Routes()

MOST_THEMES_OFFERED = 20
_MOST_CARDS_OFFERED = 25

OFFER_THEMES = Signal("themes")
STUDY_PREVIEWS = Signal("themes.study")


class ChooseTheme(Payload, name="theme"):
    first_card: int


class PickCard(Payload, name="pick"):
    purpose: Literal["listen", "slot", "used"]


class UsedToday(Payload, name="used"):
    card_id: int


_PURPOSES: dict[str, Callable[[int], Payload]] = {"listen": Listen, "slot": FillSlot, "used": UsedToday}


def _card(turn: Turn, number: int, studied: StudyCard) -> Text:
    sign = {turn.today: " 🆕", None: " 👀"}.get(studied.progress.introduced_day, "")
    own = studied.progress.own_sentence or slot_of(studied.card)
    if is_a_word(studied.card):
        return lines([f"{number}. ", word_entry(studied.card, sign)], italic(f"✍️ {own}") if own else "")
    return lines(
        [f"{number}. ", headword(studied.card), sign],
        " / ".join(studied.card.meanings[:4]),
        *(
            f"“{shorten(example, 200)}”"
            for example in studied.card.examples[:1]
            if studied.card.hand_added_at
        ),
        italic(f"✍️ {own}") if own else "",
    )


def goes_to_words(turn: Turn) -> bool:
    return not selection.has_cards(turn.tx, turn.learner.id) and offer(moments.ONLY_WORDS, turn)


def show_lesson(turn: Turn, lesson: Lesson | None = None) -> None:
    if lesson is None and goes_to_words(turn):
        return
    lesson = lesson or morning.lesson(turn.tx, turn.learner)
    t = turn.t
    chosen = turn.learner.preferences
    ladder_is_full = lesson.hold == Hold.BACKLOG and chosen.intervals == Intervals.LADDER
    if lesson.hold in (Hold.REVIEW, Hold.BACKLOG):
        next_step = turn.button("start-review", command("review"))
    else:
        next_step = turn.button("quiz-me", command("quiz"))
    has_previews = any(studied.progress.introduced_day is None for studied in lesson.cards)
    has_words = owed.today(turn.tx, turn.learner).total or all(
        is_a_word(each.card) and not each.card.hand_added_at for each in lesson.cards
    )
    may_add = has_previews and lesson.hold not in (Hold.REVIEW, Hold.BACKLOG)
    turn.say(
        paragraphs(
            bold(t("lesson-title", theme=theme_name(turn.tx, t, lesson.theme), count=len(lesson.cards))),
            *(_card(turn, number, studied) for number, studied in enumerate(lesson.cards, 1)),
            t(f"hold-{lesson.hold}", limit=chosen.sizes.backlog) if lesson.hold else "",
            t("previews") if has_previews else "",
            t("ladder-is-full") if ladder_is_full else "",
            "" if turn.learner.zone else t("no-zone-yet"),
        ),
        [
            turn.button("listen", PickCard("listen")),
            turn.button("make-it-yours", PickCard("slot")),
            turn.button("used-one", PickCard("used")),
        ],
        [turn.button("study-previews", STUDY_PREVIEWS) if may_add else None],
        [turn.button("study-words", command("words")) if has_words else None],
        [turn.button("another-theme", OFFER_THEMES), next_step],
    )


def named_theme(turn: Turn, text: str) -> Theme:
    themes = morning.available_themes(turn.tx, turn.learner)
    named = [(theme, theme_names(turn.tx, theme)) for theme in themes]
    if found := morning.match_theme(named, text):
        return found
    known = turn.t.listed(theme_name(turn.tx, turn.t, theme) for theme in themes[:MOST_THEMES_OFFERED])
    raise Refusal("unknown-theme", theme=shorten(text, 40), themes=known)


@routes.command("learn", option="theme", suggest=suggestions.themes)
def learn(turn: Turn) -> None:
    if goes_to_words(turn):
        return
    wanted = named_theme(turn, turn.argument) if turn.argument else None
    show_lesson(turn, morning.lesson(turn.tx, turn.learner, wanted, alone=wanted is not None))


@routes.job("morning", backs_off=True)
def morning_push(turn: Turn) -> None:
    day = today(turn.tx, turn.learner)
    if day.taught:
        return
    if morning.hold_on(turn.tx, turn.learner, day) == Hold.REVIEW:
        count = len(selection.review_cards(turn.tx, turn.learner, day.day))
        turn.say(turn.t("morning-review", count=count), [turn.button("start-review", command("review"))])
    else:
        show_lesson(turn, morning.lesson(turn.tx, turn.learner))


@routes.button(OFFER_THEMES)
def offer_themes(turn: Turn) -> None:
    themes = morning.available_themes(turn.tx, turn.learner)[:MOST_THEMES_OFFERED]
    choices = (button(theme_name(turn.tx, turn.t, theme), ChooseTheme(theme.first_card)) for theme in themes)
    turn.say(turn.t("ask-theme"), *grid(choices, 2))


@routes.button(ChooseTheme)
def choose_theme(turn: Turn, tap: ChooseTheme) -> None:
    themes = morning.available_themes(turn.tx, turn.learner)
    wanted = next((theme for theme in themes if theme.first_card == tap.first_card), None)
    show_lesson(turn, morning.lesson(turn.tx, turn.learner, wanted, alone=wanted is not None))


@routes.button(STUDY_PREVIEWS)
def study_previews(turn: Turn) -> None:
    show_lesson(turn, morning.take_up_previews(turn.tx, turn.learner))


@routes.button(PickCard)
def pick_card(turn: Turn, tap: PickCard) -> None:
    cards = morning.todays_cards(turn.tx, turn.learner)[:_MOST_CARDS_OFFERED]
    if not cards:
        raise Refusal("no-cards-today")
    payload_for = _PURPOSES[tap.purpose]
    turn.say(turn.t("ask-card"), *([button(excerpt(c.card.text, 45), payload_for(c.id))] for c in cards))


@routes.button(UsedToday)
def used_today(turn: Turn, tap: UsedToday) -> None:
    studied = editing.used_today(turn.tx, turn.learner, turn.card(tap.card_id))
    turn.show(lines(bold(studied.card.text), turn.t("used-noted", utility=studied.utility)))
