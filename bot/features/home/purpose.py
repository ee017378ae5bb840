"""What the learner is here for, and by when."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from bot.features.cards.adding import ADD_LINES
from bot.features.links import OFFER_EXAMS
from bot.features.study.lesson import show_lesson
from bot.routing import forms, hooks
from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from core.agent.tools import Done, Role
from core.cards import starter
from core.cards.store import decks_of, own_deck
from core.chat import lines, shorten
from core.errors import Refusal
from core.language.durations import days_in
from core.learners import preferences, purposes
from core.learners.model import Preferences
from core.learners.purposes import Purpose
from core.lesson import morning
from core.plan import day as planning
from core.plan.goal import goal_or_blank
from core.requests import bare
from core.requests.times import date_in

routes = Routes()

HORIZONS = {"week": 7, "month": 30, "season": 90, "none": 0}
_LATEST = 3650
_SET = ("purpose", "purpose_by", "sizes")
_codec = TypeAdapter(Preferences)


class ChoosePurpose(Payload, name="purpose"):
    purpose: Purpose


class TypeDate(Payload, name="purpose.date"):
    purpose: Purpose


class ChooseHorizon(Payload, name="purpose.by"):
    purpose: Purpose
    days: int


@routes.button(ChoosePurpose)
def ask_by_when(turn: Turn, tap: ChoosePurpose) -> None:
    choices = (turn.button(f"by-{name}", ChooseHorizon(tap.purpose, days)) for name, days in HORIZONS.items())
    turn.ask(TypeDate(tap.purpose), turn.t("ask-by-when"), *grid(choices, 2))


@routes.on(hooks.SCREEN)
def take_purpose_in_words(turn: Turn) -> bool:
    learner = turn.learner
    named = bare.purpose_named(turn.event.text) if learner.zone and not learner.awaiting else ""
    if not named or turn.event.place or decks_of(turn.tx, learner.id):
        return False
    if day := date_in(turn.event.text, turn.today):
        _begin_with_date(turn, Purpose(named), day)
    else:
        ask_by_when(turn, ChoosePurpose(Purpose(named)))
    return True


def _choose(turn: Turn, purpose: Purpose, days: int) -> str:
    turn.learner = purposes.choose(turn.tx, turn.learner, purpose, min(days, _LATEST) or None)
    if purpose == Purpose.OWN:
        own_deck(turn.tx, turn.learner.id)
    else:
        starter.choose(turn.tx, turn.learner.id)
    sizes = turn.learner.preferences.sizes
    return turn.t("purpose-set", purpose=turn.t(f"purpose-{purpose}"), new=sizes.new, minutes=sizes.minutes)


def _begin(turn: Turn, purpose: Purpose, days: int) -> None:
    pace = _choose(turn, purpose, days)
    by = turn.learner.preferences.purpose_by
    is_first_day = purpose != Purpose.OWN and morning.is_first_day(turn.tx, turn.learner)
    notes = (
        turn.t("aiming-for", day=turn.t.day(by)) if by else "",
        turn.t("first-day-is-bigger") if is_first_day else "",
    )
    for_an_exam = [turn.button("exam-decks", OFFER_EXAMS), turn.button("set-goal", command("goal"))]
    turn.say(
        lines(turn.t.sentences(pace, *notes), turn.t(f"plan-for-{purpose}")),
        for_an_exam if purpose == Purpose.EXAM else [],
    )
    if purpose == Purpose.OWN:
        forms.open_form(turn, ADD_LINES)
    else:
        turn.politely(lambda turn: show_lesson(turn, morning.lesson_for_purpose(turn.tx, turn.learner)))


def _begin_with_date(turn: Turn, purpose: Purpose, day: date) -> None:
    if purpose == Purpose.EXAM:
        planning.set_goal(
            turn.tx, turn.learner, replace(goal_or_blank(turn.tx, turn.learner.id), exam_day=day)
        )
    _begin(turn, purpose, (day - turn.today).days)


@routes.button(ChooseHorizon)
def choose_horizon(turn: Turn, tap: ChooseHorizon) -> None:
    _begin(turn, tap.purpose, tap.days)


@routes.form(TypeDate, "ask-by-when")
def take_date(turn: Turn, text: str, form: TypeDate) -> None:
    if day := date_in(text, turn.today):
        _begin_with_date(turn, form.purpose, day)
    elif days := days_in(text):
        _begin(turn, form.purpose, days)
    else:
        raise Refusal("bad-day", value=shorten(text, 40))


@routes.tool(writes=True, specialists=(Role.PATH,))
def set_purpose(
    turn: Turn,
    purpose: Literal["meetings", "interviews", "email", "exam", "own"],
    in_days: Annotated[int, Field(ge=0, le=_LATEST, description="Until they need it. 0 is no date.")] = 0,
) -> Done:
    """Set what the learner is studying for, which sets their themes, scenes and daily pace."""
    old = _codec.dump_python(turn.learner.preferences, mode="json", include=set(_SET))
    return Done(_choose(turn, Purpose(purpose), in_days), {"old": old})


@routes.undoes(set_purpose)
def restore_purpose(turn: Turn, old: dict[str, Any]) -> None:
    before = _codec.validate_python(old)
    turn.learner = preferences.choose(turn.tx, turn.learner, **{name: getattr(before, name) for name in _SET})
