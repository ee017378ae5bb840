"""A text that waits a day on this machine, for the buttons under its reply."""

from typing import Literal
from urllib.parse import urlsplit

from bot.routing.payloads import Payload
from bot.routing.turn import Turn
from core.db.engine import Tx
from core.queues import pending

# To check it; to pick from it; or whichever suits what they typed, or what they were sent.
Aim = Literal["check", "pick", "pasted", "sent"]
_PURPOSE = "work"


class ReadText(Payload, name="work"):
    aim: Aim
    text_id: int


class AskAboutText(Payload, name="work.ask"):
    text_id: int


def keep(turn: Turn, text: str, source: str, request: str = "") -> int:
    return pending.hold(turn.tx, turn.learner.id, _PURPOSE, text=text, source=source, request=request).id


def details_of(tx: Tx, learner_id: int, text_id: int) -> dict[str, str]:
    """Its `text`, the `source` that a trace would name, and any `request` that came with it."""
    return pending.held(tx, learner_id, _PURPOSE, text_id).details


def model_host(turn: Turn) -> str:
    """Where a text would go. Empty with no model."""
    endpoints = turn.services.models.endpoints(turn.tx, turn.learner)
    hosts = (urlsplit(endpoint.base_url).hostname or "?" for endpoint in endpoints)
    return turn.t.listed(dict.fromkeys(hosts))
