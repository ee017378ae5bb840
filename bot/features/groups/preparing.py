"""The slow part of starting a round: drawing its questions, and recording those that are heard."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from bot.features.speaking.listening import note_of
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.cards.model import Card
from core.chat import Incoming
from core.groups import drawing, membership, questions, rounds
from core.groups.questions import Drawn
from core.groups.store import QuestionKind, Round
from core.learners.model import Learner
from core.threads import in_thread

routes = Routes()

# Long enough for the online voice to time out, and the local one to take over.
_FIRST_NOTE_SECONDS = 15


class RecordRound(Payload, name="round-record"):
    round_id: int


@dataclass(frozen=True)
class Prepared:
    drawn: list[Drawn]
    sounds: dict[int, bytes]


async def _record(services: Services, cards: Mapping[int, Card]) -> dict[int, bytes]:
    return {
        position: note.content for position, card in cards.items() if (note := await note_of(services, card))
    }


async def prepare(services: Services, group_id: int) -> Prepared:
    """Only the first question's recording is waited for."""
    material = await services.db.read(lambda tx: drawing.material_for(tx, membership.with_id(tx, group_id)))
    drawn = await in_thread(drawing.draw, material)
    sounds = {}
    if drawn and drawn[0].question.kind == QuestionKind.LISTEN:
        with suppress(TimeoutError):
            sounds = await asyncio.wait_for(_record(services, {0: drawn[0].card}), _FIRST_NOTE_SECONDS)
    return Prepared(drawn, sounds)


def add_sound(turn: Turn, round_: Round, prepared: Prepared) -> None:
    questions.keep_recordings(turn.tx, round_, prepared.sounds)
    if questions.to_record(turn.tx, round_):
        turn.if_possible(lambda turn: turn.later(RecordRound(round_.id)))


@routes.task(RecordRound)
async def record(services: Services, learner: Learner, event: Incoming, asked: RecordRound) -> Handler:
    cards = await services.db.read(lambda tx: questions.to_record(tx, rounds.required(tx, asked.round_id)))
    sounds = await _record(services, cards)
    return lambda turn: questions.keep_recordings(turn.tx, rounds.required(turn.tx, asked.round_id), sounds)
