"""A pattern that recurs gets a lesson, and its sentences join the review schedule as cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from core.cards.model import MEND
from core.cards.store import cards, own_deck
from core.collection import editing
from core.db.engine import Tx
from core.errors import Refusal
from core.language.patterns import Pattern
from core.language.sentences import words_in
from core.learners.model import Learner
from core.review.store import ME, count_cards, personalise, study_card
from core.slips import filing
from core.slips.drills import Drill, drills
from core.slips.store import Slip, Taught, Writing, taught

RECURS_AT = 3  # Different sentences. The grammar model's false alarms seldom come in threes.
WITHIN_DAYS = 28
REST_DAYS = 7  # Before the same pattern is taught again.
_DAYS_APART = 2
OWN_AFTER = 1
FRESH_AFTER = (2, 4, 7)
_LONGEST_OWN = 30  # Words.
_HAD = taught.prepare(taught.c.learner_id == ME, order=[taught.c.at])


@dataclass(frozen=True)
class Lesson:
    pattern: Pattern
    slips: Sequence[Slip]  # Theirs, the clearest first.
    own_added: bool
    fresh_added: int


def _slips_of(written: Sequence[Writing], pattern: Pattern, after: float = 0.0) -> list[Slip]:
    """Each sentence once, the latest first."""
    slips = (slip for each in written if each.at > after for slip in each.slips if slip.has(pattern))
    return list({words_in(slip.sentence): slip for slip in slips}.values())[::-1]


def _recent(tx: Tx, learner: Learner) -> list[Writing]:
    return filing.with_errors(tx, learner.id, learner.day(tx.now) - timedelta(WITHIN_DAYS - 1))


def _had(tx: Tx, learner_id: int) -> list[Taught]:
    return taught.fetch(tx, _HAD, me=learner_id)


def owed(tx: Tx, learner: Learner) -> Pattern | None:
    """The pattern that has recurred most since it was last taught. Lessons come every other day at most."""
    today = learner.day(tx.now)
    last = {lesson.pattern: lesson for lesson in _had(tx, learner.id)}
    if any((today - lesson.day).days < _DAYS_APART for lesson in last.values()):
        return None
    if not (written := _recent(tx, learner)):
        return None
    counts = {
        pattern: len(_slips_of(written, pattern, last[pattern].at if pattern in last else 0.0))
        for pattern in drills()
        if pattern not in last or (today - last[pattern].day).days >= REST_DAYS
    }
    worst = max(counts, key=counts.__getitem__, default=None)
    return worst if worst and counts[worst] >= RECURS_AT else None


def _schedule(tx: Tx, learner: Learner, pattern: Pattern, drill: Drill, days: int, *, private: bool) -> bool:
    """False if they have it already."""
    card = editing.new_card(
        drill.faulty,
        drill.mended[0],
        other_meanings=drill.mended[1:],
        kind=MEND,
        cause=pattern.value,
        utility=4,
        private=private,
    )
    if count_cards(tx, learner.id, cards.c.text_key == card.text_key):
        return False
    card = cards.add(tx, replace(card, deck_id=own_deck(tx, learner.id, "mistakes").id))
    today = learner.day(tx.now)
    personalise(
        tx, study_card(tx, learner.id, card.id), introduced_day=today, due_day=today + timedelta(days)
    )
    return True


def _with_one_error(slip: Slip, pattern: Pattern) -> Slip | None:
    """Their sentence with all else mended, so that it asks one thing. None if that cannot be made."""
    is_whole = slip.is_sure and all(finding.right is not None for finding in slip.findings)
    if not is_whole or len(words_in(slip.sentence)) > _LONGEST_OWN:
        return None
    finding = next(finding for finding in slip.findings if finding.pattern == pattern)
    faulty = slip.sentence
    if len(slip.findings) > 1:
        faulty, count = re.subn(
            rf"(?<![\w']){re.escape(finding.right or '')}(?![\w'])", lambda _: finding.wrong, slip.corrected
        )
        if count != 1 or not (finding.wrong and finding.right):
            return None
    is_faulty = words_in(faulty) != words_in(slip.corrected)
    return replace(slip, sentence=faulty, findings=(finding,)) if is_faulty else None


def _schedule_fresh(tx: Tx, learner: Learner, pattern: Pattern) -> int:
    added = 0
    for drill in drills()[pattern][1:]:
        if added < len(FRESH_AFTER):
            added += _schedule(tx, learner, pattern, drill, FRESH_AFTER[added], private=False)
    return added


def teach(tx: Tx, learner: Learner, pattern: Pattern) -> Lesson:
    """Read again within a week, a lesson adds no more cards."""
    if pattern not in drills():
        raise Refusal("stale-button")
    today = learner.day(tx.now)
    theirs = sorted(_slips_of(_recent(tx, learner), pattern), key=lambda slip: len(slip.findings))
    slips = [single for slip in theirs if (single := _with_one_error(slip, pattern))]
    earlier = [lesson for lesson in _had(tx, learner.id) if lesson.pattern == pattern]
    if earlier and (today - earlier[-1].day).days < REST_DAYS:
        return Lesson(pattern, slips, own_added=False, fresh_added=0)
    taught.add(tx, Taught(0, learner.id, tx.now, today, pattern))
    own_added = any(
        _schedule(
            tx,
            learner,
            pattern,
            Drill(slip.sentence, (slip.corrected,)),
            OWN_AFTER,
            private=slip.is_private or learner.preferences.private_cards,
        )
        for slip in slips
    )
    return Lesson(pattern, slips, own_added, _schedule_fresh(tx, learner, pattern))
