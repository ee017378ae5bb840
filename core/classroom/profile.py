"""What a learner's answers show about each concept. It is worked out from the logs, so an undo or a
teacher's new mark is in it at once.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import mean
from typing import NamedTuple

import sqlalchemy as sa

from core.cards.starter_map import PREREQUISITES
from core.cards.store import cards, decks, decks_of
from core.classroom import beliefs
from core.classroom.beliefs import Noise
from core.classroom.store import (
    Pupil,
    Response,
    class_concepts,
    given_by,
    item_fits,
    places_of,
    questions,
    responses,
)
from core.db.engine import Tx
from core.language.verdicts import Error, Verdict
from core.review import rules
from core.review.model import Review
from core.review.store import progress, reviews
from core.shares import Share

MOST_ANSWERS = 600
RECENT = 10
EXPLAIN_ABOVE = 0.3
SCORES = {Verdict.CORRECT: 1.0, Verdict.PARTIAL: 0.5, Verdict.WRONG: 0.0}

ConceptMap = dict[str, tuple[str, ...]]


class Observation(NamedTuple):
    at: float
    item: str
    concepts: tuple[str, ...]
    score: float
    guess: float
    question: str
    errors: tuple[Error, ...] = ()


@dataclass(frozen=True)
class Profile:
    observations: list[Observation]
    mastery: dict[str, float]

    def on(self, concept: str) -> list[Observation]:
        return [seen for seen in self.observations if concept in seen.concepts]

    def share(self, concept: str) -> Share:
        seen = self.on(concept)
        return Share(sum(each.score for each in seen), len(seen))

    def shares(self) -> dict[str, Share]:
        """What is shown, the weakest first. `mastery` leans on the latest answers, and only steers."""
        found = {concept: self.share(concept) for concept in self.mastery}
        return dict(sorted(found.items(), key=lambda pair: pair[1].value))

    def error_rate(self, concept: str) -> float:
        recent = self.on(concept)[-RECENT:]
        return 1 - mean(seen.score for seen in recent) if recent else 0.0

    def needs_explaining(self, concept: str, explained_at: float) -> bool:
        """Too many errors, and one of them since it was last explained."""
        is_unanswered = any(seen.score < 1 and seen.at > explained_at for seen in self.on(concept)[-RECENT:])
        return self.error_rate(concept) > EXPLAIN_ABOVE + 1e-9 and is_unanswered


def observation_of(response: Response) -> Observation | None:
    """None for an answer that tells nothing of any concept, such as a scene's goal."""
    if response.score is None or response.is_repeat or not response.concepts:
        return None
    return Observation(
        response.at, response.item, response.concepts, response.score, response.guess, response.question
    )


def _in_responses(tx: Tx, *conditions: sa.ColumnElement[bool]) -> list[Observation]:
    latest_first = [responses.c.at.desc(), responses.c.id.desc()]
    found = responses.where(tx, *conditions, order=latest_first, limit=MOST_ANSWERS)
    return list(filter(None, map(observation_of, reversed(found))))


def _in_reviews(tx: Tx, learner_id: int) -> list[Observation]:
    reviewed = [reviews.c.learner_id == learner_id, cards.c.private.is_(False)]
    hidden = sa.select(progress.c.card_id).where(
        progress.c.learner_id == learner_id,
        sa.type_coerce(progress.c.edits, sa.Text).contains('"private":true'),
    )
    query = (
        sa.select(reviews.table, cards.c.concepts, cards.c.theme, cards.c.text)
        .join(cards.table)
        .where(*reviewed, cards.c.id.not_in(hidden))
    )
    rows = tx.execute(query.order_by(reviews.c.day.desc(), reviews.c.id.desc()).limit(MOST_ANSWERS)).all()
    about = {row.card_id: (row.concepts or (row.theme,) * bool(row.theme), row.text) for row in rows}
    first_of_day: dict[tuple[int, date], Observation] = {}
    for r in rules.standing(Review(*row[:-3]) for row in rows):
        concepts, text = about[r.card_id]
        if r.verdict in SCORES and concepts:
            seen = Observation(
                r.at, f"t{r.card_id}", concepts, SCORES[r.verdict], Noise().guess, text, r.errors
            )
            first_of_day.setdefault((r.card_id, r.day), seen)
    return list(first_of_day.values())


def observations(tx: Tx, learner_id: int, pupil: Pupil | None = None) -> list[Observation]:
    """With `pupil`, only what that class's teacher may see."""
    if pupil:
        return _in_responses(tx, *given_by(pupil))
    tested = _in_responses(tx, responses.c.learner_id == learner_id, ~responses.c.is_copy)
    return sorted([*_in_reviews(tx, learner_id), *tested], key=lambda seen: seen.at)


def fits_of(tx: Tx, group_ids: Iterable[int]) -> dict[str, Noise]:
    return {
        fit.item: Noise(fit.slip, fit.guess)
        for fit in item_fits.where(tx, item_fits.c.group_id.in_(list(group_ids)))
    }


def profile_from(seen: list[Observation], fits: Mapping[str, Noise]) -> Profile:
    mastery: dict[str, float] = {}
    for each in seen:
        beliefs.update(mastery, each.concepts, each.score, fits.get(each.item) or Noise(guess=each.guess))
    return Profile(seen, mastery)


def profile_of(tx: Tx, learner_id: int) -> Profile:
    return profile_from(
        observations(tx, learner_id), fits_of(tx, (p.group_id for p in places_of(tx, learner_id)))
    )


def concept_map(tx: Tx, deck_ids: Sequence[int], group_ids: Sequence[int]) -> ConceptMap:
    """Each concept in these decks and classes, with its prerequisites. A teacher's word outranks the
    pack's."""
    found: ConceptMap = {}
    if decks.count(tx, decks.c.id.in_(deck_ids), decks.c.kind == "starter"):
        found |= PREREQUISITES
    named = (
        sa.select(cards.c.concepts, cards.c.theme)
        .where(cards.c.deck_id.in_(deck_ids), cards.c.private.is_(False))
        .distinct()
    )
    listed = [concepts or (theme,) for concepts, theme in tx.execute(named.limit(500))]
    listed += [question.concepts for question in questions.where(tx, questions.c.group_id.in_(group_ids))]
    found |= {
        name: ()
        for name in sorted({name for names in listed for name in names})
        if name and name not in found
    }
    return found | {
        c.name: c.prerequisites
        for c in class_concepts.where(
            tx, class_concepts.c.group_id.in_(group_ids), order=[class_concepts.c.name]
        )
    }


def studied_by(tx: Tx, learner_id: int) -> tuple[list[int], list[int]]:
    """Their active decks, and their classes."""
    return [deck.id for deck, active in decks_of(tx, learner_id) if active], [
        p.group_id for p in places_of(tx, learner_id)
    ]


def estimates(mastery: Mapping[str, float], concepts: ConceptMap) -> dict[str, float]:
    """A concept with no answers of its own is judged by its neighbours in the map."""
    guessed = {name: mastery.get(name, beliefs.UNKNOWN) for name in concepts}
    for name, before in concepts.items():
        for prerequisite in before:
            if prerequisite not in mastery and mastery.get(name, 0) >= beliefs.MASTERED:
                guessed[prerequisite] = beliefs.MASTERED
            elif name not in mastery and mastery.get(prerequisite, 1) < beliefs.GAP:
                guessed[name] = min(guessed[name], beliefs.UNKNOWN / 2)
    return guessed
