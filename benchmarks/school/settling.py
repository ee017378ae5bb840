"""What is lost where the sound model settles a note that Whisper would otherwise hear."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from adapters.speech.audio import RATE
from adapters.speech.whisper import find_speech, speech_windows
from benchmarks.harness import share
from benchmarks.hearings import (
    HELD_OUT_VOICE,
    WELL_SPOKEN,
    Clip,
    Synthetic,
    clips_in,
    sound_model,
    spoken_slips,
    whisper,
)
from benchmarks.school.people import FIRST_UNSEEN_FOLD
from benchmarks.speech import is_correct
from core.speech.model import Hearing
from core.speech.pronunciation import assess

# The card, what the sound model alone made of the note, and what both models do.
Settled = tuple[Clip | Synthetic, str, Hearing, Hearing]


def _settled(clips: Iterable[Clip | Synthetic]) -> Iterator[Settled]:
    """Every other note is heard by both models either way."""
    for clip in clips:
        speech = find_speech(samples := clip.samples())
        if len(windows := speech_windows(samples, speech)) != 1:
            continue
        frames = sound_model().frames_of(windows[0])
        for card in clip.cards:
            if quick := sound_model().settle(frames, Hearing("", len(samples) / RATE, speech), [card]):
                heard, rescore = whisper().listen(samples, "en", [card])
                yield (
                    clip,
                    card,
                    quick,
                    sound_model().sound_out(samples, heard, [card], rescore, frames) if rescore else heard,
                )


def _verdicts(name: str, settled: list[Settled], total: int) -> None:
    quick, both = (sum(is_correct(each[way], each[1]) for each in settled) for way in (2, 3))
    print(f"  {name}: {len(settled)} of {total} are settled; correct {quick}, and with Whisper {both}")


def _correlations(settled: list[Settled]) -> None:
    totals = [clip.total for clip, *_ in settled]
    accuracies = [accuracy for clip, *_ in settled for accuracy in clip.word_accuracy]
    for name, way in (("settled", 2), ("with Whisper", 3)):
        results = [assess(each[way], each[1], "en") for each in settled]
        by_sentence = np.corrcoef([result.score for result in results], totals)[0, 1]
        by_word = np.corrcoef([word.score for result in results for word in result.words], accuracies)[0, 1]
        print(
            f"  Their correlation with the experts, {name}: sentences {by_sentence:.3f}, words {by_word:.3f}"
        )


def settling(data: Path) -> None:
    clips = [clip for clip in clips_in(data) if clip.fold >= FIRST_UNSEEN_FOLD]
    settled = list(_settled(clips))
    own = [each for each in settled if each[1] == each[0].text]
    print(
        "Learners' notes that the sound model settles:",
        share([any(each[0] is clip for each in own) for clip in clips]),
    )
    for name, is_good in (("Well spoken", True), ("Less well", False)):
        _verdicts(
            name,
            [each for each in own if (each[0].accuracy >= WELL_SPOKEN) == is_good],
            sum((clip.accuracy >= WELL_SPOKEN) == is_good for clip in clips),
        )
    _verdicts(
        "Against an altered card",
        [each for each in settled if each[1] != each[0].text],
        sum(len(clip.altered) for clip in clips),
    )
    _correlations(own)
    slips = [clip for clip in spoken_slips(HELD_OUT_VOICE) if clip.text != clip.card]
    _verdicts("A synthetic voice's grammar slips", list(_settled(slips)), len(slips))
