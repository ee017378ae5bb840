"""Today's next step. What is owed comes before what is extra."""

from dataclasses import dataclass
from enum import StrEnum

from core.cards.store import decks_of
from core.classroom import assigning
from core.db.engine import Tx
from core.language.patterns import Pattern
from core.learners import purposes
from core.learners.model import Learner
from core.lesson import morning, selection
from core.lesson.morning import Hold
from core.lesson.store import today
from core.quiz import flow
from core.scenes import store as rehearsals
from core.slips import lessons
from core.words import owed

_BETWEEN_SCENES = 3  # Days. With their date near, there is one every day.


class Step(StrEnum):
    START = "start"
    RESUME = "resume"
    REVIEW = "review"
    CARDS = "cards"
    WORDS = "words"
    HOMEWORK = "homework"
    QUIZ = "quiz"
    PATTERN = "pattern"
    REHEARSE = "rehearse"
    DONE = "done"


@dataclass(frozen=True)
class Next:
    step: Step
    count: int = 0
    pattern: Pattern | None = None


def _wants_a_scene(tx: Tx, learner: Learner) -> bool:
    day = learner.day(tx.now)
    studies_the_pack = any(active and deck.kind == "starter" for deck, active in decks_of(tx, learner.id))
    rest = 1 if purposes.is_soon(learner, day) else _BETWEEN_SCENES
    played = (learner.day(each.began_at) for each in rehearsals.latest(tx, learner.id, 1))
    return studies_the_pack and all((day - last).days >= rest for last in played)


def next_step(tx: Tx, learner: Learner) -> Next:
    if not (learner.zone and (decks_of(tx, learner.id) or learner.preferences.purpose)):
        return Next(Step.START)
    day = today(tx, learner)
    if quiz := flow.unfinished(tx, learner, tx.now):
        return Next(Step.RESUME, sum(item.verdict is None for item in quiz.items[quiz.position :]))
    hold = None if day.taught else morning.hold_on(tx, learner, day)
    if hold == Hold.REVIEW:
        return Next(Step.REVIEW, len(selection.review_cards(tx, learner, day.day)))
    words = owed.today(tx, learner)
    if words.due or words.new:
        return Next(Step.WORDS, words.due + words.new)
    has_only_words = owed.word_decks(tx, learner.id) and not selection.has_cards(tx, learner.id)
    if not (day.taught or hold or has_only_words):
        return Next(Step.CARDS)
    if homework := assigning.open_homework(tx, learner.id):
        return Next(Step.HOMEWORK, len(homework))
    if not (day.evening_off or day.quizzed) and (quizzed := selection.full_quiz(tx, learner, day.day)):
        return Next(Step.QUIZ, len(quizzed))
    if words.to_spell and not day.evening_off:
        return Next(Step.WORDS, words.to_spell)
    if pattern := lessons.owed(tx, learner):
        return Next(Step.PATTERN, pattern=pattern)
    return Next(Step.REHEARSE if _wants_a_scene(tx, learner) else Step.DONE)
