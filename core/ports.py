"""What the outside world must provide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from core.agent.model import Completion, Message
from core.chat import Delivery, Outgoing, RemoteFile
from core.speech.model import Hearing


class RetryLater(Exception):
    """The platform did not take the message, and said when to try again."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"retry in {seconds} s")
        self.seconds = seconds


class Unreachable(Exception):
    """The chat is closed to the bot: blocked, deleted or forbidden. It may carry the platform's reason."""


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

    async def preview(self, chat: str, number: int, text: str, shown: str) -> str:
        """Show a reply as it is written; with no text, that one is coming. Never fails.

        Returns the id of a message that the finished reply must replace, if any; `shown` is the last such id.
        """


@runtime_checkable
class Watched(Protocol):
    """A platform at the far end of a network."""

    @property
    def trouble(self) -> str:
        """Empty while it works. Otherwise it names the wording `trouble-<name>`."""


class Listener(Protocol):
    is_online: bool

    @property
    def is_ready(self) -> bool: ...

    async def hear(self, content: bytes, language: str, wordings: Sequence[str]) -> Hearing:
        """Transcribe freely, in any language if none is given.

        The wordings are scored, and never prime it.
        """


class Model(Protocol):
    """Raises ModelFailure."""

    async def complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[dict[str, Any]] = (),
        *,
        most_tokens: int,
        as_json: bool = False,
        on_text: Callable[[str], None] | None = None,
    ) -> Completion: ...

    async def flags(self, text: str) -> bool:
        """The provider's own moderation."""
