"""An import leaves room on the disk, and leaves no cards behind if it does not finish."""

import shutil
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from core.cards.model import Deck
from core.cards.store import cards, decks
from core.db.engine import Database, Tx, is_disk_full
from core.errors import Refusal

ABANDONED_AFTER = 3600
# On a disk that is quite full, SQLite can neither empty its log nor delete.
ROOM_TO_LEAVE = 24 * 2**20
_BATCH = 250


def check_room(tx: Tx, needed: int) -> None:
    if tx.is_postgres:  # Its disk cannot be seen from here.
        return
    unused, page_size = (
        int(tx.connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())  # SQLCipher's may be text.
        for name in ("freelist_count", "page_size")
    )
    free = shutil.disk_usage(Path(tx.connection.engine.url.database or "").parent).free
    if free + unused * page_size < ROOM_TO_LEAVE + 2 * needed:  # Once in the log, and once in the file.
        raise Refusal("disk-full")


def _remove_some(tx: Tx, deck: Deck, most: int) -> bool:
    """Returns whether there is more to remove."""
    if decks.get(tx, deck.id) != deck:  # Published after all, or already gone.
        return False
    some = sa.select(cards.c.id).where(cards.c.deck_id == deck.id).limit(most)
    if cards.remove_where(tx, cards.c.id.in_(some)):
        return True
    decks.remove(tx, deck.id)
    return False


async def _discard(db: Database, staged: Iterable[Deck]) -> None:
    """Deleting needs room too, so on a full disk it goes in ever smaller steps."""
    most = _BATCH
    for deck in staged:
        while True:
            try:
                if not await db.run(_remove_some, deck, most):
                    break
            except sa.exc.OperationalError as failure:
                if most == 1 or not is_disk_full(failure):
                    raise
                most //= 2
                with suppress(sa.exc.OperationalError):
                    await db.flush_log()


@asynccontextmanager
async def discarded_on_failure(db: Database, staged: Mapping[str, Deck]) -> AsyncIterator[None]:
    try:
        yield
    except Exception as failure:
        with suppress(sa.exc.DBAPIError):  # What cannot go now goes with the abandoned ones.
            await _discard(db, staged.values())
        if is_disk_full(failure):
            raise Refusal("disk-full") from None
        raise


async def discard_left_over(db: Database, learner_id: int, name: str) -> None:
    """What an interrupted import of the same file left behind."""
    same = (decks.c.owner_id == learner_id, decks.c.kind == "staging", decks.c.name == name)
    await _discard(db, await db.run(decks.where, *same))


async def discard_abandoned(db: Database) -> None:
    """After a crash, or a failure that left no room to clear up."""
    staged = await db.run(decks.where, decks.c.kind == "staging")
    await _discard(db, [deck for deck in staged if db.clock.now() - int(deck.version or 0) > ABANDONED_AFTER])
