"""Payloads that a feature offers though a later one handles them."""

from typing import Literal

from bot.routing.payloads import Payload, Signal
from core.language.patterns import Pattern

Speed = Literal["normal", "slow"]

UNPAUSE = Signal("unpause")
ASK_WORDS_A_DAY = Signal("words.count")
OFFER_EXAMS = Signal("exams")


class ShowCard(Payload, name="card"):
    card_id: int


class ChooseField(Payload, name="card.fields"):
    card_id: int


class Listen(Payload, name="listen"):
    card_id: int
    speed: Speed = "normal"


class FillSlot(Payload, name="slot"):
    card_id: int


class ReadPromptAloud(Payload, name="listening-prompt"):
    card_id: int
    speed: Speed
    step: int


class ProblemFromTurn(Payload, name="mistake.from"):
    trace_id: int
    photo_id: int = 0


class StartScene(Payload, name="scene.start"):
    key: str


class StartSceneHomework(Payload, name="scene.homework"):
    homework_id: int


class TeachPattern(Payload, name="pattern.teach"):
    pattern: Pattern


class ShowDeck(Payload, name="deck.options"):
    deck_id: int
