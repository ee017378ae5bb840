"""/path and the next step."""

import zlib
from typing import Any

from bot.features.classes.sitting import explanation, go_on
from bot.features.study import quiz
from bot.features.study.lesson import show_lesson
from bot.figures import tally
from bot.names import concept_name
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from bot.wording import Wording
from core.agent.tools import Role
from core.chat import Text, bold, italic, lines, paragraphs
from core.classroom import assigning, next_step, sittings
from core.classroom.path import Stop
from core.classroom.steps import Move
from core.classroom.store import Choice, places_of
from core.errors import Refusal
from core.learners import preferences
from core.lesson import morning
from core.plan.track import track_of

routes = Routes()

_MOST_OFFERED = 24

NEXT_STEP = Signal("path.next")
SWITCH_WEEKLY = Signal("path.weekly")


class ChooseConcept(Payload, name="path.choose"):
    digest: str = ""  # Of its name, which may not fit. With none, the choice is offered.


def _reason(turn: Turn, outlook: next_step.Outlook, stop: Stop) -> str:
    if stop.is_free:
        return turn.t("your-choice")
    share = outlook.profile.share(stop.concept)
    standing = turn.t("share-right", tally=tally(share)) if share.count else turn.t("band-untested")
    for later in outlook.stops:
        if stop.concept in outlook.concepts.get(later.concept, ()):
            return f"{standing} · {turn.t('needed-for', name=concept_name(turn.t, later.concept))}"
    return standing


def _stop(turn: Turn, outlook: next_step.Outlook, number: int, stop: Stop) -> Text:
    name: list[Text] = [bold(concept_name(turn.t, stop.concept)), "  "] if stop.concept else []
    return [f"{number}. ", *name, italic(_reason(turn, outlook, stop))]


@routes.command("path")
def show_path(turn: Turn) -> None:
    t = turn.t
    outlook = next_step.outlook_of(turn.tx, turn.learner.id)
    if not outlook.concepts:
        raise Refusal("nothing-to-test")
    stops = (_stop(turn, outlook, number, stop) for number, stop in enumerate(outlook.stops, 1))
    turn.show(
        paragraphs(bold(t("path-title")), lines(*stops), "" if outlook.profile.mastery else t("me-empty")),
        [turn.button("next-step", NEXT_STEP), turn.button("choose-concepts", ChooseConcept())],
        [
            turn.button("take-placement", command("placement")),
            turn.button(
                "weekly-test-off" if turn.learner.preferences.weekly_test else "weekly-test-on", SWITCH_WEEKLY
            ),
        ],
    )


@routes.button(SWITCH_WEEKLY)
def switch_weekly(turn: Turn) -> None:
    turn.learner = preferences.choose(
        turn.tx, turn.learner, weekly_test=not turn.learner.preferences.weekly_test
    )
    show_path(turn)


@routes.button(ChooseConcept)
def choose(turn: Turn, tap: ChooseConcept) -> None:
    names = list(next_step.outlook_of(turn.tx, turn.learner.id).concepts)[:_MOST_OFFERED]
    by_digest = {f"{zlib.crc32(name.encode()):x}": name for name in names}
    if tap.digest in by_digest:
        next_step.toggle_choice(turn.tx, turn.learner.id, by_digest[tap.digest])
        show_path(turn)
        return
    chosen = track_of(turn.tx, turn.learner.id).choices
    offered = (
        button(("✅ " if name in chosen else "") + concept_name(turn.t, name), ChooseConcept(digest))
        for digest, name in by_digest.items()
    )
    turn.show(turn.t("ask-concept"), *grid(offered, 3))


def why(t: Wording, choice: Choice) -> str:
    about: dict[str, Any] = choice.figures | {"name": concept_name(t, choice.concept)}
    if choice.chooser == "policy":
        return t("chosen-by-policy", factor=t(f"factor-{choice.reason}"), **about)
    return t("chosen-by-teacher") if choice.chooser == "teacher" else t(f"because-{choice.step}", **about)


@routes.button(NEXT_STEP)
def take_next(turn: Turn) -> None:
    choice = next_step.choose_next(turn.tx, turn.learner)
    lead = lines(bold(turn.t(f"move-{choice.step}")), italic(why(turn.t, choice)))
    match choice.step:
        case Move.EXPLAIN if choice.concept:
            turn.say(
                paragraphs(lead, explanation(turn, choice.concept)), [turn.button("next-step", NEXT_STEP)]
            )
        case Move.TEST:
            go_on(turn, sittings.begin_sitting(turn.tx, turn.learner.id, "check", choice.concept), lead)
        case Move.REVIEW:
            turn.say(lead)
            quiz.start_review(turn)
        case Move.NEW:
            turn.say(lead)
            new = next_step.new_cards_on(turn.tx, turn.learner, choice.concept)
            show_lesson(turn, morning.extra_lesson(turn.tx, turn.learner, new))
        case _:
            turn.say(lead)


@routes.job("ordered-step")
def offer_ordered_step(turn: Turn) -> None:
    if any(pupil.ordered_step for pupil in places_of(turn.tx, turn.learner.id)):
        turn.say(turn.t("chosen-by-teacher"), [turn.button("next-step", NEXT_STEP)])


@routes.tool(specialists=(Role.PATH,))
def learning_path(turn: Turn) -> Any:
    """Which concepts to study next, in order, and the homework that is still to do."""
    stops = next_step.outlook_of(turn.tx, turn.learner.id).stops
    waiting = assigning.open_homework(turn.tx, turn.learner.id)
    return {
        "path": [stop.concept or "(their own choice)" for stop in stops],
        "homework": [{"title": homework.title, "due": homework.due_day} for _, homework in waiting],
    }
