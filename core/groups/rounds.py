"""A round: prompts that a group answers at once, each unseen by the others until the reveal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from core.cards.model import Card
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import delivery, membership, questions, selection
from core.groups.questions import Asked, Drawn
from core.groups.store import USUAL_SECONDS, Answer, Group, Question, Round, answers, members, rounds
from core.language.verdicts import Error, Verdict
from core.learners.model import Learner
from core.queues import outbox
from core.queues.timers import set_timer

SECONDS = USUAL_SECONDS
LONGEST_WAIT_FOR_GRADES = 180
POINTS = {Verdict.CORRECT: 1.0, Verdict.UNSURE: 0.5, Verdict.PARTIAL: 0.5, Verdict.WRONG: 0.0}
MISSES = (Verdict.PARTIAL, Verdict.WRONG)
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


def check_none_is_open(tx: Tx, group: Group) -> None:
    if open_round(tx, group):
        raise Refusal("round-under-way")


def add(tx: Tx, group: Group, drawn: Sequence[Drawn], **details: Any) -> Round:
    if not drawn:
        raise Refusal("group-has-no-cards")
    membership.keep_reminder_set(tx, group)
    questions.forget_recordings(tx, group)
    card_ids = tuple(each.card.id for each in drawn)
    asked = tuple(each.question for each in drawn)
    day = group.day(tx.now)
    return rounds.add(
        tx, Round(0, group.id, day, card_ids, questions=asked, seconds=group.round_seconds, **details)
    )


def begin(tx: Tx, group: Group, invitation_id: str, drawn: Sequence[Drawn] = ()) -> Round:
    """With nothing drawn, every card is asked for its translation."""
    check_none_is_open(tx, group)
    drawn = drawn or [Drawn(card, Question()) for card in selection.round_cards(tx, group)]
    return add(tx, group, drawn, invitation_id=invitation_id)


def card_at(tx: Tx, round_: Round, position: int) -> Card | None:
    """None if it has been deleted or made private since the round began."""
    return questions.card_on_offer(tx, round_.card_ids[position])


def next_card(tx: Tx, round_: Round, start: int) -> tuple[Round, Card | None]:
    for position in range(start, len(round_.card_ids)):
        if card := card_at(tx, round_, position):
            return rounds.change(tx, round_, position=position), card
    return rounds.change(tx, round_, is_over=True), None


def _wake_at(tx: Tx, group: Group, round_: Round, at: float) -> None:
    set_timer(tx, f"round:{round_.id}", group.chat, at)


def start_clock(tx: Tx, group: Group, round_: Round, outbox_id: int, sound_outbox_id: int = 0) -> None:
    deadline = tx.now + round_.seconds
    edited = delivery.message_of(tx, group, round_)
    rounds.change(
        tx, round_, outbox_id=outbox_id, sound_outbox_id=sound_outbox_id, message_id=edited, deadline=deadline
    )
    _wake_at(tx, group, round_, deadline)


def _answers_now(tx: Tx, round_: Round) -> list[Answer]:
    return answers.where(tx, answers.c.round_id == round_.id, answers.c.position == round_.position)


def check_clock(tx: Tx, group: Group, round_: Round, rang_at: float) -> Clock:
    """The seconds run from the prompt's delivery, and the reveal waits for notes still being heard."""
    sent = outbox.messages.get(tx, round_.outbox_id)
    if sent is None or sent.state == outbox.State.DROPPED or group.day(tx.now) != round_.day:
        rounds.change(tx, round_, is_over=True)
        return Clock.ABANDONED
    deadline = max(round_.deadline, delivery.delivered_at(tx, round_) + round_.seconds)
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


def reserve(tx: Tx, round_: Round, position: int, learner: Learner, *, is_alone: bool) -> Answer:
    if answers.get(tx, round_.id, position, learner.id):
        raise Refusal("answered-already")
    return answers.add(tx, Answer(round_.id, position, learner.id, is_alone=is_alone))


def take_turn(tx: Tx, round_: Round, position: int, learner: Learner) -> tuple[Answer, Card]:
    """Reserve the member's one answer to the open prompt."""
    card = now_asked(tx, round_, position).card
    return reserve(tx, round_, position, learner, is_alone=False), card


def with_id(tx: Tx, round_id: int) -> Round | None:
    return rounds.get(tx, round_id)


def required(tx: Tx, round_id: int) -> Round:
    if round_ := with_id(tx, round_id):
        return round_
    raise Refusal("stale-button")


def now_asked(tx: Tx, round_: Round, position: int) -> Asked:
    """Refuses unless its prompt is the open one."""
    asked = questions.asked_at(tx, round_, position) if is_open_at(round_, position) else None
    if asked is None:
        raise Refusal("too-late-for-round")
    return asked


def is_open_at(round_: Round, position: int) -> bool:
    return not round_.is_over and position == round_.position


def _marked(tx: Tx, round_: Round, position: int) -> list[Answer]:
    at_it = (answers.c.round_id == round_.id, answers.c.position == position)
    return answers.where(tx, *at_it, answers.c.verdict.is_not(None))


def note_misses(tx: Tx, group: Group, round_: Round, position: int) -> None:
    """What the group misses comes back first."""
    given = _marked(tx, round_, position)
    if given and (card := card_at(tx, round_, position)):
        missed = sum(answer.verdict in MISSES for answer in given)
        selection.note(tx, group, card.id, asked_at=tx.now, missed=missed / len(given))


def tally(tx: Tx, round_: Round, position: int) -> Reveal:
    given = _marked(tx, round_, position)
    verdicts = Counter(answer.verdict for answer in given if answer.verdict)
    misses = (answer for answer in given if answer.verdict in MISSES and answer.counts)
    errors = Counter(error for answer in misses for error in answer.errors)
    return Reveal(card_at(tx, round_, position), verdicts, errors.most_common(1)[0][0] if errors else None)


def reveal(tx: Tx, group: Group, round_: Round) -> Reveal:
    """Close the open question. An answer that still waits for its mark came in time, and counts later."""
    note_misses(tx, group, round_, round_.position)
    return tally(tx, round_, round_.position)


def was_asked_by(tx: Tx, round_: Round, instant: float) -> bool:
    sent = outbox.messages.get(tx, round_.outbox_id)
    return sent is not None and int(sent.sent_at or sent.tried_at or tx.now + 1) <= instant
