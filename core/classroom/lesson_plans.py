"""A lesson outline and a practice paper, drawn from the class's gaps or errors for the teacher to approve."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import mean

from core.cards.model import Card, tidy_lines
from core.cards.store import cards
from core.classroom import assigning, items, markbook, path, roster, teaching
from core.classroom.beliefs import UNKNOWN
from core.classroom.class_errors import Common
from core.classroom.items import Item
from core.classroom.profile import Profile
from core.classroom.roster import Seat
from core.classroom.store import Format, Material, Question, class_concepts, materials
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import Group
from core.slips.drills import drills

TO_MEND = "mend"  # The key of a sentence to mend.
_MOST_TOPICS = 3
_MOST_EXAMPLES = 2
_MOST_CARDS_SEARCHED = 2000
_QUESTIONS = 10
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


def _topics(tx: Tx, group: Group, seats: Sequence[Seat]) -> list[Topic]:
    """The commonest gaps, each after its prerequisites."""
    concepts = teaching.map_of(tx, group)
    stuck_on = dict(roster.gaps_of(seats, concepts)[:_MOST_TOPICS])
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
            most_missed_question=markbook.most_missed(tx, group, concept),
        )

    prerequisites = {concept: concepts[concept] for concept in stuck_on}
    return [topic(concept) for concept in path.in_order(prerequisites, dict.fromkeys(stuck_on, 0))]


def _average_pupil(seats: Sequence[Seat], concepts: Sequence[str]) -> Profile:
    mastery = {
        concept: mean(seat.profile.mastery.get(concept, UNKNOWN) for seat in seats) for concept in concepts
    }
    return Profile([], mastery)


def from_gaps(tx: Tx, group: Group, write_section: Callable[[Topic], str]) -> Material:
    """For a read-only connection."""
    seats = roster.seats(tx, group.id)
    topics = _topics(tx, group, seats)
    concepts = tuple(topic.concept for topic in topics)
    outline = "\n\n".join(map(write_section, topics))
    offered = items.pool(tx, [group.deck_id], [group.id], typed=True)
    keys = assigning.items_for(offered, concepts, _average_pupil(seats, concepts), _QUESTIONS)
    return _with_paper(tx, Material(0, group.id, group.day(tx.now), concepts, outline, keys))


def from_errors(tx: Tx, group: Group, errors: Sequence[Common], title: str, outline: str) -> Material:
    """Its paper is sentences to mend: fresh ones, and the class's own where the pattern has none."""
    paper = []
    for common in errors:
        fresh = [(drill.faulty, drill.mended) for drill in drills().get(common.pattern, ())]
        own = [(slip.sentence, (slip.corrected,)) for slip in common.examples]
        chosen = (fresh or own)[: _QUESTIONS // len(errors)]
        paper += [Question(0, group.id, Format.SHORT, faulty, mended, ()) for faulty, mended in chosen]
    keys = (TO_MEND,) * len(paper)
    return Material(0, group.id, group.day(tx.now), (), outline, keys, paper=tuple(paper), title=title)


def keep(tx: Tx, drawn: Material) -> Material:
    """Drawn twice on one day, it is the same lesson."""
    same = (
        materials.c.group_id == drawn.group_id,
        materials.c.day == drawn.day,
        materials.c.outline == drawn.outline,
    )
    return materials.first(tx, *same) or materials.add(tx, drawn)


def plans_of(tx: Tx, group_id: int) -> list[Material]:
    """The newest first."""
    return materials.where(tx, materials.c.group_id == group_id, order=[materials.c.id.desc()])


def plan_with_id(tx: Tx, group_id: int, material_id: int) -> Material:
    return teaching.belonging_to(group_id, materials.get(tx, material_id))


def revise(tx: Tx, group_id: int, material_id: int, outline: str, *, approved: bool) -> Material:
    if len(outline) > _LONGEST_OUTLINE:
        raise Refusal("too-long", limit=_LONGEST_OUTLINE)
    return materials.change(
        tx, plan_with_id(tx, group_id, material_id), outline=tidy_lines(outline), approved=approved
    )


def remove(tx: Tx, group_id: int, material_id: int) -> Material:
    material = plan_with_id(tx, group_id, material_id)
    materials.remove(tx, material.id)
    return material


def _with_paper(tx: Tx, material: Material) -> Material:
    if material.paper:
        return material
    found = [item for key in material.items if (item := items.item_at(tx, key))]
    return replace(
        material, items=tuple(item.key for item in found), paper=tuple(item.question for item in found)
    )


def keep_papers(tx: Tx, group_id: int) -> None:
    """Before a question or card changes. The first release's papers only point to theirs."""
    for material in materials.where(tx, materials.c.group_id == group_id, materials.c.paper == ()):
        materials.put(tx, _with_paper(tx, material))


def paper_of(tx: Tx, material: Material) -> list[Item]:
    material = _with_paper(tx, material)
    return list(map(Item, material.items, material.paper))
