"""The only types that cross between Mynah and a platform.

An address is `platform:id`. A person's address is also that of their private chat; a group's id
starts with `#`, and ends with `/topic` in a topic of a forum.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from string import punctuation
from typing import ClassVar, TypeAlias

from pydantic import ConfigDict

_AUDIO_ENDINGS = (".ogg", ".oga", ".opus", ".mp3", ".m4a", ".mp4", ".wav", ".aac", ".flac", ".webm", ".amr")
_PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".webp")

# A button with this before a command sends that command, from whoever taps it.
SAY_AS_ME = "as-me:"
# Tapped in a group, a button whose action starts with this is answered there, and to the tapper alone.
POPS_UP = "popup."
LONGEST_ACTION = 64  # Bytes. Every platform carries this much in a button.


def platform_of(address: str) -> str:
    return address.partition(":")[0]


def is_group(address: str) -> bool:
    return address.partition(":")[2].startswith("#")


def whole_chat(address: str) -> str:
    """The chat that a topic is part of. Any other address is its own."""
    return address.partition("/")[0] if is_group(address) else address


def topic_of(address: str) -> str:
    return address.partition("/")[2] if is_group(address) else ""


class Kind(StrEnum):
    TEXT = "text"
    TAP = "tap"
    FILE = "file"
    VOICE = "voice"
    PHOTO = "photo"
    LOCATION = "location"
    FORM = "form"
    TIMER = "timer"
    OTHER = "other"
    JOB = "job"
    EDIT = "edit"  # New text for the earlier message that `message_id` names.


def kind_of_file(name: str, media_type: str | None = None) -> Kind:
    if name.lower().endswith(_PICTURE_ENDINGS) or (media_type or "").startswith("image/"):
        return Kind.PHOTO
    is_audio = name.lower().endswith(_AUDIO_ENDINGS) or (media_type or "").startswith("audio/")
    return Kind.VOICE if is_audio else Kind.FILE


@dataclass(frozen=True)
class RemoteFile:
    """A file that is still with the platform; `ref` is whatever its adapter needs to fetch it."""

    ref: str
    name: str = ""
    size: int = 0
    seconds: float = 0


@dataclass(frozen=True)
class Enclosure:
    """One of several things that were sent together. A video, which is of no use, has no file."""

    kind: Kind
    file: RemoteFile | None = None


@dataclass(frozen=True)
class Quote:
    """A post of the bot's in a group, and the actions of its buttons."""

    text: str
    actions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Place:
    """The group that something was done in."""

    group: str
    title: str = ""
    can_manage: bool = False
    lacks: tuple[str, ...] = ()  # Permissions that the bot needs there and does not have.
    message_id: str = ""


@dataclass(frozen=True)
class Token:
    """Lets a reply appear where the request was made, seen only by its sender if that was in public."""

    secret: str
    expires_at: float
    in_public: bool = False
    is_thinking: bool = False  # A placeholder is showing, for the first reply to replace.


@dataclass(frozen=True)
class Thread:
    under: str
    name: str


@dataclass(frozen=True)
class Incoming:
    """`chat` is private even for something done in a group: speaking to a group is an act of its own."""

    id: str
    kind: Kind
    who: str
    chat: str
    sent_at: float
    text: str = ""
    action: str = ""
    message_id: str = ""
    name: str = ""
    language: str = ""
    file: RemoteFile | None = None
    location: tuple[float, float] | None = None
    place: Place | None = None
    server: str = ""  # One that the sender is a member of.
    token: Token | None = None
    forwarded: bool = False
    mentioned: bool = False  # Said in a group, to the bot.
    alarming: bool = False  # By its meaning. Set just before it is handled.
    album: str = ""  # Shared by files that were sent together.
    others: tuple[Enclosure, ...] = ()  # The rest of them, after `file`.
    replies_to: Quote | None = None
    anonymous: bool = False  # Sent in a group's or a channel's name, so `who` is the group.
    full_name: str = ""  # With a surname or a handle, which tells two of one `name` apart.
    pop_up: str = ""  # The id of a tap that waits for a short reply, on a platform that has no `token`.


def with_files(event: Incoming, files: Sequence[Enclosure]) -> Incoming:
    """The first decides the event's kind, and several make an album."""
    if not files:
        return event
    first, *others = files
    album = event.id if others else ""
    return replace(event, kind=first.kind, file=first.file, album=album, others=tuple(others))


class Style(StrEnum):
    PLAIN = "plain"
    BOLD = "bold"
    ITALIC = "italic"
    STRIKE = "strike"
    CODE = "code"


@dataclass(frozen=True)
class Span:
    text: str
    style: Style = Style.PLAIN


@dataclass(frozen=True)
class Button:
    label: str
    action: str


@dataclass(frozen=True)
class Attachment:
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    content: bytes
    is_voice: bool = False
    is_picture: bool = False


@dataclass(frozen=True)
class Reply:
    spans: tuple[Span, ...] = ()
    buttons: tuple[tuple[Button, ...], ...] = ()
    attachment: Attachment | None = None
    expects_text: bool = False
    # The LaTeX of those in its text that need a picture too. The outbox sends that as a message of its own.
    formulas: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Outgoing:
    """A reply on its way out. With `edits`, it replaces that platform message."""

    chat: str
    reply: Reply
    edits: str = ""
    token: Token | None = None
    thread: Thread | None = None
    deletes: str = ""  # A message to take down first, where the platform allows.
    # Sent in its place if the chat turns out to be closed.
    fallback: "Outgoing | None" = None
    pop_up: str = ""  # Shown over the chat in answer to this tap, if it is short and in time.


@dataclass(frozen=True)
class MessageLimits:
    """What one message may hold on a platform."""

    text: int
    caption: int  # The text beside a file.
    file_megabytes: int
    edits_files: bool = False  # An edit of a group's message can give it a file, or take one away.


NO_LIMITS = MessageLimits(text=1_000_000, caption=1_000_000, file_megabytes=1024)


@dataclass(frozen=True)
class Delivery:
    message_id: str
    at: float


Text: TypeAlias = "str | Span | Sequence[Text]"


def bold(text: str) -> Span:
    return Span(text, Style.BOLD)


def italic(text: str) -> Span:
    return Span(text, Style.ITALIC)


def spans_of(text: Text) -> tuple[Span, ...]:
    if isinstance(text, str):
        return (Span(text),) if text else ()
    if isinstance(text, Span):
        return (text,) if text.text else ()
    return tuple(span for part in text for span in spans_of(part))


def join(separator: str, parts: Iterable[Text]) -> tuple[Span, ...]:
    """Join the parts that are not empty."""
    joined: list[Span] = []
    for spans in filter(None, map(spans_of, parts)):
        joined += (Span(separator), *spans) if joined else spans
    return tuple(joined)


def lines(*parts: Text) -> tuple[Span, ...]:
    return join("\n", parts)


def paragraphs(*parts: Text) -> tuple[Span, ...]:
    return join("\n\n", parts)


def shorten(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def _room(span: Span) -> int:
    """The most that any platform needs for a span: UTF-16 units, escapes and style marks."""
    escapes = sum(map(span.text.count, punctuation))
    return len(span.text.encode("utf-16-le", "replace")) // 2 + escapes + 6 * (span.style != Style.PLAIN)


def split(reply: Reply, limit: int) -> list[Reply]:
    """Cut a long reply between lines. Buttons and the attachment go with the last part."""
    if 2 * len(reply.text) + 6 * len(reply.spans) <= limit:
        return [reply]
    step = (limit - 6) // 2
    pieces = [
        Span(line[start : start + step], span.style)
        for span in reply.spans
        for line in span.text.splitlines(keepends=True)
        for start in range(0, len(line), step)
    ]
    parts: list[list[Span]] = [[]]
    used = 0
    for piece in pieces:
        if used + _room(piece) > limit:
            parts.append([])
            used = 0
        parts[-1].append(piece)
        used += _room(piece)
    *earlier, last = [tuple(part) for part in parts if any(span.text.strip() for span in part)] or [()]
    return [*map(Reply, earlier), replace(reply, spans=last)]
