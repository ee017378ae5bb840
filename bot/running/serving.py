"""`mynah run`: serve every configured platform until told to stop."""

import asyncio
import gc
import importlib
import logging
import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout
from sqlalchemy.exc import DatabaseError

from adapters.speech.listeners import LocalListener
from bot.running import menus
from bot.running.wiring import in_background, serving, ticking
from bot.services import Services
from bot.settings import Settings
from core.errors import SetupError
from core.language import lexicon
from core.learners import codes
from core.threads import in_thread

if TYPE_CHECKING:
    from adapters.discord.gateway import Gateway
    from adapters.telegram.platform import Telegram

log = logging.getLogger(__name__)

Announce = Callable[[str], None]
Serve = Callable[[Services, Announce], Awaitable[None]]
_RETRY_SECONDS = 15


def telegram_for(services: Services) -> "Telegram":
    from adapters.telegram import files
    from adapters.telegram.platform import Telegram

    settings = services.settings
    return Telegram(
        services.db,
        settings.telegram_bot_token or "",
        settings.telegram_api_url.rstrip("/"),
        limited=settings.telegram_limits,
        proxy=settings.proxy,
        server_folder=settings.data_dir.expanduser() / files.FOLDER,
    )


async def serve_telegram(services: Services, announce: Announce, *, listens: bool = True) -> None:
    settings = services.settings
    telegram = telegram_for(services)
    try:
        await telegram.connect()
        services.links[telegram.name] = telegram.link
        if not listens:
            async with serving(services, telegram):
                await asyncio.Event().wait()
        announce("Mynah is running on Telegram.")
        if code := await services.db.run(codes.owner_code):
            announce(f"Open this link to become the owner: {telegram.link(code)}")
        async with (
            serving(services, telegram),
            in_background(telegram.publish_commands(menus.telegram_menus())),
        ):
            if settings.telegram_webhook_url:
                services.webhooks[telegram.name] = telegram.receive
                await telegram.set_webhook(settings.telegram_webhook_url, settings.webhook_secret)
                await telegram.watch_webhook(settings.telegram_webhook_url)
            else:
                await telegram.listen()
    finally:
        services.webhooks.pop(telegram.name, None)
        await telegram.close()


def discord_gateway(services: Services) -> "Gateway":
    from adapters.discord.gateway import Gateway, ShardedGateway
    from adapters.proxy.for_aiohttp import connector

    db = services.db
    settings = services.settings
    shards: dict[str, Any] = {"shard_count": settings.discord_shards, "shard_ids": settings.own_shards}
    kind: Callable[..., Gateway] = partial(ShardedGateway, **shards) if settings.discord_shards else Gateway
    return kind(
        db,
        menus.slash_commands(db),
        menus.modal_labels(),
        message_content=settings.discord_message_content,
        connector=connector(settings.proxy),
    )


async def work_for_discord(services: Services, _announce: Announce) -> None:
    """Sending and fetching need no gateway."""
    from adapters.discord.platform import Discord, signed_in

    settings = services.settings
    async with (
        signed_in(settings.discord_bot_token or "", settings.proxy) as client,
        serving(services, Discord(client, services.db.clock)),
    ):
        await asyncio.Event().wait()


async def serve_discord(services: Services, announce: Announce) -> None:
    import discord

    from adapters.discord.platform import BAD_TOKEN, Discord, invite_url

    try:
        async with discord_gateway(services) as client:
            await client.login(services.settings.discord_bot_token or "")
            announce(
                f"Mynah is running on Discord. Add it to a server: {invite_url(client.application_id or 0)}"
            )
            if code := await services.db.run(codes.owner_code):
                announce(f"To become the owner, send the bot this in Discord: /start {code}")
            async with serving(services, Discord(client, services.db.clock)):
                await client.connect()
    except discord.LoginFailure:
        raise SetupError(BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        log.error(
            "Message Content Intent is off on the application's Bot page, so voice in threads is off too."
        )
        services.settings.discord_message_content = False
        await serve_discord(services, announce)


async def serve_all(services: Services, announce: Announce, platforms: list[Serve]) -> None:
    """A platform that fails is started again; one that is set up wrongly stops, and the rest go on."""
    faults: list[SetupError] = []

    async def keep_serving(serve_one: Serve) -> None:
        while True:
            try:
                await serve_one(services, announce)
            except SetupError as fault:
                faults.append(fault)
                if len(faults) < len(platforms):
                    log.error("%s", fault)
                return
            except DatabaseError:
                log.warning("The database is away, so a platform will be started again")
                await asyncio.sleep(1)
                continue
            except Exception as failure:
                log.error("A platform failed, and will be started again: %r", failure)
            await asyncio.sleep(_RETRY_SECONDS)

    async with asyncio.TaskGroup() as running:
        for serve_one in platforms:
            running.create_task(keep_serving(serve_one))
    raise faults[-1]


async def warm_up(services: Services) -> None:
    await asyncio.sleep(1)  # The first replies go first.
    await asyncio.to_thread(lexicon.warm_up)
    await in_thread(services.screen.can_read)
    if isinstance(services.listener, LocalListener):
        await in_thread(services.listener.look_on_disk)
    gc.freeze()  # What is loaded by now stays for good; a collection need not walk it.
    gc.set_threshold(20_000)


@contextmanager
def sole_runner(settings: Settings) -> Iterator[None]:
    folder = settings.data_dir.expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder / "run.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Mynah is already running on {folder}: stop it, or set another MYNAH_DATA_DIR."
        ) from None
    try:
        yield
    finally:
        lock.release()


async def serve(services: Services, announce: Announce) -> None:
    settings = services.settings
    tokens: dict[Serve, str | None] = {
        serve_telegram: settings.telegram_bot_token,
        serve_discord: settings.discord_bot_token,
    }
    with nullcontext() if settings.database_url else sole_runner(settings):
        async with ticking(services), in_background(warm_up(services), serve_http(services)):
            await until_stopped(serve_all(services, announce, [one for one in tokens if tokens[one]]))


async def work_as_worker(services: Services) -> None:
    tokens: dict[Serve, str | None] = {
        partial(serve_telegram, listens=False): services.settings.telegram_bot_token,
        work_for_discord: services.settings.discord_bot_token,
    }
    if not services.settings.has_platform:
        raise SetupError("A worker needs the same TELEGRAM_BOT_TOKEN or DISCORD_BOT_TOKEN as mynah run.")
    print("The worker is running.", flush=True)
    async with ticking(services), in_background(warm_up(services)):
        await until_stopped(serve_all(services, print, [one for one in tokens if tokens[one]]))


async def serve_http(services: Services) -> None:
    """The bot goes on without it, and does not wait for its imports."""
    await asyncio.sleep(0 if services.settings.telegram_webhook_url else 1.5)
    server = await asyncio.to_thread(importlib.import_module, "bot.console.server")
    try:
        async with server.listening(services):
            await asyncio.Event().wait()
    except SetupError as fault:
        log.error("%s", fault)


async def until_stopped(work: Awaitable[object]) -> None:
    running = asyncio.ensure_future(work)
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
