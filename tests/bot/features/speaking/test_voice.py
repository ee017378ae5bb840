"""Real notes, a real Whisper model, and edge-tts's own client."""

import asyncio
import json
import re
import tempfile
from pathlib import Path

import numpy as np
import pytest

from adapters.language.encoder import Encoder
from adapters.speech.audio import RATE, decode
from adapters.speech.listeners import LocalListener
from bot.cli.grade import grade_lines
from core.queues.tasks import tasks
from tests.fakes.people import until
from tests.fakes.speech import SpeechServices, encoded, spoken

FIRST = "We're on track to finish by Friday."


@pytest.fixture
async def online(world, monkeypatch):
    async with SpeechServices().running() as services:
        monkeypatch.setattr("edge_tts.communicate.WSS_URL", f"ws://{services.address}/edge?token=none")
        await world.restart(edge_tts=True, piper_voices="")
        yield services


async def test_a_spoken_answer_counts_and_its_length_is_not_thinking(world, person):
    await person.onboard()
    await person.say("/quiz")
    world.clock.time += 20
    told = await person.speak(encoded([*decode(spoken(FIRST)), *np.zeros(13 * RATE)]))
    assert "I heard: We" in told and "Right!" in told and "2/5" in told
    [review] = await person.reviews()
    assert review.spoken and review.latency == 20 and review.thinking < 2
    assert "Pronunciation" in await person.say("/stats")


async def test_a_spoken_mistake_is_not_repaired():
    listener = LocalListener("openai/whisper-base")
    for card, said in [
        (FIRST, "We're on track to finish in Friday."),
        ("We fixed the bug this morning.", "We fixed bug this morning."),
        ("She works in a bank.", "She work in a bank."),
        ("He needs more time.", "He need more time."),
        ("We finished a draft last week.", "We finish a draft last week."),
        ("It depends on the client.", "It depends of the client."),
        ("I have a question.", "I have question."),
        ("I am blocked.", "I am block."),
        ("I will send the report.", "I will not send the report."),
        ("It takes two days.", "It takes three days."),
        ("Send the report.", "Send the report to my manager."),
    ]:
        assert (await graded(listener, card, spoken(said)))["verdict"] != "correct", said
        assert (await graded(listener, card, spoken(card)))["verdict"] == "correct", card


@pytest.mark.xfail(strict=True, raises=AssertionError, reason='the -ed is not heard before "the"')
async def test_an_ending_lost_before_the_is_not_repaired():
    card, said = "We finished the draft last week.", "We finish the draft last week."
    assert (await graded(LocalListener("openai/whisper-base"), card, spoken(said)))["verdict"] != "correct"


async def test_each_space_separated_word_of_the_card_has_a_score():
    card = "We're on track — the API ships in Q3, Zhangwei."
    for listener in (LocalListener("openai/whisper-base"), LocalListener("openai/whisper-base", "off")):
        result = await graded(listener, card, spoken("We're on banana, the API ships in Q3, Zhangwei."))
        scores = {word["word"]: word["score"] for word in result["words"]}
        assert list(scores) == card.split() and scores["track"] < 60 < scores["ships"] <= 100
    silent = await graded(listener, card, encoded(np.zeros(RATE)))
    assert [word["score"] for word in silent["words"]] == [0] * len(card.split())


async def graded(listener, card, note):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "note").write_bytes(note)
        line = json.dumps({"expected": card, "audio": "note"}).encode()
        [result] = [result async for result in grade_lines(line, listener, Encoder("off"), Path(folder))]
    return result


async def test_every_usual_format_is_heard():
    listener, samples = LocalListener("openai/whisper-base"), decode(spoken(FIRST))
    for kind in [("mp3", "libmp3lame"), ("ipod", "aac"), ("wav", "pcm_s16le"), ("mp4", "aac", True)]:
        result = await graded(listener, FIRST, encoded(samples, *kind))
        assert (
            result["verdict"] == "correct"
            and "Friday" in result["transcript"]
            and result["pronunciation"] > 70
        )
    assert "couldn't play" in (await graded(listener, FIRST, b"#EXTM3U\n#EXTINF:1,\nnote.mp3\n"))["error"]


async def test_silence_noise_and_bad_files_cost_nothing(world, learner):
    await learner.say("/quiz")
    assert "say it again" in await learner.speak(encoded(np.zeros(2 * RATE)))
    assert "say it again" in await learner.speak(encoded(np.random.default_rng(1).normal(0, 0.1, 2 * RATE)))
    assert "couldn't play" in await learner.speak(b"OggS and then nothing")
    assert "longer than 60" in await learner.speak(encoded(np.zeros(62 * RATE)))
    assert "longer than 60" in await learner.send(
        voice={"file_id": "x", "file_unique_id": "x", "duration": 61}
    )
    assert await learner.reviews() == []
    video = world.api.upload(encoded(decode(spoken(FIRST)), "mp4", "aac", video=True))
    assert "Right!" in await learner.send(video_note=video | {"length": 64, "duration": 3})
    assert (await learner.card(FIRST)).progress.mastery == 2
    assert await world.db.run(tasks.count) == 0 and not list(world.folder.rglob("*.ogg"))


async def test_notes_take_turns_and_text_does_not_wait(world, learner):
    other, gate, order = world.on_telegram(2), asyncio.Event(), []
    await other.onboard()
    for person in (learner, other):
        await person.say("/quiz")
    hear = world.services.listener.hear

    async def held(content, *details):
        order.append(content)
        await gate.wait()
        return await hear(content, *details)

    world.services.listener.hear = held
    silence = encoded(np.zeros(RATE))
    for person, note in [(learner, silence)] * 3 + [(other, spoken(FIRST)), (learner, b"broken")]:
        await person._record(note)
    await until(lambda: "couldn't play" in learner.last.text)
    world.api.write(learner.id, text=FIRST)
    await until(lambda: "Right!" in learner.last.text)
    gate.set()
    await world.settle()
    assert order[1] == spoken(FIRST) and "Right!" in other.last.text
    assert "moved on" in learner.last.text and len(await learner.reviews()) == 1


async def test_shadowing_scores_and_leaves_recall_alone(learner):
    assert "Now you" in await learner.say("/say")
    assert len(decode(learner.last.file)) > RATE  # Spoken by Piper.
    good = await learner.speak(spoken(FIRST))
    poor = await learner.speak(spoken("We're on truck to polish by Monday."))
    scores = [int(re.search(r"(\d+)/100", told)[1]) for told in (good, poor)]
    assert scores[0] > scores[1] and "words a minute" in good and "pauses" in good
    assert re.search("Work on:.*Friday", poor)
    assert await learner.reviews() == []


async def test_shadowing_does_not_call_a_lost_ending_clear(learner):
    await learner.say("/add We finished a draft last week. | 我们上周完成了一份草稿。")
    await learner.say("/say finished a draft")
    told = await learner.speak(spoken("We finish a draft last week."))
    assert re.search("(Work on:|may have slipped:\n).*finished", told)
    assert "no weak word" in await learner.speak(spoken("We finished a draft last week."))


async def test_a_contraction_said_in_full_is_no_slip(learner):
    await learner.say("/add We've been a customer for six years. | 我们做客户已经六年了。")
    await learner.say("/say customer for six years")
    assert "no weak word" in await learner.speak(spoken("We have been a customer for six years."))


async def test_a_sound_that_keeps_slipping_is_named_played_and_drilled(world, learner):
    await learner.say("/say on track")
    for _ in range(2):
        told = await learner.speak(spoken("We're on truck to finish by Friday."))
        assert (
            "track /træk/\n/æ/ sounded like /ʌ/." in told
            and "not truck" in told
            and "no weak word" not in told
        )
        assert 0.3 * RATE < len(decode(learner.last.file)) < 2 * RATE
    assert "/æ/ 🔴🔴 still slipping" in told
    drilled = set()
    for _ in range(3):
        assert "🎯 /æ/, in:" in await learner.say("/say")
        drilled.add(card := learner.last.text.splitlines()[0])
        told = await learner.speak(spoken(card))
    assert len(drilled) == 3 and "/æ/ 🔴🔴🟢🟢🟢 clear now" in await learner.tap("My sounds")
    assert "🎯" not in await learner.say("/say")


async def test_cards_are_spoken_once_for_each_speed(world, online, learner):
    assert "Microsoft" in await learner.say("/help")
    for _ in range(2):
        await learner.tap("Listen")
        await learner.tap("on track")
        assert learner.last.source["voice"]
    await learner.tap("Slower")
    assert (
        len(online.ssml) == 2 and "rate='-30%'" in online.ssml[1] and "on track to finish" in online.ssml[0]
    )
    assert [isinstance(f["voice"], str) for m, f in world.api.calls if m == "sendVoice"] == [
        False,
        True,
        False,
    ]


async def test_a_failing_service_gives_way_to_piper_or_to_text(world, online, learner):
    online.status = 403
    assert "in writing" in await learner.say("/say") and learner.last.file is None
    await world.restart(piper_voices="en_US-ljspeech-medium")
    await learner.say("/say")
    assert learner.last.file


async def test_private_cards_and_local_only_stay_on_the_machine(world, online, learner):
    await world.restart(stt_base_url=f"http://{online.address}/v1")
    await learner.say("/settings private on")
    await learner.say("/add project falcon | 猎鹰计划")
    assert "private" in await learner.say("/say falcon")
    assert "private" in await learner.speak(spoken("project falcon"))
    await world.restart(local_only=True)
    assert "in writing" in await learner.say("/say")
    assert not world.services.listener.is_online and online.ssml == online.uploads == []


@pytest.mark.logs_errors
async def test_an_endpoint_transcribes_without_seeing_the_answer(world, online, learner):
    await world.restart(stt_base_url=f"http://{online.address}/v1", stt_api_key="key", stt_model=None)
    await learner.say("/quiz")
    online.status = 500
    assert "isn't working" in await learner.speak(spoken(FIRST))
    online.status, online.transcript = 200, FIRST
    assert "Right!" in await learner.speak(spoken(FIRST))
    assert online.uploads[-1] == ({"model": "whisper-1", "language": "en"}, "Bearer key")


async def test_a_listening_prompt_hides_the_text_and_falls_back_to_recall(world, online, learner):
    await learner.say("/settings listening on")
    await learner.say("/quiz")
    await learner.answer_rightly()
    told = await learner.answer_rightly()
    assert "Listen, then type" in told and "behind schedule" not in told and learner.last.file
    assert "Right!" in await learner.say("We're about two days behind schedule")
    await world.restart(edge_tts=False)
    assert "Say it in English" in await learner.say("/undo")


@pytest.mark.logs_errors
async def test_a_model_that_cannot_load_is_named_in_the_log(world, learner, caplog):
    await world.restart(stt_model=str(world.folder))
    await learner.say("/quiz")
    assert "isn't working" in await learner.speak(spoken(FIRST))
    assert "MYNAH_STT_MODEL" in caplog.text and "Right!" in await learner.answer_rightly()


def test_tags_in_another_encoding_do_not_spoil_a_recording():
    title = "录音一".encode("gbk")
    chunk = b"LIST" + (18).to_bytes(4, "little") + b"INFOINAM" + (6).to_bytes(4, "little") + title
    wav = encoded(np.zeros(RATE), "wav", "pcm_s16le")
    at = wav.index(b"data")
    assert len(decode(wav[:at] + chunk + wav[at:])) == RATE
