"""On PostgreSQL, a process holds a lane while it handles that sender's events, which keeps them in order.

The locks belong to the connection, so a process that dies frees them at once.
"""

from collections.abc import Sequence

from core.db.engine import Tx
from core.db.postgres import lock_key

# OFFSET keeps the subquery whole, so that no more locks are tried than the limit needs.
_TAKE = """
SELECT lane FROM (
    SELECT lane FROM inbox
    WHERE state = 'waiting' AND platform = %s AND NOT is_job AND lane <> ALL(%s::text[])
    GROUP BY lane ORDER BY min(id) OFFSET 0
) AS oldest_first WHERE pg_try_advisory_lock(%s::int, hashtext(lane)) LIMIT %s
"""
_RELEASE = "SELECT count(pg_advisory_unlock(%s::int, hashtext(lane))) FROM unnest(%s::text[]) AS lane"
_SPACE = lock_key("lanes") >> 1


def exchange(tx: Tx, platform: str, resting: Sequence[str], most: int) -> list[str]:
    """Gives up the lanes that were taken last, and takes those that have waited longest."""
    with tx.on_the_driver(_TAKE) as cursor:
        if before := tx.connection.info.pop(("lanes", platform), None):
            cursor.execute(_RELEASE, (_SPACE, before))
        taken = [lane for (lane,) in cursor.execute(_TAKE, (platform, list(resting), _SPACE, most))]
    tx.connection.info["lanes", platform] = taken
    return taken
