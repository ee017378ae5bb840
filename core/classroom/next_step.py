"""A learner's next step: the teacher's if there is one, else the policy's or the rules'."""

import zlib
from dataclasses import dataclass, replace

import sqlalchemy as sa

from core.cards.store import cards
from core.classroom import path, profile, steps
from core.classroom.profile import ConceptMap, Profile
from core.classroom.steps import Move, Situation
from core.classroom.store import (
    Choice,
    Class,
    choices_made,
    class_concepts,
    classes,
    lists,
    places_of,
    pupils,
)
from core.db.engine import Tx
from core.learners.model import Learner
from core.lesson import selection
from core.plan import activity
from core.plan.track import track_of, tracks
from core.review.model import StudyCard
from core.review.store import IN_PLAY, UNSEEN, UTILITY, count_cards, due_by, study_cards


@dataclass(frozen=True)
class Outlook:
    profile: Profile
    concepts: ConceptMap
    mastery: dict[str, float]
    stops: list[path.Stop]


def outlook_of(tx: Tx, learner_id: int) -> Outlook:
    known = profile.profile_of(tx, learner_id)
    concepts = profile.concept_map(tx, *profile.studied_by(tx, learner_id))
    mastery = profile.estimates(known.mastery, concepts)
    return Outlook(
        known, concepts, mastery, path.path_of(concepts, mastery, track_of(tx, learner_id).choices)
    )


def cards_on(
    tx: Tx, learner_id: int, concept: str, *conditions: sa.ColumnElement[bool], most: int
) -> list[StudyCard]:
    return study_cards(
        tx,
        learner_id,
        IN_PLAY,
        lists(cards.c.concepts, concept) | (cards.c.theme == concept),
        *conditions,
        order=[UTILITY.desc()],
        limit=most,
    )


def is_on_policy(class_: Class, learner_id: int) -> bool:
    """Raising the share keeps everyone who is in it already."""
    is_in_share = zlib.crc32(f"{class_.group_id}:{learner_id}".encode()) % 100 < class_.policy_share
    return is_in_share and steps.policy_is_offered()


def _situation(tx: Tx, learner: Learner, outlook: Outlook, concept: str) -> tuple[Situation, dict[str, int]]:
    today = learner.day(tx.now)
    sizes = learner.preferences.sizes
    due = count_cards(tx, learner.id, due_by(today))
    minutes = (
        sum(end - start for start, end in activity.joined(activity.spans(tx, learner.id, today), 60)) / 60
    )
    tested_today = any(
        seen.item[0] != "t" and learner.day(seen.at) == today for seen in outlook.profile.on(concept)
    )
    now = Situation(
        due=min(1, due / (sizes.backlog + 1)),
        mastery=outlook.mastery.get(concept, 1),
        errors=outlook.profile.error_rate(concept),
        unexplained=outlook.profile.needs_explaining(
            concept, track_of(tx, learner.id).explained.get(concept, 0)
        ),
        minutes=min(1, minutes / steps.MOST_MINUTES),
        unseen=bool(concept and cards_on(tx, learner.id, concept, UNSEEN, most=1)),
        new_today=min(1, len(selection.introduced_on(tx, learner.id, today)) / (sizes.cards + sizes.new)),
        untested=bool(concept) and not tested_today,
    )
    return now, {
        "due": due,
        "mastery": round(100 * now.mastery),
        "errors": round(100 * now.errors),
        "minutes": round(minutes),
    }


def choose_next(tx: Tx, learner: Learner) -> Choice:
    outlook = outlook_of(tx, learner.id)
    places = places_of(tx, learner.id)
    is_free = path.is_free_turn(choices_made.count(tx, choices_made.c.learner_id == learner.id))
    filled = sorted(
        (stop for stop in outlook.stops if stop.concept), key=lambda stop: stop.is_free != is_free
    )
    ordered = next((pupil for pupil in places if pupil.ordered_step), None)
    concept = (ordered and ordered.ordered_concept) or (filled[0].concept if filled else "")
    now, figures = _situation(tx, learner, outlook, concept)
    move = steps.by_rules(now)
    chooser = "rules"
    reason = ""
    if ordered:
        move = Move(ordered.ordered_step)
        chooser = "teacher"
        pupils.change(tx, ordered, ordered_step="", ordered_concept="")
    elif any((c := classes.get(tx, p.group_id)) and is_on_policy(c, learner.id) for p in places) and (
        wish := steps.wish_of_policy(now)
    ) in steps.allowed(now):
        move = wish
        chooser = "policy"
        reason = steps.weightiest(now, wish)
    return choices_made.add(tx, Choice(0, learner.id, tx.now, move, concept, chooser, reason, figures))


def note_explained(tx: Tx, learner_id: int, concept: str) -> None:
    track = track_of(tx, learner_id)
    tracks.put(tx, replace(track, explained=track.explained | {concept: tx.now}))


def teachers_explanation(tx: Tx, learner_id: int, concept: str) -> str:
    _, group_ids = profile.studied_by(tx, learner_id)
    written = class_concepts.first(
        tx, class_concepts.c.group_id.in_(group_ids), class_concepts.c.name == concept
    )
    return written.explanation if written else ""


def new_cards_on(tx: Tx, learner: Learner, concept: str) -> list[StudyCard]:
    return cards_on(tx, learner.id, concept, UNSEEN, most=max(1, learner.preferences.sizes.new))


def toggle_choice(tx: Tx, learner_id: int, concept: str) -> None:
    track = track_of(tx, learner_id)
    tracks.put(tx, replace(track, choices=path.with_choice(track.choices, concept)))
