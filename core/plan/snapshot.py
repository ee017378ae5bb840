"""What a tutor's turn can change for a learner, as text that can be compared before and after."""

from core import focus
from core.cards.model import PROBLEM
from core.db.engine import Tx
from core.learners.model import Learner
from core.plan.goal import goal_set_by
from core.plan.journal import journal
from core.quiz.store import quizzes
from core.review.store import study_cards

Snapshot = dict[str, set[str]]


def snapshot_of(tx: Tx, learner: Learner) -> Snapshot:
    today = learner.day(tx.now)
    studied = study_cards(tx, learner.id)
    phrases = [one for one in studied if not one.card.kind]
    entries = journal.where(tx, journal.c.learner_id == learner.id)
    quiz = quizzes.get(tx, learner.id)
    goal = goal_set_by(tx, learner.id)
    stints = focus.stints.where(tx, focus.stints.c.learner_id == learner.id)
    until = learner.paused_until
    return {
        "zone": {learner.zone},
        "language": {learner.language},
        "sizes": {str(learner.preferences.sizes)},
        "paused": {f"+{(until - today).days}"} if until and until > today else set(),
        "quiet": {str(round((learner.quiet_until - tx.now) / 3600))} if learner.quiet_until else set(),
        "goal": {f"{goal.exam_day} {goal.subjects} {goal.minutes}"} if goal else set(),
        "focus": {str(round((stint.ends_at - stint.began_at) / 60)) for stint in stints},
        "studied": {str(entry.minutes) for entry in entries if entry.minutes},
        "morning": {str(learner.preferences.morning)},
        "evening": {str(learner.preferences.evening)},
        "cards": {
            f"{one.card.text} {one.meanings} {one.card.tags} {one.texts} {one.utility}" for one in phrases
        },
        "problems": {f"{one.card.text} {one.card.meaning}" for one in studied if one.card.kind == PROBLEM},
        "due": {
            f"{one.card.text} +{(one.progress.due_day - today).days}"
            for one in phrases
            if one.progress.due_day
        },
        "moods": {str(entry.mood) for entry in entries if entry.mood},
        "notes": {entry.text for entry in entries if not (entry.mood or entry.minutes)},
        "quiz": {f"{quiz.purpose} {quiz.phase}"} if quiz else set(),
    }
