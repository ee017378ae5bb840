"""What has become of a live round's message, and of its recording."""

from core.db.engine import Tx
from core.groups.store import Group, Round
from core.queues import outbox


def message_of(tx: Tx, group: Group, round_: Round) -> str:
    """The one to edit. If it was deleted, the last edit became a new message."""
    sent = outbox.messages.get(tx, round_.outbox_id)
    if sent and sent.chat != group.chat:  # The group has moved, and ids are each chat's own.
        return ""
    return sent.message_id if sent and sent.message_id else round_.message_id


def note_apart(tx: Tx, group: Group, round_: Round) -> str:
    """The last question's recording, if it had to be a message of its own."""
    is_apart = round_.sound_outbox_id != round_.outbox_id
    return outbox.place_of(tx, round_.sound_outbox_id, group.chat) if is_apart else ""


def sound_was_refused(tx: Tx, round_: Round) -> bool:
    sent = outbox.messages.get(tx, round_.sound_outbox_id)
    return sent is not None and sent.state == outbox.State.DROPPED


def _arrival_of(tx: Tx, round_: Round, sent: outbox.Message | None) -> float:
    if sent is None or sent.state == outbox.State.DROPPED:
        return 0
    if sent.state == outbox.State.OPEN:
        return tx.now
    # A post is dated by the platform's clock, and only an edit by ours.
    is_an_edit = sent.message_id == round_.message_id
    return (sent.sent_at if is_an_edit else sent.tried_at) or tx.now


def delivered_at(tx: Tx, round_: Round) -> float:
    """When the whole of the open question had arrived. While it is on its way, now."""
    parts = (outbox.messages.get(tx, number) for number in (round_.outbox_id, round_.sound_outbox_id))
    return max(_arrival_of(tx, round_, sent) for sent in parts)
