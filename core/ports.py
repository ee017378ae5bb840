"""What the outside world must provide."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from core.chat import Delivery, Outgoing, RemoteFile
from core.speech.model import Hearing


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since the epoch, UTC."""


class SystemClock:
    def now(self) -> float:
        return time.time()


class RetryLater(Exception):
    """The platform did not take the message, and said when to try again."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"retry in {seconds} s")
        self.seconds = seconds


class Unreachable(Exception):
    """The chat is closed to the bot: blocked, deleted or forbidden."""


class Rejected(Exception):
    """The platform will never take this request."""


@dataclass(frozen=True)
class SendLimits:
    """Messages a second."""

    overall: float
    per_chat: float
    per_group: float


class Platform(Protocol):
    name: str
    limits: SendLimits | None

    async def send(self, message: Outgoing, outbox_id: int) -> Delivery:
        """Raise RetryLater, Unreachable or Rejected; any other error leaves the outcome unknown."""

    async def fetch(self, file: RemoteFile) -> bytes: ...


class Listener(Protocol):
    is_online: bool

    @property
    def is_ready(self) -> bool: ...

    async def hear(self, content: bytes, language: str, wordings: Sequence[str]) -> Hearing:
        """Transcribe freely. The wordings may be scored against the audio, but never prime it."""
