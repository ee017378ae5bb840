"""The buttons of a round, live or played alone."""

from bot.routing.payloads import Payload
from core.chat import POPS_UP


class AnswerPrompt(Payload, name="round.answer"):
    round_id: int
    position: int


class Pick(Payload, name=f"{POPS_UP}pick"):
    round_id: int
    position: int
    letter: str


class AnswerAlone(Payload, name="alone.answer"):
    round_id: int
    position: int


class PickAlone(Payload, name="alone.pick"):
    round_id: int
    position: int
    letter: str


class MyAnswer(Payload, name="round.mine"):
    round_id: int
    position: int


class MyAnswers(Payload, name="round.recap"):
    round_id: int
