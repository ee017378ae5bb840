"""An outage shows within two minutes, on the test's clock, and so does its end."""

import asyncio

import aiohttp
import pytest

from adapters.telegram import receiving
from bot.console import health
from bot.console.server import listening
from bot.running.serving import serve_telegram
from bot.running.wiring import in_background, open_services
from bot.wording import wording
from tests.fakes.bot_api import ApiError
from tests.fakes.people import until

DOWN = ApiError(502, "Bad Gateway")
HOOK = "https://mynah.example/telegram"


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(receiving, "_LOOK_AGAIN", 0.01)


def trouble(services):
    found = health.troubles(services).get("telegram")
    assert found is None or wording("en").has(f"trouble-{found}")
    return found


def calls(world, method):
    return sum(name == method for name, _ in world.api.calls)


async def another(world, method):
    before = calls(world, method)
    await until(lambda: calls(world, method) > before)


@pytest.mark.parametrize("kind", ["errors", "a hang"])
async def test_healthz_and_the_system_page_show_an_outage_and_its_end(world, kind):
    owner = world.on_telegram()
    await owner.say("/start " + world.announced[-1].rpartition("=")[2])
    jar = aiohttp.CookieJar(unsafe=True)
    async with (
        listening(world.services),
        aiohttp.ClientSession(world.services.console_url, cookie_jar=jar) as http,
    ):
        await http.get("/admin" + (await owner.say("/console")).rpartition("/admin")[2])

        async def shown():
            answer, page = await http.get("/healthz"), await (await http.get("/admin/system")).text()
            return (
                answer.status,
                (await answer.json())["troubles"],
                "✗ Telegram" in page,
                "does not answer" in page,
            )

        world.api.outage = outage = DOWN if kind == "errors" else asyncio.Event()
        await another(world, "getUpdates")
        world.clock.time += 30
        assert await shown() == (200, {}, False, False)
        world.clock.time += 70
        assert await shown() == (503, {"telegram": "unreachable"}, True, True)
        world.api.outage = None
        if kind == "a hang":
            outage.set()
        await until(lambda: not trouble(world.services))
        assert await shown() == (200, {}, False, False)


@pytest.mark.logs_errors
async def test_a_rival_poller_shows_though_some_polls_succeed(world, caplog):
    for conflicts, expected in ((1, None), (2, "conflict")):
        world.clock.time += 30
        world.api.failures["getUpdates"].append(
            ApiError(409, "Conflict: terminated by other getUpdates request")
        )
        await until(lambda: caplog.text.count("Another program") == conflicts)  # noqa: B023
        assert "/learn" in await world.on_telegram().say("/help")
        assert trouble(world.services) == expected
    world.clock.time += 100
    await until(lambda: not trouble(world.services))


async def test_sends_that_keep_failing_show_while_polling_works(world):
    world.api.refusing[1, None] = DOWN
    world.api.write(1, text="/help")
    await until(lambda: calls(world, "sendMessage") > 1)
    world.clock.time += 30
    await until(lambda: trouble(world.services))
    assert trouble(world.services) == "sending-fails"
    world.api.refusing.clear()
    await world.settle()
    assert trouble(world.services) is None


async def test_a_webhook_is_watched(world):
    await world.restart(telegram_webhook_url=HOOK)
    await until(lambda: world.api.webhook)
    api, now = world.api, int(world.clock.now())
    failing = {"pending_update_count": 3, "last_error_date": now, "last_error_message": "Connection refused"}
    for status, expected in (
        (failing, "webhook-failing"),
        (failing | {"pending_update_count": 0}, None),
        ({"url": ""}, "webhook-replaced"),
        (failing | {"last_error_date": now - 86400}, None),
    ):
        api.webhook_status = status
        world.clock.time += 20
        await until(lambda: trouble(world.services) == expected)  # noqa: B023
    api.outage = DOWN
    world.clock.time += 100
    await another(world, "getWebhookInfo")
    assert not (await health.checks(world.services))["telegram"]
    api.outage = None
    await until(lambda: not trouble(world.services))


@pytest.mark.postgres
async def test_a_poller_that_stands_by_is_well_until_it_cannot_reach_telegram(world):
    await world.on_telegram().say("/help")
    with open_services(world.services.settings, world.clock) as second:
        async with in_background(serve_telegram(second, print)):
            await until(lambda: "telegram" in second.platforms)
            world.clock.time += 600
            await until(lambda: not trouble(second))
            assert world.api.refused[409] == 0
            world.api.outage = DOWN
            world.clock.time += 100
            await another(world, "getMe")
            assert trouble(second) == "unreachable"
            world.api.outage = None
            await until(lambda: not trouble(second))
