"""So many right of so many, and how sure that makes their share."""

import math
from dataclasses import dataclass

FEWEST = 5  # Answers. With fewer, a percentage says nothing.
_Z = 1.645  # The range holds the true share nine times in ten.


@dataclass(frozen=True)
class Share:
    right: float
    count: int

    @property
    def is_telling(self) -> bool:
        return self.count >= FEWEST

    @property
    def value(self) -> float:
        return self.right / self.count if self.count else 0.0

    @property
    def percent(self) -> int:
        return round(100 * self.value)

    @property
    def range(self) -> tuple[float, float]:
        """Wilson's interval, which stays honest near 0 and 1."""
        if not self.count:
            return 0.0, 1.0
        centre = self.right + _Z**2 / 2
        spread = _Z * math.sqrt(self.right * (1 - self.value) + _Z**2 / 4)
        whole = self.count + _Z**2
        return max(0.0, (centre - spread) / whole), min(1.0, (centre + spread) / whole)
