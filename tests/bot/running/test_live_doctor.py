"""`mynah doctor --live`, against the stand-ins."""

import asyncio
import json

import pytest

from bot.running import live_doctor
from core.learners.model import Identity
from core.learners.store import identities
from tests.fakes import discord_api
from tests.fakes.bot_api import TOKEN
from tests.fakes.model_server import calls, fails, says
from tests.fakes.speech import SpeechServices, spoken

FIRST = "We're on track to finish by Friday."
SENT = ("message", "button", "file", "voice note")


@pytest.fixture
async def owner(world):
    world.services.settings.piper_voices = "none"
    world.settings["piper_voices"] = "none"
    person = world.on_telegram()
    await person.say("/start " + world.announced[-1].rpartition("=")[2])
    return person


async def findings(world, **settings):
    found = await live_doctor.examine(world.services.settings.model_copy(update=settings))
    return {name: (state, detail) for name, state, detail in found}


def states(found, platform):
    return [found[f"{platform} {what}"][0] for what in SENT]


async def test_the_command_proves_each_service_and_leaves_the_updates(mynah, world, llm, owner):
    llm.will(calls(("count_due_cards", {}), reasoning_content="hm"), says("17 cards."))
    await world.stop()
    world.api.write(owner.id, text="/stats")
    world.api.calls.clear()
    printed = await mynah(
        *("doctor", "--live", "--json"),
        TELEGRAM_BOT_TOKEN=TOKEN,
        MYNAH_TELEGRAM_API_URL=world.api.url,
        MYNAH_DATABASE_URL=world.settings["database_url"] or "",
        MYNAH_LLM_BASE_URL=llm.url,
        MYNAH_LLM_MODEL="house",
        MYNAH_PIPER_VOICES="none",
    )
    found = {finding["name"]: (finding["state"], finding["detail"]) for finding in json.loads(printed)}
    assert states(found, "telegram") == ["ok"] * 4 and found["tool call"][0] == "ok"
    assert found["discord"][0] == found["spoken card"][0] == "note"
    assert llm.results == ['{"due": 17}'] and llm.requests[-1]["messages"][2]["reasoning_content"] == "hm"
    _, button, file, note = owner.seen()[-4:]
    assert button.buttons and file.file == b"A test file." and "voice" in note.source
    used = {method for method, _ in world.api.calls}
    assert used == {"getMe", "getWebhookInfo", "sendMessage", "sendDocument", "sendVoice"}
    await world.start()
    told = await owner.tap("Tap me")
    assert "Your tap reached me" in told and any("Your progress" in seen.text for seen in owner.seen())


async def test_a_card_is_spoken_afresh_heard_and_sent_beside_a_running_bot(world, owner, monkeypatch):
    note = spoken(FIRST)
    monkeypatch.setattr("tests.fakes.speech.encoded", lambda *_: note)
    async with SpeechServices().running() as far:
        monkeypatch.setattr("edge_tts.communicate.WSS_URL", f"ws://{far.address}/edge?t=0")
        online = {"edge_tts": True, "stt_base_url": f"http://{far.address}/v1"}
        far.transcript = FIRST
        found = await findings(world, **online)
        assert found["spoken card"][0] == found["heard card"][0] == "ok" and owner.last.text == FIRST
        far.transcript = "Bananas"
        assert (await findings(world, **online))["heard card"][0] == "problem"
        far.status = 403
        found = await findings(world, **online)
    assert found["spoken card"][0] == "problem" and "MYNAH_EDGE_TTS" in found["spoken card"][1]
    assert states(found, "telegram") == ["ok"] * 4 and "test tone" in owner.last.text
    assert world.api.refused[409] == 0 and "Your tap reached me" in await owner.tap("Tap me")


async def test_discord_gets_all_four_each_time_with_no_gateway(world, owner, monkeypatch):
    async with discord_api.DiscordApi(world.clock).running(monkeypatch) as api:
        assert "/link" in (await findings(world, discord_bot_token=discord_api.TOKEN))["discord"][1]
        await world.db.run(identities.add, Identity("discord:5", (await owner.learner()).id))
        for _ in range(2):
            assert states(await findings(world, discord_bot_token=discord_api.TOKEN), "discord") == ["ok"] * 4
        assert len(api.posts) == 8 and api.posts[1][1]["components"] and api.posts[3][2].startswith(b"OggS")
        assert api.identified == [] and "PUT /applications/1/commands" not in api.calls
        api.refusal = (403, {"code": 50007, "message": "Cannot send messages to this user"})
        found = await findings(world, discord_bot_token=discord_api.TOKEN)
        assert "Cannot send messages to this user" in found["discord message"][1]
        assert "reset it" in (await findings(world, discord_bot_token="wrong"))["discord"][1]


async def test_no_owner_and_no_model_are_explained(world):
    found = await findings(world, piper_voices="none")
    assert found["telegram"][0] == "problem" and "no owner" in found["telegram"][1]
    assert found["tool call"][0] == "note" and "MYNAH_LLM_BASE_URL" in found["tool call"][1]
    assert not world.api.chats


@pytest.mark.parametrize(
    ("script", "state", "told"),
    [
        ([calls(("count_due_cards", {})), says("17.")], "ok", "called the tool"),
        ([says("Many.")], "problem", "without calling the tool"),
        ([fails(401)], "problem", "bad-key"),
    ],
)
async def test_the_owners_own_model_is_tried(world, llm, owner, script, state, told):
    await llm.connect(owner)
    llm.will(*script)
    found = (await findings(world))["tool call"]
    assert found[0] == state and told in found[1]


async def test_a_service_that_hangs_is_given_up(world, owner, monkeypatch):
    monkeypatch.setattr(live_doctor, "SECONDS", 0.2)
    world.api.outage = asyncio.Event()
    state, told = (await findings(world))["telegram"]
    assert state == "problem" and "no answer in time" in told and TOKEN not in told
