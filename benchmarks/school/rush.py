"""The evening: a steady stream of answers, a rush of voice notes, and everyone at once on busy cores."""

import asyncio
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from adapters.speech.models import whisper_folder
from benchmarks.harness import Chats, spread
from benchmarks.hearings import Clip
from benchmarks.school.people import Outcome, Speaker, Typist, all_at_once, made_ready, unseen_clips

NOTES, TYPISTS, ROUNDS = 90, 210, 5
STEADY_RATE, STEADY_SECONDS = 4, 60
_TIMED_CLIPS = 20
_AS_IT_COMES = """
import sys, time
from faster_whisper import WhisperModel
model, (first, *clips) = WhisperModel(sys.argv[1]), sys.argv[2:]
list(model.transcribe(first, language="en")[0])
started = time.perf_counter()
for clip in clips:
    list(model.transcribe(clip, language="en")[0])
print(len(clips) / (time.perf_counter() - started))
"""


class Roll:
    """Hands out learners who have not answered yet, and clips that have not been heard."""

    def __init__(self, chats: Chats, data: Path) -> None:
        self._chats, self._clips = chats, iter(unseen_clips(data))
        self._seeded, self._new = count(100), count(100_000)

    def typists(self, number: int) -> list[Typist]:
        return [Typist(self._chats, next(self._seeded)) for _ in range(number)]

    def speakers(self, number: int) -> list[Speaker]:
        return [Speaker(self._chats, next(self._new), next(self._clips)) for _ in range(number)]

    async def warm_up(self) -> None:
        await all_at_once(await made_ready([*self.typists(12), *self.speakers(4)]))


def _transcribed_a_second(clips: Sequence[Clip]) -> float:
    """In a process of its own, with none of Mynah's settings."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith(("OMP_", "OPENBLAS_"))}
    command = [sys.executable, "-c", _AS_IT_COMES, whisper_folder("small"), *(clip.path for clip in clips)]
    return float(subprocess.check_output(command, env=plain))


def _p95(outcomes: Sequence[Outcome]) -> float:
    return quantiles((outcome.seconds for outcome in outcomes), n=20)[-1]


def _tally(outcomes: Sequence[Outcome]) -> str:
    return ", ".join(
        f"{number} {verdict}" for verdict, number in Counter(o.verdict for o in outcomes).items()
    )


def _promises(outcomes: Sequence[Outcome]) -> str:
    told = [outcome.seconds / outcome.promised for outcome in outcomes if outcome.promised]
    untold = max((outcome.seconds for outcome in outcomes if not outcome.promised), default=0)
    kept = f", and waited {median(told):.2f} of it at the median" if told else ""
    return f"{len(told)} were told of a wait{kept}; the others waited {untold:.0f} s at most"


async def steady(roll: Roll, rate: float = STEADY_RATE) -> None:
    """By the clock, whether or not earlier ones have been answered. Every fifth is spoken."""
    learners = [
        one for _ in range(int(rate * STEADY_SECONDS / 5)) for one in roll.typists(4) + roll.speakers(1)
    ]
    await made_ready(learners)

    async def in_turn(place: int) -> Outcome:
        await asyncio.sleep(place / rate)
        return await learners[place].answer()

    outcomes = await asyncio.gather(*map(in_turn, range(len(learners))))
    for name, kind in (("Own words", Typist), ("Voice", Speaker)):
        theirs = [outcome for outcome, one in zip(outcomes, learners, strict=True) if isinstance(one, kind)]
        print(
            f"{name} to verdict at {rate} answers a second: "
            f"{spread([o.seconds for o in theirs])}; {_tally(theirs)}"
        )


async def notes(roll: Roll) -> None:
    """In rounds, each with clips of its own, since a shared machine's speed drifts."""
    ratios = []
    for _ in range(ROUNDS):
        speakers = await made_ready(roll.speakers(NOTES))
        outcomes = await all_at_once(speakers)
        ours = NOTES / max(outcome.seconds for outcome in outcomes)
        timed = [one.clip for one in speakers[: _TIMED_CLIPS + 1]]
        usual = await asyncio.to_thread(_transcribed_a_second, timed)
        ratios.append(ours / usual)
        print(f"{NOTES} notes at once: {ours:.2f} a second, against transcribe()'s {usual:.2f}")
        print(f"  {_tally(outcomes)}. {_promises(outcomes)}")
    print(f"Times as many as transcribe(): {median(ratios):.1f}, from {min(ratios):.1f} to {max(ratios):.1f}")


@contextmanager
def _other_work() -> Iterator[None]:
    spinning = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in os.sched_getaffinity(0)]
    try:
        yield
    finally:
        for process in spinning:
            process.kill()
            process.wait()


async def everyone(roll: Roll) -> None:
    quiet = _p95(await all_at_once(await made_ready(roll.typists(TYPISTS))))
    learners = await made_ready(
        [one for _ in range(NOTES // 3) for one in roll.speakers(3) + roll.typists(7)]
    )
    with _other_work():
        started = time.perf_counter()
        outcomes = await all_at_once(learners)
        took = time.perf_counter() - started
    await asyncio.sleep(3)
    typed, spoken = (
        [outcome for outcome, one in zip(outcomes, learners, strict=True) if isinstance(one, kind)]
        for kind in (Typist, Speaker)
    )
    twice = sum(learner.further_verdicts() for learner in learners)
    print(
        f"{len(learners)} at once on busy cores, in {took:.0f} s: {_tally(outcomes)}; {twice} second verdicts"
    )
    print(
        f"  Typed: p95 {_p95(typed):.1f} s, against {quiet:.1f} s when quiet: {_p95(typed) / quiet:.1f} times"
    )
    print(f"  Spoken: {_promises(spoken)}")
