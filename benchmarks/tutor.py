"""Mynah's own share of a turn with three tools.

Usage: python -m benchmarks.tutor

The model is a loopback server that answers at once, so all the time to the reply counts as Mynah's.
"""

import asyncio
import time

from benchmarks.harness import running, spread
from tests.fakes.model_server import ModelServer, calls, says

TURNS = 300


async def main() -> None:
    async with ModelServer() as llm, running("bot", "run", MYNAH_LLM_ALLOWED_HOSTS=llm.host) as chats:
        await chats.say(1, "/learn")
        await chats.say(1, f"/model {llm.url} scripted key", "Connected")
        waits = []
        for number in range(TURNS + 20):
            reads = calls(("mistakes", {}), ("search_cards", {"query": "risk"}))
            llm.will(reads, calls(("save_note", {"text": f"note {number}"})), says("Finished."))
            started = time.perf_counter()
            await chats.say(
                1, f"Look at my weak cards on risk, and jot something down ({number})", "Finished."
            )
            waits.append(time.perf_counter() - started)
        print(f"Message to reply, three tools and three model calls: {spread(waits[20:])}")


if __name__ == "__main__":
    asyncio.run(main())
