"""What came with a request that the learner did not type: a photo, a note, a file or a forward."""

from dataclasses import dataclass

from adapters.decks.cells import decode
from adapters.pictures import photos
from bot.features.work.intake import SOURCES
from bot.services import Services
from core.agent.run import TurnModel
from core.agent.screening import without_keys
from core.chat import Incoming, Kind
from core.errors import Refusal
from core.threads import in_thread
from core.work import prose

LONGEST = 6000


@dataclass(frozen=True)
class Material:
    text: str = ""
    picture: bytes | None = None
    more_pictures: tuple[bytes, ...] = ()

    @property
    def pictures(self) -> tuple[bytes, ...]:
        return (self.picture, *self.more_pictures) if self.picture else ()


def source_of(event: Incoming) -> str:
    return SOURCES.get(event.kind) or ("forward" if event.forwarded else "")


def _text_in(pictures: list[bytes]) -> str:
    """Of several, each gets an equal share of the room, and a blank one is marked as such."""
    if len(pictures) == 1:
        return photos.text_in(pictures[0])
    texts = []
    for picture in pictures:
        try:
            texts.append(photos.text_in(picture)[: LONGEST // len(pictures) - 10])
        except Refusal as refusal:
            if refusal.key != "photo-blank":
                raise
            texts.append("")
    if not any(texts):
        raise Refusal("photo-blank")
    return "\n\n".join(f"[{number}] {text or '—'}" for number, text in enumerate(texts, 1))


def _text_if_any(pictures: list[bytes]) -> str:
    """A photo of their work is recognised here, before a vision model is shown it."""
    try:
        return _text_in(pictures)
    except Refusal:
        return ""


async def read(services: Services, event: Incoming, model: TurnModel | None) -> Material:
    if event.kind == Kind.PHOTO:
        pictures = await services.pictures_in(event)
        if model and model.endpoint.abilities.vision:
            text = "" if event.text else await in_thread(_text_if_any, pictures)
            if not prose.is_a_page(text):
                return Material(picture=pictures[0], more_pictures=tuple(pictures[1:]))
            return Material(without_keys(text[:LONGEST]))
        text = await in_thread(_text_in, pictures)
    elif event.kind == Kind.VOICE:
        if not (text := (await services.hear(event)).transcript):
            raise Refusal("heard-nothing")
    elif event.kind == Kind.FILE:
        if len(text := await in_thread(decode, await services.fetch(event))) > LONGEST:
            raise Refusal("too-long", limit=LONGEST)
    else:
        text = event.text if event.forwarded else ""
    return Material(without_keys(text[:LONGEST]))
