"""Both platforms also report a link preview, a pin or a reaction as a change to a message."""

import hashlib
from dataclasses import replace

from core.chat import Incoming, Kind, platform_of

# Within the time for which the inbox remembers ids, so that an old edit is never applied again.
_RECENT_SECONDS = 2 * 86400


def as_edit(event: Incoming, original: str, edited_at: float, now: float) -> Incoming | None:
    """Every report of one edit gets the same id. Discord rounds its time differently from one to the next."""
    if not event.text or now - edited_at > _RECENT_SECONDS:
        return None
    edit = f"{original}:{int(edited_at)}:{event.text}".encode(errors="replace")
    return replace(
        event,
        id=f"{platform_of(event.chat)}:edit:{hashlib.sha256(edit).hexdigest()[:32]}",
        kind=Kind.EDIT,
        sent_at=edited_at,
        file=None,
        album="",
        others=(),
    )
