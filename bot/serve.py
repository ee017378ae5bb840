"""`mynah run`: serve every configured platform until told to stop."""

import asyncio
import gc
import signal
from collections.abc import Callable
from contextlib import suppress

from filelock import FileLock, Timeout

from bot.app import in_background, serving, ticking
from bot.commands.account import listed_commands
from bot.services import Services
from bot.wording import LANGUAGES, wording
from core.errors import SetupError
from core.grading import lexicon
from core.learners import codes

Announce = Callable[[str], None]


def command_menu(language: str) -> list[tuple[str, str]]:
    return [(name, wording(language)(f"command-{name}")) for name in listed_commands()]


async def serve_telegram(services: Services, announce: Announce) -> None:
    from adapters.telegram.platform import Telegram

    settings = services.settings
    telegram = Telegram(
        services.db,
        settings.telegram_bot_token or "",
        settings.telegram_api_url.rstrip("/"),
        limited=settings.telegram_limits,
    )
    try:
        await telegram.connect()
        services.links[telegram.name] = telegram.link
        announce("Mynah is running on Telegram.")
        if code := await services.db.run(codes.owner_code):
            announce(f"Open this link to become the owner: {telegram.link(code)}")
        menus = {language: command_menu(language) for language in LANGUAGES}
        async with serving(services, telegram), in_background(telegram.publish_commands(menus)):
            await telegram.listen()
    finally:
        await telegram.close()


async def _warm_up() -> None:
    await asyncio.to_thread(lexicon.warm_up)
    gc.freeze()  # What is loaded by now stays for good; a collection need not walk it.


async def serve(services: Services, announce: Announce) -> None:
    folder = services.settings.data_dir.expanduser()
    lock = FileLock(folder / "run.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Mynah is already running on {folder}: stop it, or set another MYNAH_DATA_DIR."
        ) from None
    try:
        async with ticking(services), in_background(_warm_up()):
            running = asyncio.ensure_future(serve_telegram(services, announce))
            for stop in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # Windows
                    asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
            with suppress(asyncio.CancelledError):
                await running
    finally:
        lock.release()
