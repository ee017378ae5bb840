"""Many voice notes at once."""

import asyncio
import threading

import pytest

from adapters import cores
from adapters.speech.listeners import LocalListener
from adapters.speech.rota import Rota
from adapters.speech.whisper import Whisper
from core.errors import Refusal
from core.queues.jobs import NOTES_AT_ONCE
from core.speech.model import Hearing
from tests.fakes.people import until
from tests.fakes.speech import spoken

FIRST = "We're on track to finish by Friday."


@pytest.fixture
def gate(world, monkeypatch):
    """Every note is heard as FIRST once this is set, and takes 10 s as far as anyone is told."""
    opened = asyncio.Event()
    opened.waiting = []

    async def hear(_listener, content, *_):
        opened.waiting.append(content)
        await opened.wait()
        return Hearing(FIRST, 3.0)

    monkeypatch.setattr(LocalListener, "hear", hear)
    monkeypatch.setattr(LocalListener, "is_ready", True)
    monkeypatch.setattr(LocalListener, "pace", 10)
    return opened


async def test_no_note_is_refused_and_each_is_told_its_wait(world, gate):
    people = [world.on_telegram(number) for number in range(1, 66)]
    for person in people:
        for text in (f"/add {FIRST} | 我们能在周五前完成。", "/learn", "/quiz"):
            await person._write(text)
    await world.settle()
    for person in people:
        await person._record(spoken(FIRST))
    await until(lambda: all("⏳" in person.last.text for person in people))
    assert len(gate.waiting) == NOTES_AT_ONCE
    told = " ".join(person.last.text for person in people)
    assert "With 2 ahead of it, I'll answer in about 30 seconds" in told and "about 11 minutes" in told
    gate.set()
    await world.settle()
    for person in people:
        assert sum("Right!" in message.text for message in person.seen()) == len(await person.reviews()) == 1


@pytest.mark.parametrize("by_button", [True, False])
async def test_the_quiz_goes_on_while_a_note_waits(world, learner, gate, by_button):
    await learner.say("/quiz")
    await learner._record(spoken(FIRST))
    await until(lambda: "⏳" in learner.last.text)
    await (learner._press(*learner.button("meanwhile")) if by_button else learner._write("下一题"))
    for number in range(2, 6):
        await until(lambda: f"{number}/5" in learner.last.text)  # noqa: B023
        await learner._write((await learner.prompt()).accepted[0])
    await until(lambda: any("4 right, 1 still to be heard" in message.text for message in learner.seen()))
    gate.set()
    await world.settle()
    assert "Right!" in learner.last.text and [r.verdict for r in await learner.reviews()] == ["correct"] * 5


async def reply_to(learner, text):
    """Without waiting for the note."""
    before = len(learner.seen())
    await learner._write(text)
    await until(lambda: len(learner.seen()) > before)
    return learner.last.text


async def speak_and_wait(learner):
    await learner._record(spoken(FIRST))
    await until(lambda: "⏳" in learner.last.text)


async def test_nothing_that_is_said_about_the_wait_is_marked(world, learner, gate):
    await learner.say("/quiz")
    await speak_and_wait(learner)
    for text in ("好了没", "hello?", "不会", "hmm this takes ages", "我肚子饿了"):
        assert "about 10 seconds more" in await reply_to(learner, text)
    assert "2/5" in await reply_to(learner, "不等了，先做下一道吧")
    for text in ("Are you still there?", "怎么还没批完", "刚才那题对吗"):
        assert "still waiting" in await reply_to(learner, text)
    gate.set()
    await world.settle()
    assert [review.verdict for review in await learner.reviews()] == ["correct"]


async def test_an_answer_typed_in_place_of_the_note_counts_once(world, learner, gate):
    await learner.say("/quiz")
    await speak_and_wait(learner)
    assert "Right!" in await reply_to(learner, FIRST)
    gate.set()
    await world.settle()
    assert [review.spoken for review in await learner.reviews()] == [False]


@pytest.mark.parametrize("words", ["/undo", "说错了，撤回"])
async def test_undo_withdraws_the_waiting_note_and_not_the_answer_before(world, learner, gate, words):
    await learner.say("/quiz")
    await learner.answer_rightly()
    await speak_and_wait(learner)
    told = await reply_to(learner, words)
    assert "won't be marked" in told and "2/5" in told
    gate.set()
    await world.settle()
    await learner.answer_rightly()
    assert [review.verdict for review in await learner.reviews()] == ["correct"] * 2


async def test_undo_is_offered_only_while_it_would_take_the_note_back(world, learner, gate):
    await learner.say("/quiz")
    await speak_and_wait(learner)
    assert "/undo" in await reply_to(learner, "好了没")
    await reply_to(learner, "下一题")
    assert "Right!" in await reply_to(learner, "I'm still waiting for feedback from the client.")
    told = await reply_to(learner, "好了没")
    assert "still waiting to be heard" in told and "/undo" not in told
    gate.set()


async def test_reading_the_english_cue_out_is_not_translated_into_the_answer():
    listener = LocalListener("openai/whisper-base", "off")
    for cue, meaning in (
        ("I have two brothers.", "我有两个兄弟。"),
        ("He needs more time.", "他需要更多时间。"),
    ):
        heard = await listener.hear(spoken(cue), "zh", [meaning])
        assert heard.transcript == cue and not heard.fits


async def test_a_model_that_is_on_the_disk_needs_no_apology_after_a_start(tmp_path):
    here, absent = LocalListener(str(tmp_path)), LocalListener("nobody/no-such-model")
    here.look_on_disk(), absent.look_on_disk()
    assert here.is_ready and not absent.is_ready


async def test_a_note_that_waits_outlives_a_restart(world, learner, gate):
    await learner.say("/quiz")
    await learner._record(spoken(FIRST))
    await until(lambda: gate.waiting)
    await world.stop()
    gate.set()
    await world.start()
    await world.settle()
    assert "2/5" in learner.last.text and len(await learner.reviews()) == 1


async def test_notes_heard_together_are_heard_as_they_would_be_alone(monkeypatch):
    listener, batches, transcribe = LocalListener("openai/whisper-base"), [], Whisper.transcribe
    monkeypatch.setattr(
        Whisper, "transcribe", lambda w, some: batches.append(len(some)) or transcribe(w, some)
    )
    card = "He needs more time."
    said = [
        "I like green tea.",
        "Please close the door.",
        "The meeting starts soon.",
        "Good morning, everyone.",
    ] * 2
    heard = await asyncio.gather(*(listener.hear(spoken(text), "en", [card]) for text in said))
    assert [each.transcript.lower()[:8] for each in heard] == [text.lower()[:8] for text in said]
    assert max(batches) > 1 or cores.LISTENERS > 2
    batches.clear()
    assert (await listener.hear(spoken(card), "en", [card])).transcript == card and not any(batches)
    await listener.hear(spoken("He need more time."), "en", [card])
    assert sum(batches) == 1  # Only what is plainly the card is settled without Whisper.


async def test_one_bad_note_fails_alone():
    def work(jobs):
        return ((place, job if job % 3 else Refusal("note-broken")) for place, job in enumerate(jobs))

    rota = Rota(work, 2)
    rota.most_together = 4
    results = await asyncio.gather(*map(rota.result_of, range(12)), return_exceptions=True)
    assert [result for result in results if not isinstance(result, Refusal)] == [1, 2, 4, 5, 7, 8, 10, 11]


async def test_a_typed_answer_goes_before_a_step_of_speech(monkeypatch):
    monkeypatch.setattr(cores, "LONGEST_YIELD", 60)
    shared, order, marked = cores.Cores(2), [], threading.Event()

    def speak():
        with shared.patiently():
            order.append("speech")

    marking = asyncio.create_task(shared.promptly(lambda: marked.wait() and order.append("text")))
    await asyncio.sleep(0)
    speaking = asyncio.create_task(asyncio.to_thread(speak))
    await asyncio.sleep(0.05)
    marked.set()
    await asyncio.gather(marking, speaking)
    assert order == ["text", "speech"]


def test_a_gpu_is_used_unless_it_fails_or_is_turned_off(monkeypatch, caplog):
    asked = []

    def open_model(_folder, device, **_):
        asked.append(device)
        if device == "cuda":
            raise RuntimeError("Library libcublas.so.12 is not found")

    monkeypatch.setattr("ctranslate2.get_cuda_device_count", lambda: 1)
    monkeypatch.setattr("adapters.speech.whisper.WhisperModel", open_model)
    assert not LocalListener("openai/whisper-base").load().is_on_gpu and "libcublas" in caplog.text
    LocalListener("openai/whisper-base", may_use_gpu=False).load()
    assert asked == ["cuda", "cpu", "cpu"]
