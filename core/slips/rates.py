"""How often each pattern goes wrong, and whether that has really changed."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from core.db.engine import Tx
from core.language.patterns import Pattern
from core.shares import Share
from core.slips import areas, filing
from core.slips.areas import Area
from core.slips.store import Writing

FEWEST_WORDS = 30
AREA_DAYS = 30
_WEEKS_BEFORE = 3
_BY_CHANCE = 0.1


@dataclass(frozen=True)
class Tally:
    words: int
    errors: Counter[Pattern]

    @property
    def is_telling(self) -> bool:
        return self.words >= FEWEST_WORDS

    def rate(self, pattern: Pattern | None = None) -> float:
        """Errors per 100 words, of one pattern or of all."""
        count = self.errors[pattern] if pattern else self.errors.total()
        return round(100 * count / self.words, 1) if self.words else 0.0


@dataclass(frozen=True)
class Trend:
    week: Tally
    before: Tally

    def _chance_of_so_few(self, pattern: Pattern) -> float:
        """If nothing had changed, each error would fall in the week as often as each word did."""
        share = self.week.words / (self.week.words + self.before.words)
        seen = self.week.errors[pattern]
        total = seen + self.before.errors[pattern]
        ways = (
            math.lgamma(total + 1) - math.lgamma(n + 1) - math.lgamma(total - n + 1) for n in range(seen + 1)
        )
        return sum(
            math.exp(way + n * math.log(share) + (total - n) * math.log(1 - share))
            for n, way in enumerate(ways)
        )

    @property
    def improved(self) -> list[Pattern]:
        if not (self.week.is_telling and self.before.is_telling):
            return []
        return [p for p, _ in self.before.errors.most_common() if self._chance_of_so_few(p) <= _BY_CHANCE]


def tally_of(written: Sequence[Writing]) -> Tally:
    errors = Counter(finding.pattern for each in written for slip in each.slips for finding in slip.findings)
    return Tally(sum(each.words for each in written), errors)


def trend_of(tx: Tx, learner_id: int, last_day: date) -> Trend:
    first_day = last_day - timedelta(6)
    written = filing.everything(tx, learner_id, first_day - timedelta(7 * _WEEKS_BEFORE))
    return Trend(
        tally_of([each for each in written if first_day <= each.day <= last_day]),
        tally_of([each for each in written if each.day < first_day]),
    )


def by_area(tx: Tx, learner_id: int, today: date) -> dict[Area, Share]:
    """Of the sentences that called for each area, those that had no error in it."""
    written = filing.everything(tx, learner_id, today - timedelta(AREA_DAYS - 1))
    missed = Counter(
        area
        for each in written
        for slip in each.slips
        for area in {areas.area_of(finding.pattern) for finding in slip.findings}
    )
    chances = {area: sum(each.chances.get(area, 0) for each in written) for area in Area}
    return {area: Share(count - missed[area], count) for area, count in chances.items() if count}
