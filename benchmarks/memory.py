"""Recall among 10,000 memories of one learner, with real embeddings and with keywords alone.

Usage: python -m benchmarks.memory DATA_FOLDER

The 100 memories that are asked for, and their paraphrases, are model-written and model-labelled. The
other 9,900 are Tatoeba sentences, half English and half Chinese, drawn with a fixed seed.
"""

import asyncio
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from bot.running.wiring import open_services
from bot.settings import Settings
from core.learners import store
from core.memory.store import Evidence, Memory, Sort, keep

SIZE = 10_000


async def main(data: Path) -> None:
    pairs = [
        line.split("|")
        for line in Path(__file__).with_name("memory_queries.txt").read_text().splitlines()[1:]
    ]
    rows = [
        line.split("\t") for line in (data / "decks/tatoeba-cmn-eng.tsv").read_text("utf-8-sig").splitlines()
    ]
    chance = random.Random(7)
    others = [
        row[n % 2]
        for n, row in enumerate(chance.sample([r for r in rows if len(r[0]) > 25], SIZE - len(pairs)))
    ]
    with tempfile.TemporaryDirectory() as folder, open_services(Settings(data_dir=folder)) as services:
        db, recollection = services.db, services.recollection
        assert recollection.encoder.load()
        learner = await db.run(store.register, "telegram:1", "", "en")

        def seed(tx):
            for text in [*others, *(memory for memory, _ in pairs)]:
                at = tx.now - chance.uniform(0, 120 * 86400)
                keep(tx, Memory(0, learner.id, Sort.EPISODE, text, at, (Evidence(learner.day(at), ""),)))

        await db.run(seed)
        while await recollection.catch_up(learner.id, 500):
            pass
        started = time.perf_counter()
        await db.run(recollection.index, learner.id)
        print(f"Building the index after a change: {(time.perf_counter() - started) * 1000:.0f} ms")
        ways = {
            "Keywords alone": lambda index, query: index.search(query, 5, time.time(), None),
            "With embeddings": lambda index, query: recollection.search(index, query, time.time()),
        }
        for name, search in ways.items():
            hits, seconds = 0, []
            for memory, query in pairs:
                started = time.perf_counter()
                recalled = await asyncio.to_thread(
                    search, await db.run(recollection.index, learner.id), query
                )
                seconds.append(time.perf_counter() - started)
                hits += memory in [found.text for found in recalled.found]
            print(
                f"{name}: {hits} of {len(pairs)} in the top five, p95 "
                f"{quantiles(seconds, n=20)[-1] * 1000:.1f} ms"
            )


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
