"""Messages wait here, written in the same transaction as the change that they report."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

import sqlalchemy as sa
from cryptography.exceptions import InvalidTag
from pydantic import TypeAdapter

from core.chat import Delivery, Outgoing, Reply, is_group, platform_of, split
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.prepared import Prepared
from core.db.records import Records
from core.surrogates import as_json

QUEUE = "outbox"


class State(StrEnum):
    OPEN = "open"
    SENT = "sent"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Push:
    """What a push is checked against once more when its turn to be sent comes."""

    job: str
    expires_at: float


@dataclass(frozen=True)
class Message:
    id: int
    platform: str
    chat: str
    learner_id: int | None
    is_push: bool
    push: Push | None
    payload: bytes | None
    queued_at: float
    state: State = State.OPEN
    in_flight: bool = False
    failures: int = 0
    # Set when a send ended without an answer: a copy may have been visible from then on.
    maybe_sent_at: float | None = None
    tried_at: float | None = None
    sent_at: float | None = None
    message_id: str = ""


messages = Records(
    Message,
    "outbox",
    parents={"learner_id": "learners"},
    indexes=[("state", "platform", "is_push", "chat", "id"), ("learner_id",), ("queued_at",)],
    archive=LeftOut("A queue"),
)

_codec = TypeAdapter(Outgoing)
_open = (messages.c.state == State.OPEN, messages.c.platform == sa.bindparam("platform"))
_oldest = sa.func.min(messages.c.id)
_HEADS = Prepared(
    sa.select(_oldest, messages.c.chat, messages.c.is_push)
    .where(*_open)
    .group_by(messages.c.is_push, messages.c.chat)
    .order_by(messages.c.is_push, _oldest)
)
_OPEN_PUSHES = sa.select(sa.func.count()).where(*_open, messages.c.is_push == sa.true())


@cache
def _taking(count: int) -> Prepared:
    chosen = messages.c.id.in_([sa.bindparam(f"id_{place}", type_=sa.Integer) for place in range(count)])
    taking = sa.update(messages.table).where(chosen).values(in_flight=True, tried_at=sa.bindparam("now"))
    return Prepared(taking.returning(*messages.c))


def _seal(tx: Tx, message: Outgoing) -> bytes:
    return tx.vault.seal(as_json(_codec, message, exclude_defaults=True))


def queue(tx: Tx, message: Outgoing, learner_id: int | None = None, push: Push | None = None) -> int:
    """Returns the id of the message, or of its last part if it had to be split."""

    def add(outgoing: Outgoing) -> int:
        row = Message(
            0,
            platform_of(message.chat),
            message.chat,
            learner_id,
            bool(push),
            push,
            _seal(tx, outgoing),
            tx.now,
        )
        return messages.add(tx, row).id

    if formulas := message.reply.formulas:
        message = replace(message, reply=replace(message.reply, formulas=()))
        add(Outgoing(message.chat, Reply(formulas=formulas), token=message.token, thread=message.thread))
    limits = tx.limits_in(message.chat)
    parts = split(message.reply, limits.caption if message.reply.attachment else limits.text)
    ids = [add(message if len(parts) == 1 else replace(message, reply=part, edits="")) for part in parts]
    tx.written_queues.add(QUEUE)
    return ids[-1]


def place_of(tx: Tx, outbox_id: int, chat: str) -> str:
    """The platform's id of a message, if it has been sent to this chat."""
    message = messages.get(tx, outbox_id)
    return message.message_id if message and message.chat == chat else ""


def unseal(tx: Tx, message: Message) -> Outgoing:
    return _codec.validate_json(tx.vault.open(message.payload or b""))


def readdress(tx: Tx, old: str, new: str) -> None:
    """What has not been sent to one chat goes to another."""
    for message in messages.where(tx, messages.c.state == State.OPEN, messages.c.chat == old):
        with suppress(InvalidTag):  # The courier drops it, and says so.
            moved = replace(unseal(tx, message), chat=new, edits="", deletes="")
            messages.set(tx, message.id, chat=new, payload=_seal(tx, moved))
    tx.written_queues.add(QUEUE)


def heads(tx: Tx, platform: str) -> list[tuple[int, str, bool]]:
    """The next reply and the next push of every chat, as (id, chat, is a push), replies first."""
    return [(number, chat, is_push) for number, chat, is_push in _HEADS.rows(tx, platform=platform)]


def open_pushes(tx: Tx, platform: str) -> int:
    return int(tx.execute(_OPEN_PUSHES, {"platform": platform}).scalar_one())


def take(tx: Tx, ids: list[int]) -> list[Message]:
    numbered = {f"id_{place}": number for place, number in enumerate(ids)}
    taken = messages.fetch(tx, _taking(len(ids)), now=tx.now, **numbered) if ids else []
    return sorted(taken, key=lambda message: (message.is_push, message.id))


def _chat_to_keep(message: Message) -> str:
    """A stranger's address goes with their message, as does that of someone who has just been forgotten."""
    return message.chat if message.learner_id or is_group(message.chat) else ""


def mark_sent(tx: Tx, message: Message, delivery: Delivery) -> None:
    messages.set(
        tx,
        message.id,
        chat=_chat_to_keep(message),
        state=State.SENT,
        in_flight=False,
        payload=None,
        sent_at=delivery.at,
        message_id=delivery.message_id,
    )


def drop(tx: Tx, message: Message) -> None:
    messages.set(
        tx, message.id, state=State.DROPPED, in_flight=False, payload=None, chat=_chat_to_keep(message)
    )


def put_back(tx: Tx, message: Message, *, maybe_sent: bool) -> None:
    if maybe_sent:
        first = message.maybe_sent_at or message.tried_at
        messages.change(tx, message, in_flight=False, maybe_sent_at=first, failures=message.failures + 1)
    else:
        messages.change(tx, message, in_flight=False)


def recover(tx: Tx, platform: str) -> None:
    """Put back what was being sent when the process last stopped."""
    cut_off = (messages.c.state == State.OPEN, messages.c.platform == platform, messages.c.in_flight)
    for message in messages.where(tx, *cut_off):
        put_back(tx, message, maybe_sent=True)
