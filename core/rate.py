"""Token buckets, one for each key."""

_TIDY_ABOVE = 10_000
_CLOCK_WENT_BACK = 600  # No bucket takes so long to free a token.


class Buckets:
    def __init__(self, per_second: float, burst: float) -> None:
        self._gap = 1 / per_second
        self._allowance = (burst - 1) * self._gap
        self._full_at: dict[str, float] = {}

    def wait(self, key: str, now: float) -> float:
        """Seconds until a token is free."""
        if self._full_at.get(key, now) - self._allowance - now > _CLOCK_WENT_BACK:
            del self._full_at[key]
        return max(0.0, self._full_at.get(key, now) - self._allowance - now)

    def take(self, key: str, now: float) -> None:
        if len(self._full_at) > _TIDY_ABOVE:
            self._full_at = {other: at for other, at in self._full_at.items() if at > now}
        self._full_at[key] = max(self._full_at.get(key, now), now) + self._gap
