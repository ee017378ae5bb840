"""Telling an outage from a hiccup, in time for a health check to show it within two minutes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from core.clock import Clock
from core.ports import Rejected, Unreachable

# Longer than any wait between two attempts.
PATIENCE = 90
HICCUP = 20


class Failures:
    """A run of failures at one thing. It is over when it is ended, or when none has come for a while."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._first = self._latest = -math.inf

    def add(self) -> None:
        now = self._clock.now()
        if now - self._latest > PATIENCE:
            self._first = now
        self._latest = now

    def end(self) -> None:
        self._latest = -math.inf

    @contextmanager
    def counting(self) -> Iterator[None]:
        """Around a send. A refusal is an answer, and so shows that the platform is there."""
        try:
            yield
        except (Rejected, Unreachable):
            self.end()
            raise
        except Exception:
            self.add()
            raise
        self.end()

    @property
    def is_outage(self) -> bool:
        return self._clock.now() - self._latest <= PATIENCE and self._latest - self._first >= HICCUP
