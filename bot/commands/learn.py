"""The morning: /learn, its push, and the buttons under the cards."""

from bot import suggestions
from bot.names import theme_name
from bot.registry import button, command, form, job
from bot.turn import Turn, grid
from bot.wording import LANGUAGES, wording
from core.cards.model import checked_side
from core.chat import Button, Text, bold, italic, lines, paragraphs, shorten
from core.collection import editing
from core.errors import Refusal
from core.learners.model import Intervals
from core.lesson import morning, selection
from core.lesson.morning import Hold, Lesson
from core.lesson.selection import Theme
from core.lesson.store import today
from core.marking.prompts import slot_of
from core.review.model import StudyCard
from core.review.store import find_card, personalise, study_card

MOST_THEMES_OFFERED = 20


def _card(turn: Turn, number: int, studied: StudyCard) -> Text:
    is_new = studied.progress.introduced_day == turn.today
    return lines(
        [f"{number}. ", bold(studied.card.text), " 🆕" if is_new else ""],
        " / ".join(studied.card.meanings[:4]),
        italic(f"✍️ {studied.progress.own_sentence or slot_of(studied.card)}"),
    )


def show_lesson(turn: Turn, lesson: Lesson | None = None) -> None:
    lesson = lesson or morning.lesson(turn.tx, turn.learner)
    t, waits = turn.t, lesson.hold in (Hold.REVIEW, Hold.BACKLOG)
    turn.say(
        paragraphs(
            bold(t("lesson-title", theme=theme_name(turn.tx, t, lesson.theme), count=len(lesson.cards))),
            *(_card(turn, number, studied) for number, studied in enumerate(lesson.cards, 1)),
            t(f"hold-{lesson.hold}", limit=turn.learner.preferences.sizes.backlog) if lesson.hold else "",
            t("ladder-is-full")
            if lesson.hold == Hold.BACKLOG and turn.learner.preferences.intervals == Intervals.LADDER
            else "",
            "" if turn.learner.zone else t("no-zone-yet"),
        ),
        [
            turn.button("listen", "pick", "listen"),
            turn.button("make-it-yours", "pick", "slot"),
            turn.button("used-one", "pick", "used"),
        ],
        [
            turn.button("another-theme", "themes"),
            turn.button("start-review", "review") if waits else turn.button("quiz-me", "quiz"),
        ],
    )


def named_theme(turn: Turn, text: str) -> Theme:
    themes = morning.available_themes(turn.tx, turn.learner)
    named = [
        (theme, [theme_name(turn.tx, wording(language), theme) for language in LANGUAGES]) for theme in themes
    ]
    if found := morning.match_theme(named, text):
        return found
    known = ", ".join(theme_name(turn.tx, turn.t, theme) for theme in themes[:MOST_THEMES_OFFERED])
    raise Refusal("unknown-theme", theme=shorten(text, 40), themes=known)


@command("learn", option="theme", suggest=suggestions.themes)
def learn(turn: Turn) -> None:
    wanted = named_theme(turn, turn.argument) if turn.argument else None
    show_lesson(turn, morning.lesson(turn.tx, turn.learner, wanted))


@job("morning", backs_off=True)
def morning_push(turn: Turn) -> None:
    day = today(turn.tx, turn.learner)
    if day.taught:
        return
    if morning.hold_on(turn.tx, turn.learner, day) == Hold.REVIEW:
        count = len(selection.review_cards(turn.tx, turn.learner, day.day))
        turn.say(turn.t("morning-review", count=count), [turn.button("start-review", "review")])
    else:
        show_lesson(turn)


@button("themes")
def offer_themes(turn: Turn) -> None:
    themes = morning.available_themes(turn.tx, turn.learner)[:MOST_THEMES_OFFERED]
    choices = (Button(theme_name(turn.tx, turn.t, theme), f"theme:{theme.first_card}") for theme in themes)
    turn.say(turn.t("ask-theme"), *grid(choices, 2))


@button("theme")
def choose_theme(turn: Turn) -> None:
    themes = morning.available_themes(turn.tx, turn.learner)
    wanted = next((theme for theme in themes if theme.first_card == turn.number()), None)
    show_lesson(turn, morning.lesson(turn.tx, turn.learner, wanted))


@button("pick")
def pick_card(turn: Turn) -> None:
    cards = morning.todays_cards(turn.tx, turn.learner)[:25]
    if not cards:
        raise Refusal("no-cards-today")
    turn.say(
        turn.t("ask-card"), *([Button(shorten(c.card.text, 45), f"{turn.argument}:{c.id}")] for c in cards)
    )


def tapped_card(turn: Turn) -> StudyCard:
    return study_card(turn.tx, turn.learner.id, turn.number())


@form("slot", lambda turn: turn.t("ask-slot", slot=slot_of(tapped_card(turn).card)))
def fill_slot(turn: Turn, text: str) -> None:
    studied, words = tapped_card(turn), checked_side(text, "no-text")
    before, *middle, after = (
        slot_of(studied.card).split("___") if "___" in slot_of(studied.card) else ("", "", "")
    )
    frame = [part.strip(" .?!,").casefold() for part in (before, after)]
    is_whole = middle or any(len(part) > 3 and part in words.casefold() for part in frame)
    sentence = words if is_whole else f"{before}{words.rstrip('.。') if after else words}{after}"
    personalise(turn.tx, studied, own_sentence=sentence)
    turn.say(lines(turn.t("slot-saved"), bold(sentence)))
    if not studied.card.private and turn.services.models.serves(turn.tx, turn.learner):
        turn.politely(lambda turn: turn.consult("slot-feedback", studied.id))


@button("used")
def used_today(turn: Turn) -> None:
    studied = editing.used_today(turn.tx, turn.learner, tapped_card(turn))
    turn.show(lines(bold(studied.card.text), turn.t("used-noted", utility=studied.utility)))


def offer_rerating(turn: Turn) -> None:
    """Once a week, after a quiz, when the learner is here anyway."""
    last = turn.learner.rerated_day or turn.learner.day(turn.learner.created_at)
    if (turn.today - last).days >= 7:
        turn.change(rerated_day=turn.today)
        _ask_rating(
            turn, [str(card.id) for card in selection.cards_to_rerate(turn.tx, turn.learner.id)], first=True
        )


def _ask_rating(turn: Turn, card_ids: list[str], *, first: bool = False) -> None:
    studied = find_card(turn.tx, turn.learner.id, int(card_ids[0])) if card_ids else None
    if studied:
        ratings = [
            Button(str(n), ":".join(["rate", card_ids[0], str(n), *card_ids[1:]])) for n in range(1, 6)
        ]
        question = lines(turn.t("ask-rating", utility=studied.utility), bold(studied.card.text))
        (turn.say if first else turn.show)(question, ratings)
    elif not first:
        turn.show(turn.t("ratings-saved"))


@button("rate")
def rate(turn: Turn) -> None:
    editing.edit(turn.tx, tapped_card(turn), "utility", turn.part(1))
    _ask_rating(turn, [part for part in turn.argument.split(":")[2:] if part.isdecimal()])
