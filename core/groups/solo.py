"""Playing the day's round alone. The answers join that round's, so none can be given twice."""

from collections.abc import Sequence

from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership, questions
from core.groups import rounds as live
from core.groups.questions import Asked, Drawn
from core.groups.store import Answer, Effort, Group, Round, answers, rounds


def _theirs(tx: Tx, round_: Round, learner_id: int) -> list[Answer]:
    return answers.where(tx, answers.c.round_id == round_.id, answers.c.learner_id == learner_id)


def todays_round(tx: Tx, group: Group, learner_id: int) -> Round | None:
    """The one that counts for them, or that they have begun, or else the day's first live one."""

    def claim(round_: Round) -> tuple[bool, bool, bool]:
        theirs = _theirs(tx, round_, learner_id)
        return any(answer.counts for answer in theirs), bool(theirs), round_.is_live

    today = (rounds.c.group_id == group.id, rounds.c.day == group.day(tx.now))
    return max(rounds.where(tx, *today, order=[rounds.c.id]), key=claim, default=None)


def _left_for(tx: Tx, round_: Round, learner_id: int) -> list[int]:
    """What was asked before they joined, or never asked. They saw the answer to any that they let pass."""
    theirs = _theirs(tx, round_, learner_id)
    tried_live = (
        answer.position for answer in theirs if answer.effort != Effort.NONSENSE and not answer.is_alone
    )
    passed = range(min(tried_live, default=round_.position + 1), round_.position + 1)
    spent = {*passed, *(answer.position for answer in theirs)}
    left = (position for position in range(len(round_.card_ids)) if position not in spent)
    return [position for position in left if live.card_at(tx, round_, position)]


def begin(tx: Tx, group: Group, learner_id: int) -> Round | None:
    """None if the day has no round yet."""
    if live.open_round(tx, group):
        raise Refusal("round-is-live")
    round_ = todays_round(tx, group, learner_id)
    if round_ and not _left_for(tx, round_, learner_id):
        raise Refusal("round-played-already")
    return round_


def add_round(tx: Tx, group: Group, drawn: Sequence[Drawn]) -> Round:
    """For everyone who plays alone before there has been a live one."""
    return live.add(tx, group, drawn, invitation_id="", is_live=False, is_over=True)


def next_question(tx: Tx, round_: Round, learner_id: int, language: str) -> Asked | None:
    left = _left_for(tx, round_, learner_id)
    if not left:
        return None
    return questions.asked_at(tx, questions.made_ready(tx, round_, left[0]), left[0], language)


def now_asked(tx: Tx, group: Group, round_: Round, position: int, learner_id: int) -> Asked:
    """Refuses unless it is their next question today."""
    if round_.day != group.day(tx.now) or not group.is_open or not round_.is_over:
        raise Refusal("too-late-for-round")
    if answers.get(tx, round_.id, position, learner_id):
        raise Refusal("answered-already")
    asked = next_question(tx, round_, learner_id, "")
    if asked is None or asked.position != position:
        raise Refusal("too-late-for-round")
    return asked


def note_answer(tx: Tx, round_: Round, answer: Answer) -> None:
    """With no reveal to do it, a group that only ever plays alone would get the same cards every day."""
    live.note_misses(tx, membership.with_id(tx, round_.group_id), round_, answer.position)
