"""The real discord.py over real sockets: shards, a worker, the doctor, outages and unreadable events."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import discord
import pytest

from adapters.discord.events import PERMISSIONS
from adapters.discord.gateway import Gateway
from bot.console import health
from bot.running import doctor
from bot.running.serving import serve_discord, work_for_discord
from bot.running.wiring import in_background
from bot.settings import Settings
from bot.wording import wording
from core.chat import Incoming, Kind
from core.groups.store import Server, servers
from core.queues import inbox
from tests.fakes.discord_api import TOKEN, DiscordApi
from tests.fakes.people import until


@pytest.fixture
async def api(world, monkeypatch):
    async def at_once(*_, **__):
        """The library waits five seconds between shards."""

    monkeypatch.setattr(Gateway, "before_identify_hook", at_once)
    world.services.settings.discord_bot_token = TOKEN
    async with DiscordApi(world.clock).running(monkeypatch) as running:
        yield running


def trouble(world):
    found = health.troubles(world.services).get("discord")
    assert found is None or wording("en").has(f"trouble-{found}")
    return found


@asynccontextmanager
async def connected(world, **settings):
    for name, value in settings.items():
        setattr(world.services.settings, name, value)
    async with in_background(serve_discord(world.services, world.announced.append)):
        await until(lambda: "discord" in world.services.platforms)
        client = world.services.platforms["discord"].client
        client._connection.guild_ready_timeout = 0.01
        await until(lambda: trouble(world) is None)
        yield client


@pytest.mark.parametrize(
    ("count", "own", "identified"),
    [
        ("0", "", [None]),
        ("1", "", [[0, 1]]),
        ("3", "", [[0, 3], [1, 3], [2, 3]]),
        ("4", "0", [[0, 4]]),
        ("4", "2, 3", [[2, 4], [3, 4]]),
        ("4", "1,3,1", [[1, 4], [3, 4]]),
    ],
)
async def test_a_process_opens_its_own_shards_and_answers_on_each(
    world, api, monkeypatch, count, own, identified
):
    monkeypatch.setenv("MYNAH_DISCORD_SHARDS", count)
    monkeypatch.setenv("MYNAH_DISCORD_SHARD_IDS", own)
    read = Settings(_env_file=None).model_dump(include={"discord_shards", "discord_shard_ids"})
    async with connected(world, **read) as client:
        await client.wait_until_ready()
        assert api.identified == identified
        for shard in api.shards:
            person = 10 + shard
            await api.dispatch("MESSAGE_CREATE", api.message(person, "/help"), shard)
            await until(partial(api.texts, person))
            assert "/learn" in api.texts(person)[0]


async def test_a_member_of_a_server_on_another_process_may_start_in_a_dm(world, api):
    guild = 1 << 22  # On shard 1.
    await world.db.run(servers.put, Server(f"discord:#{guild}"))
    api.members.add((guild, 5))
    async with connected(world, access="invite", discord_shards=2, discord_shard_ids="0"):
        await api.write(5, "/start")
        await api.write(6, "/start")
        await until(lambda: api.texts(5) and api.texts(6))
    assert "time zone" in "".join(api.texts(5)) and "private" in api.texts(6)[0]


async def test_dms_are_read_back_when_one_shard_starts_afresh(world, api):
    async with connected(world, discord_shards=2) as client:
        await client.wait_until_ready()
        await api.write(5, "/help")
        await until(lambda: api.texts(5))
        api.history.append(api.message(5, "/add ship it | 发布"))
        await api.shards[0].send_json({"op": 9, "d": False})
        await until(lambda: len(api.texts(5)) == 2)
    assert "Added: ship it" in api.texts(5)[1]
    assert api.identified == [[0, 2], [1, 2], [0, 2]]


async def test_a_worker_answers_and_sends_files_with_no_gateway(world, api):
    asked = [
        Incoming(f"discord:{number}", Kind.TEXT, "discord:5", "discord:5", world.clock.now(), text)
        for number, text in enumerate(["/add ship it | 发布", "/export csv"])
    ]
    await world.db.run(inbox.store, asked)
    async with in_background(work_for_discord(world.services, print)):
        await until(lambda: any(file for _, _, file in api.posts))
    assert "Added" in api.texts(5)[0] and "发布".encode() in api.posts[-1][2]
    assert api.posts[0][1]["allowed_mentions"]["parse"] == [] and api.identified == []


async def test_the_doctor_names_each_fault_of_the_application(world, api):
    enough = discord.Permissions(**dict.fromkeys(PERMISSIONS, True)).value
    api.guilds = [{"id": "7", "name": "School", "permissions": str(enough)}]
    assert (await doctor._found("discord", world.services)).state == doctor.OK

    world.services.settings.discord_message_content = True
    api.guilds[0]["permissions"] = str(enough & ~discord.Permissions.create_public_threads.flag)
    _, state, told = await doctor._found("discord", world.services)
    assert state == doctor.PROBLEM and "Message Content Intent" in told
    assert "School withholds create_public_threads" in told and "client_id=1" in told

    world.services.settings.discord_bot_token = "wrong"
    assert "reset it" in (await doctor._found("discord", world.services)).detail


@pytest.mark.parametrize("shards", [0, 2])
async def test_no_event_drops_the_gateway(world, api, shards):
    async with connected(world, discord_shards=shards):
        socket = api.shards[0]
        await api.dispatch("MESSAGE_UPDATE", {"id": "9", "channel_id": "5", "embeds": []})
        await api.dispatch("INTERACTION_CREATE", {"id": "9"})
        message = api.message(5, "/add half \ud83d | 半")
        message["author"]["username"] = "\udc00"
        await api.dispatch("MESSAGE_CREATE", message)
        await until(lambda: api.texts(5))
        assert api.shards[0] is socket and "half \ufffd" in api.texts(5)[0]


@pytest.mark.parametrize("shards", [0, 2])
async def test_health_follows_a_gateway_that_closes_and_comes_back(world, api, shards):
    async with connected(world, discord_shards=shards) as client:
        api.answers.clear()
        await asyncio.gather(client.wait_for("disconnect"), api.shards[max(api.shards)].close(code=4000))
        assert trouble(world) is None  # Discord asks for a reconnection several times a day.
        world.clock.time += 30
        assert trouble(world) == "gateway-down" and not (await health.checks(world.services))["discord"]
        api.answers.set()
        await until(lambda: trouble(world) is None)
        assert (await health.checks(world.services))["discord"]


async def test_health_shows_a_gateway_that_goes_silent(world, api):
    async with connected(world) as client:
        # Its minute, the half-minute that closing may take, and the half-minute below make two.
        assert client._connection.heartbeat_timeout == 60
        client.ws._max_heartbeat_timeout = 0.3
        api.answers.clear()
        await api.shards[0].send_json({"op": 11})  # Ends the wait that began under the longer limit.
        await client.wait_for("disconnect")
        world.clock.time += 30
        assert trouble(world) == "gateway-down"
