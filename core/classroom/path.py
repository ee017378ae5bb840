"""What to study next: prerequisites first, then the widest gaps, with room for the learner's own choices."""

import graphlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.classroom.beliefs import MASTERED
from core.classroom.profile import ConceptMap
from core.errors import Refusal

LENGTH = 10
_FREE_PLACES = (2, 5, 8)


class Stop(NamedTuple):
    concept: str  # Empty for a free place that has not been filled.
    is_free: bool = False


def in_order(concepts: ConceptMap, mastery: Mapping[str, float]) -> list[str]:
    """The concepts that are not mastered. One that a gap rests on is as urgent as that gap."""
    left = {name: set(before) for name, before in concepts.items() if mastery[name] < MASTERED}
    ordered: dict[str, None] = {}

    def take(name: str) -> None:
        for prerequisite in sorted(left.pop(name) & left.keys(), key=lambda n: (mastery[n], n)):
            if prerequisite in left:
                take(prerequisite)
        ordered[name] = None

    for name in sorted(left, key=lambda n: (mastery[n], bool(concepts[n]))):
        if name in left:
            take(name)
    return list(ordered)


def path_of(concepts: ConceptMap, mastery: Mapping[str, float], chosen: Sequence[str]) -> list[Stop]:
    wanted = [name for name in chosen if name in concepts]
    needed = [name for name in in_order(concepts, mastery) if name not in wanted]
    stops = [Stop(name) for name in needed[: LENGTH - len(_FREE_PLACES)]]
    for number, place in enumerate(_FREE_PLACES):
        if place <= len(stops) or number < len(wanted) or not number:
            stops.insert(place, Stop(wanted[number] if number < len(wanted) else "", True))
    return stops


def with_choice(chosen: Sequence[str], concept: str) -> tuple[str, ...]:
    """Choosing one again takes it off."""
    return (
        tuple(c for c in chosen if c != concept)
        if concept in chosen
        else (*chosen, concept)[-len(_FREE_PLACES) :]
    )


def is_free_turn(steps_taken: int) -> bool:
    return steps_taken % LENGTH in _FREE_PLACES


def cycle_in(concepts: ConceptMap) -> list[str]:
    try:
        graphlib.TopologicalSorter(concepts).prepare()
    except graphlib.CycleError as cycle:
        return list(cycle.args[1])
    return []


def check_no_cycle(concepts: ConceptMap) -> None:
    if cycle := cycle_in(concepts):
        raise Refusal("concept-cycle", names=" → ".join(cycle))
