import asyncio

import discord
import pytest
import simcord
from hypothesis import given
from hypothesis import strategies as st
from simcord.backend.serializers import message_payload

from adapters.discord import render
from adapters.discord.platform import invite_url
from bot.features import CATALOGUE
from bot.routing.declarations import Action
from bot.running.serving import serve_all
from core.chat import Reply, Span, Style, split
from core.errors import SetupError
from core.queues import inbox
from core.review.rules import standing
from tests.bot.features.groups.test_groups import joined, open_group, public
from tests.fakes.discord_people import as_displayed

FIRST = "We're on track to finish by Friday."


async def test_every_command_is_a_localised_slash_command(server):
    ann = server.person()
    assert set(ann.member.available_commands(server.channel)) == CATALOGUE.commands.keys() - {"group"}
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


def interaction_requests(server):
    asked = (request for request in server.env.http_requests if request.path.startswith("/webhooks/"))
    return [
        (request.method, request.path.endswith("@original")) for request in asked if request.method != "GET"
    ]


async def test_the_first_reply_edits_the_original_response_and_later_ones_follow_up(world, server):
    ann = server.person()
    await ann.say("/add ship it | 发布")
    await server.disconnect()
    await ann.in_group._write("/add " + " ".join(["long"] * 20) + " | 长")
    await world.restart()  # Nothing that this relies on is held in memory.
    await world.settle()
    assert interaction_requests(server) == [("PATCH", True)] * 2
    assert "Added" in ann.in_group.last.text and ann.in_group.last.buttons and public(server) == ""
    assert discord.MessageFlags._from_value(ann.in_group.last.source.flags).suppress_embeds
    await ann.in_group.say("/export csv")
    assert "发布".encode() in ann.in_group.last.file and interaction_requests(server)[2:] == [("PATCH", True)]


async def test_a_second_reply_does_not_overwrite_the_first(world, server, monkeypatch):
    def twice(turn):
        turn.say("one")
        turn.say("two")

    ann = server.person()
    monkeypatch.setitem(CATALOGUE.commands, "stats", Action(twice))
    assert await ann.in_group.say("/stats") == "one\n\ntwo"
    assert interaction_requests(server) == [("PATCH", True), ("POST", False)]


async def change(person, message, **fields):
    async def edit():
        person.world.clock.time += 2
        person.env.backend.edit_message(message.channel.id, message.id, fields)
        await person.env.settle()

    return await person._act(edit())


async def test_an_edited_answer_is_marked_again_untimed_or_told_why_not(world, server):
    ann = server.person()
    await ann.onboard()
    await ann.tap("Quiz me")
    world.clock.time += 3
    answer = await ann.user.send_dm("banana")
    await world.settle()

    async def update_without_an_edit():
        backend = server.env.backend
        backend.emit(
            "MESSAGE_UPDATE",
            dict(message_payload(backend, backend.get_message(answer.channel.id, answer.id))),
        )
        await server.env.settle()

    assert await ann._act(update_without_an_edit()) == ""
    assert "Marked again" in await change(ann, answer, content=FIRST)
    assert await ann._act(update_without_an_edit()) == ""
    [review] = standing(await ann.reviews())
    assert (review.verdict, review.thinking) == ("correct", None)
    await world.restart()  # An edit must leave the place from which DMs are read back as it was.
    await ann.answer_rightly()
    assert "only your latest typed answer" in await change(ann, answer, content="banana")


async def test_in_a_channel_only_edits_addressed_to_the_bot_count(world, server):
    await world.restart(discord_message_content=True)
    ann = server.person()
    message = await ann.member.send(server.channel, "hello")
    assert await change(ann, message, content="hello all") == ""
    assert "saw your edit" in await change(ann, message, content=f"<@{server.env.backend.bot_user.id}> hello")


async def test_every_file_of_a_message_is_read(world, server):
    ann = server.person()
    await ann.onboard()
    decks = [("one.csv", "risk one,风险".encode()), ("two.csv", "plan two,计划".encode())]
    files = server.env.backend.store_attachments(ann.user.dm_channel.id, decks)
    assert (await ann._act(ann.user.send_dm(attachments=files))).count("1 row, 1 added") == 2


async def test_a_reply_to_a_prompt_answers_it(world, server):
    await open_group(server)
    [member] = await joined(server, 1)
    await member.tap("Start the round")
    prompt = simcord.results.to_discord_message(server.env, server.in_channel()[-1].source)
    reply = await member.member.send(server.channel.threads[0], FIRST, reply_to=prompt)
    await world.settle()
    assert "Right!" in server.seen(member.user.dm_channel)[-1].text and "✅ 1" in public(server)

    # With the mention turned off, and without the intent, Discord withholds the text.
    backend = server.env.backend
    sent = message_payload(backend, backend.get_message(reply.channel.id, reply.id))
    backend.emit("MESSAGE_CREATE", {**sent, "id": str(reply.id + 10**6), "content": "", "mentions": []})
    await server.env.settle()
    await world.settle()
    assert "leave the @ mention on" in server.seen(member.user.dm_channel)[-1].text


async def test_a_post_that_a_channel_rejects_is_reported_once(world, server):
    manager = await open_group(server)
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=400, code=200000, message="Blocked by AutoMod", times=None)
    for at in ("08:00", "21:00", "08:00"):
        await world.wait_until(at)
    [report] = server.seen(manager.user.dm_channel)
    assert "refused one of my posts" in report.text and "Blocked by AutoMod" in report.text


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
