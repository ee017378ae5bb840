"""A photo that a button may yet ask for. Only the platform's reference to it is kept, for a day."""

from dataclasses import asdict, replace

from bot.routing.turn import Turn
from core.chat import Incoming, RemoteFile
from core.queues import pending

_PURPOSE = "photo"


def hold(turn: Turn) -> int:
    assert turn.event.file
    return pending.hold(
        turn.tx, turn.learner.id, _PURPOSE, file=asdict(turn.event.file), caption=turn.event.text
    ).id


def taken_out(turn: Turn, photo_id: int) -> Incoming:
    """The turn's event, as if the photo had come with it."""
    details = pending.take(turn.tx, turn.learner.id, _PURPOSE, photo_id).details
    return replace(turn.event, file=RemoteFile(**details["file"]), text=details["caption"])
