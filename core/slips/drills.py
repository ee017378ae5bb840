"""Fresh sentences to mend, for each pattern that has one rule."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from core.errors import Refusal
from core.language.patterns import Pattern


@dataclass(frozen=True)
class Drill:
    faulty: str
    mended: tuple[str, ...]


@cache
def drills() -> dict[Pattern, list[Drill]]:
    found: dict[Pattern, list[Drill]] = {}
    for line in Path(__file__).with_name("drills.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            listed = found.setdefault(Pattern(line.strip("[]")), [])
        elif line and not line.startswith("#"):
            faulty, *mended = (part.strip() for part in line.split("|"))
            listed.append(Drill(faulty, tuple(mended)))
    return found


def trial_for(pattern: Pattern) -> Drill:
    """The one that ends the lesson. The others become cards."""
    if pattern not in drills():
        raise Refusal("stale-button")
    return drills()[pattern][0]
