"""A class's concepts: adding, explaining, renaming, merging and deleting them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import sqlalchemy as sa

from core.cards.model import LONGEST_SIDE, checked_side, key_of, tidy_lines
from core.cards.store import cards
from core.classroom import class_deck, items, path, standings, teaching
from core.classroom.profile import ConceptMap
from core.classroom.store import (
    Concept,
    class_concepts,
    former_pupils,
    homeworks,
    lists,
    materials,
    pupils,
    questions,
    responses,
)
from core.db.engine import Database, Tx
from core.errors import Refusal
from core.groups.store import Group

LONGEST_NAME = 60
MOST_OF_AN_ITEM = 6

# Every name that a concept is shown by, in any language.
Naming = Callable[[str], Iterable[str]]


def _key(name: str) -> str:
    return "".join(key_of(name).replace("-", " ").replace("_", " ").split())


class Names:
    """Finds the concept that a teacher means, however they type its name."""

    def __init__(self, known: Iterable[str], naming: Naming) -> None:
        self._exact = list(known)
        self._known = {_key(shown): concept for concept in self._exact for shown in naming(concept)}
        self._known |= {_key(concept): concept for concept in self._exact}

    def find(self, typed: str) -> str | None:
        return typed if typed in self._exact else self._known.get(_key(typed))

    def of(self, typed: str) -> str:
        """A new name is remembered, so that its other spellings make no twin."""
        name = checked_side(typed, "no-text")
        if found := self.find(name):
            return found
        if len(name) > LONGEST_NAME:
            raise Refusal("concept-too-long", limit=LONGEST_NAME)
        return self._known.setdefault(_key(name), name)

    def of_all(self, typed: Iterable[str]) -> tuple[str, ...]:
        found = tuple(dict.fromkeys(self.of(name) for name in typed if name.strip()))
        if len(found) > MOST_OF_AN_ITEM:
            raise Refusal("too-many-concepts", limit=MOST_OF_AN_ITEM)
        return found


def with_answered(tx: Tx, group: Group) -> ConceptMap:
    """Also those that only earlier answers still have. For a read-only connection."""
    known = teaching.map_of(tx, group)
    answered = standings.concepts_in(tx, group.id)
    return known | dict.fromkeys(sorted(answered - known.keys()), ())


def teachers_explanations(tx: Tx, group_id: int) -> dict[str, str]:
    written = class_concepts.where(tx, class_concepts.c.group_id == group_id)
    return {concept.name: concept.explanation for concept in written if concept.explanation}


def save(tx: Tx, group: Group, concept: Concept, built_in_note: str) -> Concept:
    """`built_in_note` is its note as the teacher was shown it."""
    known = teaching.map_of(tx, group)
    for prerequisite in concept.prerequisites:
        if prerequisite not in known:
            raise Refusal("unknown-concept", name=prerequisite)
    path.check_no_cycle(known | {concept.name: concept.prerequisites})
    if len(concept.explanation) > LONGEST_SIDE:
        raise Refusal("too-long", limit=LONGEST_SIDE)
    explanation = tidy_lines(concept.explanation)
    # A note that is unchanged goes on being read in each pupil's own language.
    return class_concepts.put(
        tx, replace(concept, explanation="" if explanation == built_in_note else explanation)
    )


def _swapped(names: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (new if name == old else name for name in names))))


def _swap_in_cards(tx: Tx, group: Group, old: str, new: str) -> None:
    theirs = (cards.c.deck_id == group.deck_id, cards.c.private.is_(False))
    by_theme = (cards.c.concepts == ()) & (cards.c.theme == old)
    having = cards.where(tx, *theirs, lists(cards.c.concepts, old) | by_theme)
    if having and not class_deck.is_editable(tx, group):
        raise Refusal("concept-in-shared-deck")
    for card in having:
        concepts = _swapped(items.concepts_of(card), old, new)
        # A card with no concepts would have its theme as one.
        cards.change(tx, card, concepts=concepts, theme=card.theme if concepts else "")


def _swap_in_questions(tx: Tx, group: Group, old: str, new: str) -> None:
    having = questions.where(tx, questions.c.group_id == group.id, lists(questions.c.concepts, old))
    if not new and (alone := sum(question.concepts == (old,) for question in having)):
        raise Refusal("concept-has-questions", count=alone)
    for question in having:
        questions.change(tx, question, concepts=_swapped(question.concepts, old, new))


def _swap_in_map(tx: Tx, group: Group, known: ConceptMap, old: Concept, new: str) -> None:
    """One that is merged into a concept before or after it leaves the order of the others as it was."""
    class_concepts.remove(tx, group.id, old.name)
    if new:
        kept = class_concepts.get(tx, group.id, new) or Concept(group.id, new, known.get(new, ()))
        notes = dict.fromkeys(filter(None, (kept.explanation, old.explanation)))
        class_concepts.put(tx, replace(kept, explanation="\n\n".join(notes)))
        known = known | {new: kept.prerequisites + old.prerequisites}
    mapped: ConceptMap = {name: () for name in known if name != old.name}
    for name in mapped:
        for prerequisite in _swapped(known[name], old.name, new):
            wider = mapped | {name: (*mapped[name], prerequisite)}
            if not path.cycle_in(wider):
                mapped[name] = wider[name]
    for name, before in mapped.items():
        written = class_concepts.get(tx, group.id, name)
        if written or before != known[name]:
            class_concepts.put(tx, replace(written or Concept(group.id, name), prerequisites=before))


def swap(tx: Tx, group: Group, old: str, new: str, built_in_note: str) -> None:
    """Renames it, or merges it into a concept that has the new name. With no new name, deletes it."""
    known = teaching.map_of(tx, group)
    _swap_in_cards(tx, group, old, new)
    _swap_in_questions(tx, group, old, new)
    note = teachers_explanations(tx, group.id).get(old) or ("" if new in known else built_in_note)
    _swap_in_map(tx, group, known, Concept(group.id, old, known.get(old, ()), note), new)
    for given in homeworks.where(tx, homeworks.c.group_id == group.id, lists(homeworks.c.concepts, old)):
        homeworks.change(tx, given, concepts=_swapped(given.concepts, old, new))
    for drawn in materials.where(tx, materials.c.group_id == group.id, lists(materials.c.concepts, old)):
        materials.change(tx, drawn, concepts=_swapped(drawn.concepts, old, new) or drawn.concepts)
    pupils.set_where(tx, pupils.c.group_id == group.id, pupils.c.ordered_concept == old, ordered_concept=new)


def _swap_in_answers_of(tx: Tx, group_id: int, learner_id: int, old: str, new: str) -> None:
    theirs = (responses.c.group_id == group_id, responses.c.learner_id == learner_id)
    query = sa.select(responses.c.concepts).where(*theirs, lists(responses.c.concepts, old)).distinct()
    found = tx.execute(query).scalars().all()
    for names in found:
        responses.set_where(tx, *theirs, responses.c.concepts == names, concepts=_swapped(names, old, new))
    if found:
        standings.recount(tx, group_id, learner_id)


async def swap_in_answers(db: Database, group_id: int, old: str, new: str) -> None:
    """A pupil at a time. If it is cut short, the old name is still listed, and can be merged again."""
    for records in (pupils, former_pupils):
        for pupil in await db.read(records.where, records.c.group_id == group_id):
            await db.run(_swap_in_answers_of, group_id, pupil.learner_id, old, new)
