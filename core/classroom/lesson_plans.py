"""A lesson outline and a practice paper, drawn from the class's gaps for the teacher to approve."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mean

from core.cards.model import Card
from core.cards.store import cards
from core.classroom import items, path, teaching
from core.classroom.beliefs import UNKNOWN
from core.classroom.items import Item
from core.classroom.profile import Profile
from core.classroom.store import Material, class_concepts, materials
from core.classroom.teaching import Seat
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import Group

_MOST_TOPICS = 3
_MOST_EXAMPLES = 2
_MOST_CARDS_SEARCHED = 2000
_QUESTIONS = 10
_MOST_LISTED = 10
_LONGEST_OUTLINE = 10_000


@dataclass(frozen=True)
class Topic:
    """What one section of an outline is written from."""

    concept: str
    pupils_stuck: int
    class_size: int
    teachers_explanation: str
    examples: list[Card]
    most_missed_question: str | None


def _most_missed_question(seats: Sequence[Seat], concept: str) -> str | None:
    missed = Counter(seen.question for seat in seats for seen in seat.profile.on(concept) if seen.score < 1)
    return max(missed, key=missed.__getitem__, default=None)


def _topics(tx: Tx, group: Group, seats: Sequence[Seat]) -> list[Topic]:
    """The commonest gaps, each after its prerequisites."""
    concepts = teaching.map_of(tx, group)
    stuck_on = dict(teaching.gaps_of(seats, concepts)[:_MOST_TOPICS])
    if not stuck_on:
        raise Refusal("no-gaps")
    shared = (cards.c.deck_id == group.deck_id, cards.c.private.is_(False))
    deck = cards.where(tx, *shared, order=[cards.c.id], limit=_MOST_CARDS_SEARCHED)

    def topic(concept: str) -> Topic:
        written = class_concepts.get(tx, group.id, concept)
        return Topic(
            concept=concept,
            pupils_stuck=len(stuck_on[concept]),
            class_size=len(seats),
            teachers_explanation=written.explanation if written else "",
            examples=[card for card in deck if concept in items.concepts_of(card)][:_MOST_EXAMPLES],
            most_missed_question=_most_missed_question(seats, concept),
        )

    prerequisites = {concept: concepts[concept] for concept in stuck_on}
    return [topic(concept) for concept in path.in_order(prerequisites, dict.fromkeys(stuck_on, 0))]


def _average_pupil(seats: Sequence[Seat], concepts: Sequence[str]) -> Profile:
    mastery = {
        concept: mean(seat.profile.mastery.get(concept, UNKNOWN) for seat in seats) for concept in concepts
    }
    return Profile([], mastery)


def draw_up(tx: Tx, group: Group, seats: Sequence[Seat], write_section: Callable[[Topic], str]) -> Material:
    topics = _topics(tx, group, seats)
    concepts = tuple(topic.concept for topic in topics)
    outline = "\n\n".join(map(write_section, topics))
    offered = items.pool(tx, [group.deck_id], [group.id], typed=True)
    paper = teaching.items_for(offered, concepts, _average_pupil(seats, concepts), _QUESTIONS)
    return materials.add(tx, Material(0, group.id, group.day(tx.now), concepts, outline, paper))


def latest_plans(tx: Tx, group_id: int) -> list[Material]:
    return materials.where(
        tx, materials.c.group_id == group_id, order=[materials.c.id.desc()], limit=_MOST_LISTED
    )


def plan_with_id(tx: Tx, group_id: int, material_id: int) -> Material:
    return teaching.belonging_to(group_id, materials.get(tx, material_id))


def revise(tx: Tx, group_id: int, material_id: int, outline: str, *, approved: bool) -> Material:
    if len(outline) > _LONGEST_OUTLINE:
        raise Refusal("too-long", limit=_LONGEST_OUTLINE)
    return materials.change(tx, plan_with_id(tx, group_id, material_id), outline=outline, approved=approved)


def paper_of(tx: Tx, material: Material) -> list[Item]:
    """Without what has since been deleted or made private."""
    return [item for key in material.items if (item := items.item_at(tx, key))]
