"""What came with a request that the learner did not type: a photo, a note, a file or a forward."""

from dataclasses import dataclass

from adapters.decks.cells import decode
from adapters.pictures import photos
from bot.services import Services
from bot.tutor.access import Line
from core.agent.screening import without_keys
from core.chat import Incoming, Kind
from core.errors import Refusal
from core.threads import in_thread

LONGEST = 6000
SOURCES = {Kind.PHOTO: "photo", Kind.VOICE: "transcript", Kind.FILE: "file"}


@dataclass(frozen=True)
class Material:
    text: str = ""
    picture: bytes | None = None


def source_of(event: Incoming) -> str:
    return SOURCES.get(event.kind) or ("forward" if event.forwarded else "")


async def read(services: Services, event: Incoming, line: Line | None) -> Material:
    if event.kind == Kind.PHOTO:
        picture = await in_thread(photos.prepared, await services.fetch(event))
        if line and line.endpoint.abilities.vision:
            return Material(picture=picture)
        text = await in_thread(photos.text_in, picture)
    elif event.kind == Kind.VOICE:
        if not (text := (await services.hear(event, "", ())).transcript):
            raise Refusal("heard-nothing")
    elif event.kind == Kind.FILE:
        if len(text := await in_thread(decode, await services.fetch(event))) > LONGEST:
            raise Refusal("too-long", limit=LONGEST)
    else:
        text = event.text if event.forwarded else ""
    return Material(without_keys(text[:LONGEST]))
