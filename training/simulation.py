"""Simulated learners, who study one concept after another for a month."""

import math
import random
from collections.abc import Mapping, Sequence
from statistics import fmean

from core.classroom import beliefs, steps
from core.classroom.steps import Move, Situation

Ranges = Mapping[str, tuple[float, float]]

DAYS, CONCEPTS, CARDS = 30, 8, 12
MINUTES = {Move.REVIEW: 3, Move.NEW: 3, Move.EXPLAIN: 2, Move.TEST: 3, Move.REST: 0}
# The ranges that traits are drawn from. No other kind's range overlaps its training range.
TRAINING = {
    "learning": (0.08, 0.16),
    "forgetting": (0.01, 0.03),
    "stamina": (12, 25),
    "listening": (0.1, 0.2),
}
HELD_OUT = {
    "slow and forgetful": {
        "learning": (0.03, 0.07),
        "forgetting": (0.035, 0.06),
        "stamina": (5, 11),
        "listening": (0.21, 0.35),
    },
    "quick and tireless": {
        "learning": (0.17, 0.3),
        "forgetting": (0.002, 0.009),
        "stamina": (26, 50),
        "listening": (0.02, 0.09),
    },
    "slow but tireless": {
        "learning": (0.03, 0.07),
        "forgetting": (0.002, 0.009),
        "stamina": (26, 50),
        "listening": (0.21, 0.35),
    },
    "quick but forgetful": {
        "learning": (0.17, 0.3),
        "forgetting": (0.035, 0.06),
        "stamina": (5, 11),
        "listening": (0.02, 0.09),
    },
}


class SimulatedLearner:
    def __init__(self, ranges: Ranges, seed: int) -> None:
        self._chance = random.Random(seed)
        self._traits = {name: self._chance.uniform(*span) for name, span in ranges.items()}
        self.skill = [self._chance.uniform(0, 0.4) for _ in range(CONCEPTS)]
        self.day = self._minutes = self._new_today = 0
        self._due, self._met = 0.0, [0] * CONCEPTS
        self._beliefs: dict[str, float] = {}
        self._recent: list[list[bool]] = [[] for _ in range(CONCEPTS)]
        self._unanswered: set[int] = set()
        self._tested: set[int] = set()

    @property
    def _concept(self) -> int:
        known = [self._beliefs.get(str(n), beliefs.UNKNOWN) for n in range(CONCEPTS)]
        return next(
            (n for n, belief in enumerate(known) if belief < beliefs.MASTERED), known.index(min(known))
        )

    def situation(self) -> Situation:
        concept = self._concept
        errors = 1 - fmean(self._recent[concept][-10:] or [True])
        return Situation(
            min(1, int(self._due) / 21),
            self._beliefs.get(str(concept), beliefs.UNKNOWN),
            errors,
            errors > 0.3 and concept in self._unanswered,
            min(1, self._minutes / steps.MOST_MINUTES),
            self._met[concept] < CARDS,
            min(1, self._new_today / 7),
            concept not in self._tested,
        )

    def hidden_state(self) -> list[float]:
        """What the rest of the month depends on, and no policy can see. Each is about 0 to 1."""
        return [
            self.day / DAYS,
            self._due / 50,
            *self.skill,
            *(self._beliefs.get(str(n), beliefs.UNKNOWN) for n in range(CONCEPTS)),
            *(met / CARDS for met in self._met),
            *(n in self._unanswered for n in range(CONCEPTS)),
        ]

    def _learn(self, concept: int, rate: float) -> None:
        alertness = math.exp(-self._minutes / self._traits["stamina"] / 2)
        footing = 0.5 + 0.5 * (self.skill[concept - 1] if concept else 1)
        self.skill[concept] += rate * alertness * footing * (1 - self.skill[concept])

    def _answer(self, concepts: Sequence[int]) -> float:
        rights = []
        for concept in concepts:
            rights.append(self._chance.random() < 0.15 + 0.75 * self.skill[concept])
            beliefs.update(self._beliefs, [str(concept)], rights[-1], beliefs.Noise())
            self._recent[concept].append(rights[-1])
            self._unanswered |= set() if rights[-1] else {concept}
            self._learn(concept, self._traits["learning"] / 5)
        return fmean(rights)

    def _sleep(self) -> None:
        self.skill = [
            skill * (1 - self._traits["forgetting"] * (0.5 + min(1, self._due / 20))) for skill in self.skill
        ]
        self._due = min(sum(self._met), self._due + self._new_today + 0.1 * sum(self._met))
        self.day, self._minutes, self._new_today, self._tested = self.day + 1, 0, 0, set()

    def take(self, move: Move) -> dict[str, float]:
        """The step's three parts. A whole concept learnt counts 10, and five minutes spent count -1."""
        concept, before, satisfaction = self._concept, sum(self.skill), 0.0
        if move == Move.REVIEW:
            asked = self._chance.choices(range(CONCEPTS), self._met, k=min(6, int(self._due)))
            satisfaction, self._due = self._answer(asked) - 0.5, self._due - len(asked)
        elif move == Move.TEST:
            satisfaction = self._answer([concept] * 3) - 0.6
            self._tested.add(concept)
        elif move == Move.NEW:
            self._learn(concept, self._traits["learning"])
            self._met[concept], self._new_today, satisfaction = (
                self._met[concept] + 2,
                self._new_today + 2,
                0.2,
            )
        elif move == Move.EXPLAIN:
            self._learn(concept, self._traits["listening"])
            self._unanswered.discard(concept)
            satisfaction = 0.1
        else:
            self._sleep()
        self._minutes += MINUTES[move]
        satisfaction -= 0.5 * (self._minutes > self._traits["stamina"])
        return {
            "gain": 10 * (sum(self.skill) - before),
            "time": -MINUTES[move] / 5,
            "satisfaction": satisfaction,
        }
