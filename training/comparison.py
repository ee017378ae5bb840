"""A policy against the rules, on the same simulated learners. It needs none of the training packages."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

from core.classroom import steps
from core.classroom.steps import Lead, Move, Situation
from training.simulation import DAYS, HELD_OUT, TRAINING, Ranges, SimulatedLearner

Wish = Callable[[Situation], Move]
Figures = dict[str, float]

KINDS = {"like the training": TRAINING} | HELD_OUT
# Training draws its seeds from above these.
MEASURED_SEEDS = range(2000, 4000)
SAMPLE_SEEDS = MEASURED_SEEDS[:10]


def figures_of(learner: SimulatedLearner, totals: Mapping[str, float]) -> Figures:
    """At the month's end, from the sums of what its steps gave."""
    return {
        "skill": fmean(learner.skill),
        "minutes": -5 * totals["time"] / DAYS,
        "satisfaction": totals["satisfaction"],
    }


def month(ranges: Ranges, seed: int, wish: Wish) -> Figures:
    learner = SimulatedLearner(ranges, seed)
    totals: Counter[str] = Counter()
    while learner.day < DAYS:
        now = learner.situation()
        totals.update(learner.take(steps.within_limits(now, wish(now))))
    return figures_of(learner, totals)


def months(ranges: Ranges, seeds: Iterable[int], wish: Wish) -> list[Figures]:
    return [month(ranges, seed, wish) for seed in seeds]


def means(lived: Sequence[Figures]) -> Figures:
    return {figure: round(fmean(one[figure] for one in lived), 4) for figure in lived[0]}


def leads(on_policy: Sequence[Figures], on_rules: Sequence[Figures]) -> dict[str, Lead]:
    """A seed gives the same traits and first skills on both sides, so each learner is their own control."""

    def lead(figure: str) -> Lead:
        gaps = [ours[figure] - theirs[figure] for ours, theirs in zip(on_policy, on_rules, strict=True)]
        return Lead(fmean(gaps), 1.96 * stdev(gaps) / len(gaps) ** 0.5)

    return {figure: lead(figure) for figure in on_rules[0]}


def compare(ranges: Ranges, seeds: Sequence[int], wish: Wish) -> dict[str, Any]:
    on_policy = months(ranges, seeds, wish)
    on_rules = months(ranges, seeds, steps.by_rules)
    return {
        "learners": len(seeds),
        "rules": means(on_rules),
        "policy": means(on_policy),
        "leads": {figure: lead._asdict() for figure, lead in leads(on_policy, on_rules).items()},
    }


def measure(wish: Wish, seeds: Sequence[int] = MEASURED_SEEDS) -> dict[str, dict[str, Any]]:
    return {kind: compare(ranges, seeds, wish) for kind, ranges in KINDS.items()}


def report(measured: Mapping[str, Mapping[str, Any]]) -> str:
    return "\n".join(
        f"Simulation, {kind}, {figure}: rules {compared['rules'][figure]:.3f}, "
        f"policy {compared['policy'][figure]:.3f}, lead {lead['mean']:+.4f} ± {lead['margin']:.4f}"
        for kind, compared in measured.items()
        for figure, lead in compared["leads"].items()
    )
