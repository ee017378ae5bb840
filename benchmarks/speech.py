"""Marking and scoring real learners' speech, and how long it takes.

Usage: python -m benchmarks.speech DATA_FOLDER [CACHE_FOLDER]

Hearing all the clips is slow. With a cache folder it is done once; empty it after changing the recogniser.
"""

import asyncio
import random
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel

from adapters.speech.audio import decode
from adapters.speech.models import whisper_folder
from adapters.speech.whisper import Whisper
from benchmarks.altered_cards import alter
from benchmarks.harness import running, spread
from benchmarks.hearings import Clip, clips_in, hearing_of
from core.cards import starter
from core.marking.grader import grade
from core.marking.spoken import judge_spoken
from core.speech.model import Hearing
from core.speech.pronunciation import assess, features
from tests.fakes.speech import spoken

MODEL, THREADS, TIMED_CLIPS = "small", 2, 24
Heard = list[tuple[Clip, Hearing]]


def for_card(heard: Hearing, card: str) -> Hearing:
    return replace(heard, fits=tuple(fit for fit in heard.fits if fit.text == card))


def is_correct(heard: Hearing, card: str) -> bool:
    judged = judge_spoken(for_card(heard, card), "en", lambda text: (grade([card], text), text))
    return judged is not None and judged[0].verdict == "correct"


def share(marks: list[bool]) -> str:
    return f"{sum(marks) / len(marks):.1%} ({sum(marks)} of {len(marks)})"


def accuracy(title: str, clips: Heard) -> None:
    good = [(clip, heard) for clip, heard in clips if clip.accuracy >= 8]
    print(f"{title}: {len(clips)} clips")
    print("  Expert accuracy >= 8, marked correct:", share([is_correct(h, c.text) for c, h in good]))
    print("    by the transcript alone:", share([is_correct(replace(h, fits=()), c.text) for c, h in good]))
    for kinds in (("content", "negation"), ("article", "preposition", "ending")):
        marks = [is_correct(h, c.altered[kind]) for c, h in clips for kind in kinds if kind in c.altered]
        print(f"  Card altered ({', '.join(kinds)}), marked correct:", share(marks))
    scores = [assess(for_card(h, c.text), c.text, "en").score for c, h in clips]
    print(
        f"  Correlation with the experts' total: {np.corrcoef(scores, [c.total for c, _ in clips])[0, 1]:.3f}"
    )


def fit_weights(clips: Heard) -> None:
    rows = [features(for_card(heard, clip.text), clip.text, "en") for clip, heard in clips]
    weights = np.linalg.lstsq(np.array(rows), np.array([10 * clip.total for clip, _ in clips]))[0]
    print("Weights fitted on the tuning speakers:", weights.round(1).tolist())


def spoken_mistakes(whisper: Whisper) -> None:
    """The harder way round: the card is good English, and a synthetic voice makes the mistake."""
    marks, controls = [], []
    for card in list(starter.read())[::4]:
        altered = alter(card.text, ["table"], random.Random(card.text))
        for kind in altered.keys() & {"article", "preposition", "ending"}:
            for said, results in ((altered[kind], marks), (card.text, controls)):
                results.append(is_correct(whisper.hear(decode(spoken(said)), "en", [card.text]), card.text))
    print(f"Starter cards by Piper, marked correct: {share(controls)}; with a mistake: {share(marks)}")


def speed(clips: list[Clip], whisper: Whisper, folder: str) -> None:
    default = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=THREADS)
    ours, theirs = [], []
    for clip in clips[:: len(clips) // TIMED_CLIPS]:
        started = time.perf_counter()
        is_correct(whisper.hear(decode(clip.path.read_bytes()), "en", [clip.text]), clip.text)
        ours.append(time.perf_counter() - started)
        list(default.transcribe(decode(clip.path.read_bytes()), language="en")[0])
        theirs.append(time.perf_counter() - started - ours[-1])
    mine, usual = np.mean(ours[1:]), np.mean(theirs[1:])
    print(f"Note to verdict {mine:.2f} s; transcribe() {usual:.2f} s: {usual / mine:.2f} times as fast")


async def replies_meanwhile(clips: list[Clip], folder: str) -> None:
    async with running("bot", "run", MYNAH_STT_MODEL=folder) as chats:

        async def speak(user: int, clip: Clip) -> None:
            await chats.say(user, "/learn")
            await chats.say(user, "/quiz")
            chats.api.write(user, voice=chats.api.upload(clip.path.read_bytes()) | {"duration": 4})
            await chats.reply(user, "I heard")

        await speak(100, clips[0])
        notes = asyncio.gather(*(speak(user, clip) for user, clip in enumerate(clips[:8], 1)))
        print(f"Text replies while 8 notes are graded: {spread(await chats.waits_during(notes))}")


def main(data: Path, cache: Path) -> None:
    folder, clips = str(whisper_folder(MODEL)), clips_in(data)
    whisper = Whisper(folder, THREADS)
    cache.mkdir(exist_ok=True)
    heard = [(clip, hearing_of(clip, whisper, cache)) for clip in clips]
    tuning = [pair for pair in heard if pair[0].for_tuning]
    fit_weights(tuning)
    accuracy("Tuning speakers", tuning)
    accuracy("Held-out speakers", [pair for pair in heard if not pair[0].for_tuning])
    spoken_mistakes(whisper)
    speed(clips, whisper, folder)
    asyncio.run(replies_meanwhile(clips, folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) > 2 else scratch))
