"""The buttons under a tutor's reply."""

from typing import Literal

from bot.routing.payloads import Payload, Signed


class RateReply(Payload, name="helped"):
    trace_id: int
    helped: Literal["yes", "no"]


class RevealAnswer(Payload, name="reveal"):
    trace_id: int


class OfferStyles(Payload, name="again"):
    trace_id: int


class AgainAs(Payload, name="again.as"):
    trace_id: int
    skill_place: Signed


class Meant(Payload, name="meant"):
    trace_id: int
    action: str
