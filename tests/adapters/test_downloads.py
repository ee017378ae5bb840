"""The hub's own library against a hub on loopback, with a cache that starts empty."""

import asyncio
import shutil

import pytest
from huggingface_hub import constants

from adapters.hub.route import reach_hub_by
from adapters.language.encoder import Encoder
from adapters.model_cache import converted_folder
from adapters.speech import listeners, speaker
from adapters.speech.models import piper_model, whisper_folder
from bot.running import doctor
from tests.fakes.hub import Hub, tiny_bert
from tests.fakes.people import until
from tests.fakes.speech import spoken

TEXT, WHISPER, VOICE = "maker/text", "maker/whisper", "en_US-twin-medium"
FIRST = "We're on track to finish by Friday."


@pytest.fixture(scope="module")
def real():
    """Fetched from the real hub's cache, before any test moves the cache away."""
    reach_hub_by(None, None)
    return {
        "whisper": whisper_folder("openai/whisper-base"),
        "voice": piper_model("en_US-ljspeech-medium"),
        "note": spoken(FIRST),
    }


@pytest.fixture
async def hub(tmp_path, monkeypatch, resolver):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "2")
    async with Hub() as running:
        running.repositories[TEXT] = tiny_bert()
        reach_hub_by(None, running.url)
        yield running
    reach_hub_by(None, None)
    speaker._piper_voice.unload()
    shutil.rmtree(tmp_path / "hub", ignore_errors=True)


@pytest.fixture
async def speech_hub(real, hub, world, learner):
    hub.repositories[WHISPER] = {path.name: path.read_bytes() for path in real["whisper"].iterdir()}
    stem = f"en/en_US/twin/medium/{VOICE}.onnx"
    hub.repositories["rhasspy/piper-voices"] = {
        stem: real["voice"].read_bytes(),
        f"{stem}.json": real["voice"].with_suffix(".onnx.json").read_bytes(),
    }
    await world.restart(hub_mirror=hub.url, stt_model=WHISPER, piper_voices=VOICE)
    return hub


async def vector(name=TEXT):
    encoder = Encoder(name)
    return list(encoder.embed("hello world")) if await asyncio.to_thread(encoder.load) else None


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def zero_the_middle(path):
    content = path.read_bytes()
    third = len(content) // 3
    path.write_bytes(content[:third] + bytes(third) + content[2 * third :])


def fetched(tmp_path, name):
    return next((tmp_path / "hub").glob(f"*/snapshots/**/{name}"))


async def test_downloads_go_through_the_proxy_and_a_local_mirror_does_not(proxy, hub, world):
    await world.restart(proxy=proxy.url, hub_mirror=hub.url)
    assert await vector() and proxy.asked == []
    hub.repositories["maker/other"] = tiny_bert()
    await world.restart(hub_mirror=proxy.alias("mirror.example", hub.url))
    assert await vector("maker/other") and set(proxy.asked) == {"mirror.example"}


@pytest.mark.parametrize("way", ["file", "variable"])
async def test_fetch_takes_the_mirror_and_doctor_fails_until_it_has(hub, mynah, tmp_path, way):
    given = {"HF_HOME": str(tmp_path / "home"), "MYNAH_STT": "off", "MYNAH_PIPER_VOICES": "none"}
    given |= {"MYNAH_GRADING_MODEL": TEXT, "HF_ENDPOINT": hub.url}
    if way == "file":
        (tmp_path / ".env").write_text(f"MYNAH_HUB_MIRROR={hub.url}/\n")
        given["HF_ENDPOINT"] = f"{hub.url}/nowhere"

    async def afresh(command, status=0):
        """The hub's library reads its variables as it is imported."""
        process = await mynah.start(command, **given)
        told, errors = await process.communicate()
        assert process.returncode == status, errors.decode()
        return told.decode()

    assert "not fetched yet: run mynah fetch" in await afresh("doctor", status=1) and hub.sent == []
    assert "Ready" in await afresh("fetch")
    assert f"ok      text models: {TEXT}" in await afresh("doctor")


async def test_a_slow_download_goes_on_and_a_stalled_one_is_resumed(hub):
    hub.pause = 0.15  # Longer in all than the limit on silence.
    assert await vector() and hub.sent.count("model.safetensors") == 1
    hub.repositories["maker/other"] = tiny_bert()
    hub.pause, hub.stalls = 0, 1
    assert await vector("maker/other") == await vector()


@pytest.mark.parametrize(
    ("mood", "value", "logged"),
    [
        ("is_silent", True, "ReadTimeout"),
        ("status", 403, "answers 403"),
        ("garbles", True, "arrived damaged"),
    ],
)
async def test_a_failed_download_is_named_and_leaves_nothing_in_the_way(hub, caplog, mood, value, logged):
    setattr(hub, mood, value)
    assert await vector() is None and logged in caplog.text
    setattr(hub, mood, None)
    assert await vector()


@pytest.mark.parametrize("damage", [truncate, zero_the_middle, lambda path: path.unlink()])
@pytest.mark.parametrize("name", ["mynah.onnx", "tokenizer.json", "config.json"])
async def test_a_damaged_conversion_is_made_again_without_the_hub(hub, name, damage):
    before = await vector()
    hub.asked.clear()
    damage(converted_folder(TEXT) / name)
    assert await vector() == before and hub.asked == []


@pytest.mark.parametrize("damage", [truncate, zero_the_middle])
@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json"])
async def test_only_the_damaged_file_is_fetched_again(hub, tmp_path, name, damage):
    before = await vector()
    hub.sent.clear()
    (converted_folder(TEXT) / "checksums.json").unlink()  # As the first release left it.
    assert await vector() == before and hub.sent == []
    truncate(converted_folder(TEXT) / "mynah.onnx")
    damage(fetched(tmp_path, name))
    assert await vector() == before and hub.sent == [name]


async def test_a_conversation_does_not_wait_for_a_repair(hub, tmp_path, world):
    await world.restart(hub_mirror=hub.url, grading_model=TEXT)
    await vector()
    truncate(converted_folder(TEXT) / "mynah.onnx")
    truncate(fetched(tmp_path, "model.safetensors"))
    found = await doctor._found("text models", world.services)
    assert found.state == doctor.PROBLEM and "damaged" in found.detail
    hub.open.clear()
    encoder = Encoder(TEXT)
    assert [await asyncio.to_thread(encoder.is_ready_soon) for _ in range(2)] == [False, False]
    hub.open.set()
    await until(encoder.is_ready)


@pytest.mark.parametrize("name", ["{}", ".", ".."])
async def test_an_operators_folder_is_only_read(hub, tmp_path, monkeypatch, name):
    other = await vector()
    own = tmp_path / "own"
    (own / "inner").mkdir(parents=True)
    for file, content in tiny_bert().items():
        (own / file).write_bytes(content)
    monkeypatch.chdir(own / "inner" if name == ".." else own)
    name = name.format(own)
    assert await vector(name) == other
    truncate(converted_folder(name) / "mynah.onnx")
    assert await vector(name) == other and converted_folder(TEXT).exists()
    (own / "mynah.onnx").write_bytes(b"damaged")
    assert await vector(name) is None
    held = {path.name: path.read_bytes() for path in own.iterdir() if path.is_file()}
    assert held == tiny_bert() | {"mynah.onnx": b"damaged"}


@pytest.mark.logs_errors
async def test_a_note_is_answered_when_the_hub_is_silent_and_a_later_one_tries_again(
    real, speech_hub, world, learner, caplog
):
    assert (await doctor._found("speech recognition", world.services)).state == doctor.PROBLEM
    speech_hub.is_silent = True
    await learner.say("/quiz")
    assert "couldn't be downloaded" in await learner.speak(real["note"])
    assert "MYNAH_HUB_MIRROR" in caplog.text and await learner.reviews() == []
    speech_hub.is_silent = False
    assert "Right!" in await learner.speak(real["note"])
    without_sounds = await doctor._found("speech recognition", world.services)  # This hub lacks that model.
    assert without_sounds.state == doctor.NOTE and "scored roughly" in str(without_sounds)
    await world.restart(sound_model="off")
    assert (await doctor._found("speech recognition", world.services)).state == doctor.OK


@pytest.mark.logs_errors
async def test_notes_in_the_queue_share_one_failure(real, speech_hub, world, learner):
    speech_hub.is_silent = True
    await learner.say("/quiz")
    notes = [asyncio.create_task(learner.speak(real["note"])) for _ in range(3)]
    await until(lambda: speech_hub.asked)
    world.clock.time += 5
    await asyncio.gather(*notes)
    assert sum("couldn't be downloaded" in seen.text for seen in learner.seen()) == 3
    assert len(speech_hub.asked) == 1


async def test_a_slow_download_outlives_the_note_that_began_it(real, speech_hub, world, learner, monkeypatch):
    monkeypatch.setattr(listeners, "NOTE_PATIENCE", 0.1)
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "60")
    speech_hub.open.clear()
    await learner.say("/quiz")
    assert "still downloading" in await learner.speak(real["note"])
    speech_hub.open.set()
    await until(lambda: world.services.listener.is_ready)
    assert "Right!" in await learner.speak(real["note"]) and speech_hub.sent.count("model.bin") == 1


async def test_a_truncated_whisper_is_fetched_again(real, speech_hub, world, learner, tmp_path):
    await asyncio.to_thread(world.services.listener.load)
    await world.restart()
    truncate(fetched(tmp_path, "model.bin"))
    assert "damaged" in (await doctor._found("speech recognition", world.services)).detail
    await learner.say("/quiz")
    assert "Right!" in await learner.speak(real["note"]) and speech_hub.sent.count("model.bin") == 2


async def test_a_truncated_whisper_conversion_from_the_first_release_is_replaced(real, speech_hub, world):
    left = shutil.copytree(real["whisper"], converted_folder(WHISPER), ignore=lambda *_: ["checksums.json"])
    truncate(left / "model.bin")
    assert (await world.services.listener.hear(real["note"], "en", [])).transcript.endswith("Friday.")


async def test_a_voice_is_not_waited_for_without_end_and_is_repaired(
    speech_hub, world, tmp_path, monkeypatch
):
    async def speak():
        return await world.services.speaker.speak("Hello", "en", slow=False, private=True)

    speech_hub.is_silent = True
    assert await speak() is None and len(speech_hub.asked) == 1
    speech_hub.is_silent = False
    speech_hub.open.clear()
    await world.restart()
    with monkeypatch.context() as patch:
        patch.setattr(speaker, "VOICE_PATIENCE", 0.1)
        assert await speak() is None
    speech_hub.open.set()
    assert await speak()
    truncate(fetched(tmp_path, "*.onnx"))
    speaker._piper_voice.unload()
    await world.restart()
    assert await speak() and sum(name.endswith(".onnx") for name in speech_hub.sent) == 2


async def test_a_size_falls_back_to_the_originals_on_a_mirror_that_has_no_other(speech_hub):
    speech_hub.repositories["openai/whisper-tiny"] = speech_hub.repositories[WHISPER]
    assert (await asyncio.to_thread(whisper_folder, "tiny") / "model.bin").exists()
    assert "Systran" in speech_hub.asked[0]
