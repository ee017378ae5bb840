"""The shape that the workers share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

log = logging.getLogger(__name__)

# Another process may have written, and cannot wake this one.
LOOK_AGAIN = 1.0


async def work_forever(step: Callable[[], Awaitable[float]], wake: asyncio.Event) -> None:
    """`step` returns how long it may sleep unless woken. No failure ends the loop."""
    while True:
        wake.clear()
        try:
            rest = await step()
        except Exception:
            log.exception("A worker's step failed, and will be tried again")
            await asyncio.sleep(LOOK_AGAIN)
            continue
        if rest > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(rest, LOOK_AGAIN)):
                    await wake.wait()
