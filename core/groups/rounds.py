"""A round: prompts that a group answers at once, each unseen by the others until the reveal."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.cards.model import Card
from core.cards.store import cards, is_on_offer
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import selection
from core.groups.store import Answer, Group, Round, answers, members, rounds
from core.language.verdicts import Error, Verdict
from core.learners.model import Learner
from core.lesson.store import days, today
from core.marking import twins
from core.marking.mark import Mark
from core.marking.prompts import Ask
from core.queues import outbox
from core.queues.timers import set_timer
from core.review import log
from core.review.store import find_card

SECONDS = 45
LONGEST_WAIT_FOR_GRADES = 180
POINTS = {Verdict.CORRECT: 1.0, Verdict.UNSURE: 0.5, Verdict.PARTIAL: 0.5, Verdict.WRONG: 0.0}
# A timer this late means that the bot was down, and nobody could answer.
_DOWNTIME = 10


class Clock(Enum):
    RUNNING = auto()
    RESTARTED = auto()
    UP = auto()
    ABANDONED = auto()


@dataclass(frozen=True)
class Reveal:
    card: Card | None
    verdicts: Counter[Verdict]
    commonest_error: Error | None


def open_round(tx: Tx, group: Group) -> Round | None:
    return rounds.first(tx, rounds.c.group_id == group.id, rounds.c.is_over.is_(False))


def round_for(tx: Tx, learner_id: int) -> Round | None:
    """The latest open round in any of the learner's groups."""
    theirs = [member.group_id for member in members.where(tx, members.c.learner_id == learner_id)]
    return rounds.first(
        tx, rounds.c.group_id.in_(theirs), rounds.c.is_over.is_(False), order=[rounds.c.id.desc()]
    )


def begin(tx: Tx, group: Group, invitation_id: str) -> Round:
    if open_round(tx, group):
        raise Refusal("round-under-way")
    if not (chosen := selection.round_cards(tx, group)):
        raise Refusal("group-has-no-cards")
    return rounds.add(
        tx, Round(0, group.id, group.day(tx.now), tuple(card.id for card in chosen), invitation_id)
    )


def card_at(tx: Tx, round_: Round, position: int) -> Card | None:
    """None if it has been deleted or made private since the round began."""
    card = cards.get(tx, round_.card_ids[position])
    return card if card and is_on_offer(tx, card) else None


def next_card(tx: Tx, round_: Round, start: int) -> tuple[Round, Card | None]:
    for position in range(start, len(round_.card_ids)):
        if card := card_at(tx, round_, position):
            return rounds.change(tx, round_, position=position), card
    return rounds.change(tx, round_, is_over=True), None


def _wake_at(tx: Tx, group: Group, round_: Round, at: float) -> None:
    set_timer(tx, f"round:{round_.id}", group.chat, at)


def start_clock(tx: Tx, group: Group, round_: Round, outbox_id: int) -> None:
    _wake_at(
        tx, group, rounds.change(tx, round_, outbox_id=outbox_id, deadline=tx.now + SECONDS), tx.now + SECONDS
    )


def _answers_now(tx: Tx, round_: Round) -> list[Answer]:
    return answers.where(tx, answers.c.round_id == round_.id, answers.c.position == round_.position)


def check_clock(tx: Tx, group: Group, round_: Round, rang_at: float) -> Clock:
    """The 45 seconds run from the prompt's delivery, and the reveal waits for notes still being heard."""
    sent = outbox.messages.get(tx, round_.outbox_id)
    if sent is None or sent.state == outbox.State.DROPPED or group.day(tx.now) != round_.day:
        rounds.change(tx, round_, is_over=True)
        return Clock.ABANDONED
    delivered = sent.tried_at if sent.state == outbox.State.SENT and sent.tried_at else tx.now
    deadline = max(round_.deadline, delivered + SECONDS)
    if deadline > rang_at and deadline > tx.now:
        _wake_at(tx, group, rounds.change(tx, round_, deadline=deadline), deadline)
        return Clock.RUNNING
    if tx.now - rang_at > _DOWNTIME and rang_at <= round_.deadline:
        return Clock.RESTARTED
    if (
        any(a.verdict is None for a in _answers_now(tx, round_))
        and tx.now < deadline + LONGEST_WAIT_FOR_GRADES
    ):
        _wake_at(tx, group, round_, tx.now + 2)
        return Clock.RUNNING
    return Clock.UP


def can_reveal_early(tx: Tx, round_: Round) -> bool:
    given = _answers_now(tx, round_)
    everyone = len(given) >= members.count(tx, members.c.group_id == round_.group_id)
    return everyone and all(answer.verdict for answer in given)


def take_turn(tx: Tx, round_: Round, position: int, learner: Learner) -> tuple[Answer, Card]:
    """Reserve the member's one answer to the open prompt."""
    card = card_asked(tx, round_, position)
    if answers.get(tx, round_.id, position, learner.id):
        raise Refusal("answered-already")
    return answers.add(tx, Answer(round_.id, position, learner.id)), card


def with_id(tx: Tx, round_id: int) -> Round | None:
    return rounds.get(tx, round_id)


def card_asked(tx: Tx, round_: Round, position: int) -> Card:
    """Refuses unless its prompt is the open one."""
    card = None if round_.is_over or position != round_.position else card_at(tx, round_, position)
    if card is None:
        raise Refusal("too-late-for-round")
    return card


def card_with_twins(tx: Tx, round_id: int, position: int) -> tuple[Card | None, list[tuple[str, ...]]]:
    card = card_at(tx, rounds.require(tx, round_id), position)
    return card, twins.in_deck(tx, card) if card else []


def answer_of(tx: Tx, round_id: int, position: int, learner_id: int) -> Answer | None:
    return answers.get(tx, round_id, position, learner_id)


def give_turn_back(tx: Tx, answer: Answer) -> None:
    answers.remove(tx, answer.round_id, answer.position, answer.learner_id)


def revealed_answer(tx: Tx, round_id: int, position: int, learner_id: int) -> tuple[Answer, Verdict, Card]:
    round_ = rounds.get(tx, round_id)
    answer = answer_of(tx, round_id, position, learner_id)
    if round_ and answer and answer.verdict:
        is_revealed = round_.is_over or position < round_.position
        if is_revealed and (card := card_at(tx, round_, position)):
            return answer, answer.verdict, card
    raise Refusal("no-answer-of-yours")


def score(tx: Tx, learner: Learner, answer: Answer, card: Card, given: Mark) -> None:
    """It counts as the member's own review too, unless it is a miss on a card new to them."""
    studied = find_card(tx, learner.id, card.id)
    missed = given.verdict in (Verdict.PARTIAL, Verdict.WRONG)
    review_id = ""
    if studied and (studied.progress.introduced_day or not missed):
        review = log.new_review(learner, card.id, tx.now, Ask.RECALL, given.sentence, given.grade)
        review, _ = log.record(tx, studied.progress, replace(review, spoken=given.spoken))
        review_id = review.id
    answers.change(
        tx, answer, verdict=given.verdict, errors=given.grade.errors, text=given.sentence, review_id=review_id
    )
    day = today(tx, learner)
    days.put(tx, replace(day, unlocked=True, round_decks=tuple({*day.round_decks, card.deck_id})))


def reveal(tx: Tx, group: Group, round_: Round) -> Reveal:
    answers.remove_where(tx, answers.c.round_id == round_.id, answers.c.verdict.is_(None))
    given = _answers_now(tx, round_)
    card = card_at(tx, round_, round_.position)
    verdicts = Counter(answer.verdict for answer in given if answer.verdict)
    misses = [answer for answer in given if answer.verdict in (Verdict.PARTIAL, Verdict.WRONG)]
    if card and given:
        selection.note(tx, group, card.id, asked_at=tx.now, missed=len(misses) / len(given))
    errors = Counter(error for answer in misses for error in answer.errors)
    return Reveal(card, verdicts, errors.most_common(1)[0][0] if errors else None)


def was_asked_by(tx: Tx, round_: Round, instant: float) -> bool:
    sent = outbox.messages.get(tx, round_.outbox_id)
    return sent is not None and int(sent.sent_at or sent.tried_at or tx.now + 1) <= instant
