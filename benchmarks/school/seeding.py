"""One learner's simulated month on the starter cards, copied to a whole school."""

import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.intervals import Pupil, live_a_day
from bot.running.wiring import open_services
from bot.settings import Settings
from core.cards import starter
from core.learners import preferences, store
from core.learners.store import learners
from tests.fakes.people import FakeClock

LEARNERS = 23_000
_COPIED = {
    "learners": "id",
    **dict.fromkeys(("identities", "subscriptions", "progress", "reviews", "days", "schedule"), "learner_id"),
}


def mid_morning_zone() -> str:
    """So that no job but the one being measured falls due."""
    return f"UTC{(8 - datetime.now(UTC).hour + 12) % 24 - 12:+03}:00"


async def seed(folder: Path, count: int) -> None:
    clock, pupil = FakeClock(), Pupil(1)
    clock.time = time.time() - 30 * 86400
    with open_services(Settings(data_dir=folder), clock) as services:
        db = services.db
        learner = await db.run(
            preferences.set_zone, await db.run(store.register, "telegram:1", "", "en"), mid_morning_zone()
        )
        await db.run(starter.choose, learner.id)
        for day in range(30):
            await db.run(live_a_day, learner, pupil, day)
            clock.time += 86400
        await db.run(
            preferences.choose,
            await db.run(learners.change, learner, seen_day=learner.day(clock.time)),
            morning=None,
        )
    with closing(sqlite3.connect(folder / "mynah.db")) as database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-1000000")
        for table, key in _COPIED.items():
            own = {key: "n", "address": "'telegram:' || n", "home": "'telegram:' || n"} | (
                {"id": "printf('%06d', n) || id"} if table == "reviews" else {}
            )
            columns = [
                own.get(name, f'"{name}"') for _, name, *_ in database.execute(f"PRAGMA table_info({table})")
            ]
            database.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}")
            numbers = (
                "WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < "
                f"{count})"
            )
            database.execute(
                f"{numbers} INSERT INTO {table} SELECT {', '.join(columns)} FROM numbers CROSS JOIN "
                f"one_{table}"
            )
        database.commit()
        print(
            f"Seeded {count} learners with "
            f"{database.execute('SELECT count(*) FROM reviews').fetchone()[0]:,} reviews"
        )
