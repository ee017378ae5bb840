import asyncio

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.discord import render
from adapters.discord.platform import invite_url
from bot.registry import COMMANDS
from bot.serve import serve_all
from core.chat import Reply, Span, Style, split
from core.errors import SetupError
from core.queues import inbox
from tests.fakes.discord_people import as_displayed

FIRST = "We're on track to finish by Friday."


async def test_every_command_is_a_localised_slash_command(server):
    ann = server.person()
    assert set(ann.member.available_commands(server.channel)) == COMMANDS.keys() - {"group"}
    [synced] = [request.json for request in server.env.http_requests if request.method == "PUT"]
    assert all(command["description_localizations"]["zh-CN"] for command in synced)
    await ann.onboard()
    assert [choice["name"] for choice in await ann.user.autocomplete("learn", "theme", "ris")] == ["risk"]


async def test_an_interaction_is_acknowledged_before_the_database_is_touched(world, server, monkeypatch):
    ann, acknowledged, store = server.person(), [], inbox.store

    def watched(tx, events):
        acknowledged.append(sum(request.path.endswith("/callback") for request in server.env.http_requests))
        store(tx, events)

    monkeypatch.setattr(inbox, "store", watched)
    await ann.say("/start")
    await ann.tap("Beijing")
    await ann.in_group.say("/export")
    assert acknowledged == [1, 2, 3]


async def test_buttons_survive_and_missed_dms_are_caught_up(world, server):
    ann = server.person()
    await ann.onboard()
    await world.restart()
    assert "1/5" in await ann.tap("Quiz me")
    await world.stop()
    subscribers, server.env.backend.subscribers = server.env.backend.subscribers, []
    world.clock.time += 4
    await ann.user.send_dm(FIRST)
    server.env.backend.subscribers = subscribers
    world.clock.time += 900
    for _ in range(2):
        await world.restart()
        await world.settle()
    [review] = await ann.reviews()
    assert review.latency == pytest.approx(4, abs=0.1) and "Right!" in ann.last.text


async def test_a_resend_carries_the_same_nonce(world, server):
    ann = server.person()
    server.env.inject_error("POST", "/channels/*/messages", status=500)
    await ann.say("hello")
    first, second = (r.json["nonce"] for r in server.env.http_requests if r.path.endswith("/messages"))
    assert first == second


async def test_closed_dms_stop_pushes_and_are_reported_once(world, server):
    ann = server.person()
    await ann.onboard()
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=None)
    before = len(server.env.http_requests)
    for at in ("20:30", "08:00", "20:30"):
        await world.wait_until(at)
    assert len(server.env.http_requests) == before + 1
    assert "can't message you" in await ann.in_group.say("/stats")
    assert "can't message you" not in await ann.in_group.say("/stats")


async def test_a_private_reply_with_a_dead_token_goes_by_dm(world, server):
    ann = server.person()
    await server.disconnect()
    await ann.in_group._write("/stats")
    world.clock.time += 16 * 60
    await world.restart()
    await world.settle()
    assert "Your progress" in ann.last.text and server.in_channel() == []


async def test_other_bots_are_ignored(world, server):
    await server.env.create_user("Other", bot=True).send_dm("/start")
    assert await world.db.run(inbox.entries.count) == 0


@pytest.mark.logs_errors
async def test_one_platform_failing_leaves_the_other(world, caplog):
    async def broken(services, announce):
        raise SetupError("bad token")

    async def working(services, announce):
        await asyncio.Event().wait()

    running = asyncio.create_task(serve_all(world.services, print, [broken, working]))
    await asyncio.sleep(0.05)
    assert not running.done() and "bad token" in caplog.text
    running.cancel()


def test_the_invitation_asks_for_little():
    asked = discord.Permissions(int(invite_url(1).partition("permissions=")[2].partition("&")[0]))
    assert asked.send_messages and not (asked & discord.Permissions.elevated()).value


@given(st.text("ab *_~`|<>@#\\[]-1.\n", max_size=3000), st.sampled_from(list(Style)))
def test_any_text_is_shown_as_written_and_fits(text, style):
    reply = Reply((Span(text, style),))
    assert as_displayed(render.content(reply)) == text
    assert all(len(render.content(part)) <= 2000 for part in split(reply, 2000))
