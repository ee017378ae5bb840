"""What passes between Mynah and a language model."""

from dataclasses import dataclass, field
from typing import Any

Message = dict[str, Any]
USUAL_WAIT = 5.0


@dataclass(frozen=True)
class Abilities:
    tools: bool = True
    vision: bool = False
    json: bool = False
    moderation: bool = False
    # Its template opens <think> for it, so that only the closing tag shows where reasoning ends.
    thinks_first: bool = False
    # It reasons before it replies, and may want that back in `reasoning_content`.
    thinks: bool = False
    wants_reasoning: bool = False
    # In seconds, during the probe.
    longest_silence: float = 0.0
    longest_reply: float = 0.0
    # The abilities that the probe could not try, which keep their defaults until it can.
    untested: tuple[str, ...] = ()


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    model: str
    key: str = field(default="", repr=False)
    abilities: Abilities = Abilities()
    wait: float = USUAL_WAIT
    # `main` or `backup` for a learner's own, `shared` for the operator's.
    role: str = "main"


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True)
class Completion:
    text: str
    reasoning: str
    calls: tuple[ToolCall, ...]
    # To be sent back as it is: some providers refuse it without the fields that they added.
    message: Message
    tokens_in: int
    tokens_out: int
    cut_off: bool = False


class ModelFailure(Exception):
    """`kind` names the wording `model-<kind>`."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self.kind = kind


def tokens_in(text: str) -> int:
    """An estimate that needs no tokenizer: four ASCII characters a token, and one for any other."""
    plain = len(text.encode("ascii", "ignore"))
    return -(-plain // 4) + len(text) - plain
