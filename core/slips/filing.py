"""Filing errors under their patterns. A quiz's are read from the review log, so an undo takes them back."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache

import sqlalchemy as sa

from core.cards.store import cards
from core.db.engine import Tx
from core.db.prepared import Prepared, among
from core.language.normalise import language_of
from core.language.sentences import words_in
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.marking import explaining, prompts
from core.marking.mark import mark_given
from core.marking.prompts import Ask
from core.review.model import Review
from core.review.store import DAY, ME, find_card, reviews
from core.slips import areas
from core.slips.store import Slip, Source, Writing, writings

_MOST_ANSWERS = 2000
_MOST_MISSES = 200
# In the other prompts the words are given, or are not English.
OWN_ENGLISH = (Ask.RECALL, Ask.SITUATION, Ask.CLOZE)
_WRITTEN_SINCE = writings.prepare(
    writings.c.learner_id == ME, writings.c.day >= DAY, order=[writings.c.at.desc()], limit=_MOST_ANSWERS
)


def _counted(blank: Writing, sound: Sequence[str], slips: Sequence[Slip]) -> Writing:
    chances = Counter[str](area.value for sentence in sound for area in areas.called_for(sentence))
    for slip in slips:
        missed = filter(None, (areas.area_of(finding.pattern) for finding in slip.findings))
        chances.update(area.value for area in areas.called_for(slip.corrected).union(missed))
    words = sum(len(words_in(sentence)) for sentence in (*sound, *(slip.sentence for slip in slips)))
    return replace(blank, words=words, slips=tuple(slips), chances=dict(chances))


def file(
    tx: Tx, learner: Learner, source: Source, sound: Sequence[str], slips: Sequence[Slip]
) -> Writing | None:
    """None if there is nothing new to file."""
    day = learner.day(tx.now)
    sentences = [*sound, *(slip.sentence for slip in slips)]
    digest = hashlib.sha256(repr(sorted(map(words_in, sentences))).encode()).hexdigest()[:16]
    todays = writings.where(tx, writings.c.learner_id == learner.id, writings.c.day == day)
    if not sentences or any(earlier.digest == digest for earlier in todays):
        return None
    # A draft that is being reworked still has some of the errors that were filed a moment ago.
    known = {words_in(slip.sentence) for earlier in todays for slip in earlier.slips}
    new = [slip for slip in slips if words_in(slip.sentence) not in known]
    blank = Writing(0, learner.id, tx.now, day, source, 0, digest=digest)
    return writings.add(tx, _counted(blank, sound, new))


def take_back(tx: Tx, learner_id: int, writing_id: int) -> None:
    writings.remove_where(tx, writings.c.learner_id == learner_id, writings.c.id == writing_id)


def slips_of(answer: str, grade: Grade) -> tuple[Slip, ...]:
    """One, if the answer is bad English."""
    is_missed = grade.verdict in (Verdict.PARTIAL, Verdict.WRONG) and language_of(answer) == "en"
    faults = explaining.faults_in(answer, grade) if is_missed else ()
    return (Slip(answer, grade.corrected or grade.expected, faults),) if faults else ()


def _slip_in(tx: Tx, review: Review) -> Slip | None:
    studied = find_card(tx, review.learner_id, review.card_id)
    if studied is None:
        return None
    grade = mark_given(prompts.build(studied, Ask(review.prompt)), review).grade
    return next(
        (replace(slip, is_private=studied.card.private) for slip in slips_of(review.answer, grade)), None
    )


@cache
def _own_english(verdicts: tuple[Verdict, ...], most: int) -> Prepared:
    theirs = (reviews.c.learner_id == ME, reviews.c.day >= DAY)
    replaced = sa.select(reviews.c.replaces).where(*theirs, reviews.c.replaces.is_not(None))
    return Prepared(
        sa.select(reviews.table, cards.c.text, cards.c.alternatives)
        .join(cards.table)
        .where(*theirs, reviews.c.id.not_in(replaced.correlate(None)), reviews.c.undone.is_(False))
        .where(among(reviews.c.verdict, verdicts), among(reviews.c.prompt, OWN_ENGLISH))
        .where(cards.c.text_language == "en")
        .order_by(reviews.c.at.desc())
        .limit(most)
    )


def _answers(tx: Tx, learner_id: int, since: date, verdicts: tuple[Verdict, ...], most: int) -> list[Review]:
    rows = _own_english(verdicts, most).rows(tx, me=learner_id, day=since)
    answered = ((Review(*review), (text, *alternatives)) for *review, text, alternatives in rows)
    # A card that is recited, or is only a term, says nothing of their own grammar.
    return [
        review
        for review, wordings in answered
        if language_of(review.answer) == "en"
        and not prompts.is_a_term(wordings[0])
        and words_in(review.answer) not in map(words_in, wordings)
    ]


def _of_answer(review: Review, slip: Slip | None) -> Writing:
    blank = Writing(0, review.learner_id, review.at, review.day, Source.QUIZ, 0)
    return _counted(blank, [], [slip]) if slip else _counted(blank, [review.answer], [])


def _stored(tx: Tx, learner_id: int, since: date) -> list[Writing]:
    return writings.fetch(tx, _WRITTEN_SINCE, me=learner_id, day=since)


def with_errors(tx: Tx, learner_id: int, since: date) -> list[Writing]:
    """The oldest first. Cheap enough for a transaction."""
    missed = _answers(tx, learner_id, since, (Verdict.PARTIAL, Verdict.WRONG), _MOST_MISSES)
    found = [_of_answer(review, slip) for review in missed if (slip := _slip_in(tx, review))]
    found += [writing for writing in _stored(tx, learner_id, since) if writing.slips]
    return sorted(found, key=lambda writing: writing.at)


def everything(tx: Tx, learner_id: int, since: date) -> list[Writing]:
    """For a read-only connection. An answer that is wrong for its meaning says nothing of grammar."""
    found = _stored(tx, learner_id, since)
    marked = (Verdict.CORRECT, Verdict.PARTIAL, Verdict.WRONG)
    for review in _answers(tx, learner_id, since, marked, _MOST_ANSWERS):
        slip = None if review.verdict == Verdict.CORRECT else _slip_in(tx, review)
        if slip or review.verdict != Verdict.WRONG:
            found.append(_of_answer(review, slip))
    return sorted(found, key=lambda writing: writing.at)
