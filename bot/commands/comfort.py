"""When a message shows distress."""

from dataclasses import replace
from datetime import date

from bot.registry import job
from bot.turn import Turn
from core.care import nudges
from core.care.distress import Distress, distress_in
from core.chat import Text, paragraphs
from core.days import next_occurrence
from core.learners import preferences, pushes
from core.quiz import flow
from core.quiz.store import Phase, quizzes
from core.review.store import find_card


def make_room(turn: Turn) -> None:
    """Pause every push and any quiz, and ask once, after a day and at a waking hour."""
    if not turn.learner.paused_on(turn.today) or turn.learner.paused_until != date.max:
        turn.learner = preferences.pause(turn.tx, turn.learner, None)
    at = turn.tx.now + 86400
    if nudges.is_quiet(turn.learner, at):
        at = next_occurrence(at, turn.learner.preferences.quiet_hours[1], turn.learner.zone)[1]
    pushes.once(turn.tx, turn.learner, "check-in", at)
    if (quiz := flow.current(turn.tx, turn.learner, turn.tx.now)) and quiz.phase != Phase.DONE:
        quizzes.put(turn.tx, replace(quiz, phase=Phase.PAUSED, step=quiz.step + 1))


def resources(turn: Turn) -> str:
    return getattr(turn.services.settings, f"crisis_{turn.learner.language}") or turn.t("crisis-resources")


def respond(turn: Turn, found: Distress) -> None:
    make_room(turn)
    help_now: Text = resources(turn) if found == Distress.SELF_HARM else ""
    turn.say(
        paragraphs(turn.t(f"comfort-{found}"), help_now, turn.t("comfort-paused")),
        [turn.button("resume-reminders", "unpause")],
    )


def _may_be_an_answer(turn: Turn, found: Distress) -> bool:
    """In a quiz, people type sentences that they do not mean.

    Only self-harm that is not the card's counts.
    """
    quiz = flow.current(turn.tx, turn.learner, turn.event.sent_at)
    if not (quiz and quiz.phase == Phase.ASKING and flow.is_under_way(turn.tx, quiz)):
        return False
    studied = find_card(turn.tx, turn.learner.id, quiz.item.card_id)
    return found == Distress.LOW or bool(studied and any(map(distress_in, studied.texts + studied.meanings)))


def takes_over(turn: Turn, message: str, *, could_answer: bool = False) -> bool:
    found = distress_in(message)
    if found is None or (could_answer and _may_be_an_answer(turn, found)):
        return False
    respond(turn, found)
    return True


@job("check-in")
def check_in(turn: Turn) -> None:
    if turn.learner.paused_until == date.max and not turn.learner.unreachable:
        turn.push = None  # The one message that the pause lets through.
        turn.say(turn.t("check-in"), [turn.button("resume-reminders", "unpause")])
