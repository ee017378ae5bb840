"""Marking and scoring real learners' speech, cross-validated by speaker, and how long it takes.

Usage: python -m benchmarks.speech DATA_FOLDER CACHE_FOLDER

Run training.train_speech on the same folders first: it leaves each fold's weights there.
Empty the cache after changing either speech model.
"""

import asyncio
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel

from adapters.speech.models import whisper_folder
from adapters.speech.wav2vec import USUAL_MODEL
from benchmarks.altered_cards import GRAMMAR, MEANING
from benchmarks.harness import running, share, spread
from benchmarks.hearings import (
    FOLDS,
    HELD_OUT_VOICE,
    THREADS,
    WELL_SPOKEN,
    WHISPER,
    Clip,
    Synthetic,
    clips_in,
    hearing_of,
    outputs_of,
    rescorer_of,
    sound_model,
    spoken_slips,
    whisper,
)
from core.cards import starter
from core.language import lexicon, phonetics
from core.marking.grader import grade
from core.marking.spoken import judge_spoken
from core.speech.model import Hearing, Slip
from core.speech.pronunciation import assess
from core.speech.sounding import soundings_of
from core.speech.unmending import as_said
from core.speech.weights import Weights, shipped

TIMED_CLIPS = 24
# Swaps that Mandarin speakers are taught to avoid.
CONFUSED = (
    ("TH", "S"),
    ("V", "W"),
    ("L", "N"),
    ("R", "L"),
    ("IH", "IY"),
    ("IY", "IH"),
    ("AE", "AH"),
    ("AE", "EH"),
)
Heard = list[tuple[Clip, Hearing]]


def sounded(clip: Clip | Synthetic, weights: Weights, cache: Path) -> Hearing:
    heard = hearing_of(clip, cache)
    frames = weights.frames(*outputs_of(clip, cache))
    return replace(
        heard, soundings=soundings_of(heard, clip.cards, frames, weights, rescorer_of(clip, cache))
    )


def for_card(heard: Hearing, card: str) -> Hearing:
    return replace(heard, fits=tuple(fit for fit in heard.fits if fit.text == card))


def is_correct(heard: Hearing, card: str) -> bool:
    judged = judge_spoken(for_card(heard, card), "en", lambda text: (grade([card], text), text))
    return judged is not None and judged[0].verdict == "correct"


def accuracy(title: str, clips: Heard) -> None:
    good = [(clip, heard) for clip, heard in clips if clip.accuracy >= WELL_SPOKEN]
    print(f"{title}: {len(clips)} clips")
    print("  Well spoken, marked correct:", share([is_correct(h, c.text) for c, h in good]))
    for kinds in (MEANING, GRAMMAR):
        marks = [is_correct(h, c.altered[kind]) for c, h in clips for kind in kinds if kind in c.altered]
        print(f"  Card altered ({', '.join(kinds)}), marked correct:", share(marks))
    results = [assess(for_card(heard, clip.text), clip.text, "en") for clip, heard in clips]
    words = [word for result in results for word in result.words]
    accuracies = [accuracy for clip, _ in clips for accuracy in clip.word_accuracy]
    by_sentence = np.corrcoef([result.score for result in results], [clip.total for clip, _ in clips])[0, 1]
    by_word = np.corrcoef([word.score for word in words], accuracies)[0, 1]
    print(f"  Correlation with the experts: sentence total {by_sentence:.3f}; word accuracy {by_word:.3f}")
    if named := [accuracy < 10 for word, accuracy in zip(words, accuracies, strict=True) if word.slip]:
        perfect = [
            bool(word.slip) for word, accuracy in zip(words, accuracies, strict=True) if accuracy == 10
        ]
        print(f"  Words with full marks in which a sound is named: {share(perfect)}")
        print(f"  Words in which a sound is named that an expert marked down: {share(named)}")
        print(
            "  Well spoken, and changed as free speech:", share([as_said(h) != h.transcript for _, h in good])
        )
        fillers = [bool(own and own.fillers) for _, h in good for own in [h.sounding_of(h.transcript)]]
        print("  Well spoken, and a filler is heard:", share(fillers))


def spoken_mistakes(voice: str, cache: Path) -> None:
    """The harder way round: the card is good English, and a synthetic voice makes the mistake."""
    heard = [(clip, sounded(clip, shipped(), cache)) for clip in spoken_slips(voice)]
    for title, pairs in (
        (voice, heard),
        ("  Whisper alone", [(c, replace(h, soundings=())) for c, h in heard]),
    ):
        right, slips = (
            [is_correct(h, c.card) for c, h in pairs if (c.text == c.card) == kind] for kind in (1, 0)
        )
        print(f"{title}: cards marked correct {share(right)}; grammar slips that pass {share(slips)}")


def minimal_pairs(voice: str, first: int = 0) -> Iterator[tuple[Synthetic, int, Slip]]:
    """Every sixth card, with one word changed for another that differs in one sound."""
    common = sorted(lexicon.words_as_frequent_as(3000), key=lexicon.frequency)
    by_sound = {
        phonetics.unstressed(ways[0]): word for word in common if (ways := phonetics.ways_to_say(word))
    }

    def swaps(words: Sequence[str]) -> Iterator[tuple[int, str, Slip]]:
        for sound, heard in CONFUSED:
            for place, word in enumerate(words):
                ways = phonetics.ways_to_say(word)
                if word.isalpha() and word.lower() not in lexicon.FUNCTION_WORDS and len(ways) == 1:
                    own = phonetics.unstressed(ways[0])
                    other = by_sound.get(tuple(heard if phone == sound else phone for phone in own))
                    if other and own.count(sound) == 1:
                        yield place, other, Slip(sound, heard)

    for number, card in enumerate(list(starter.read())[first::6]):
        words = card.text.split()
        if found := next(swaps(words), None):
            place, words[place], slip = found
            yield Synthetic(f"{voice}-pair-{first}-{number}", voice, " ".join(words), card.text), place, slip


def slipped_sounds(voice: str, cache: Path, first: int = 0) -> None:
    named = []
    for clip, place, slip in minimal_pairs(voice, first):
        sounding = sounded(clip, shipped(), cache).sounding_of(clip.card)
        named.append((sounding and sounding.words[place].slip, slip))
    right = share([bool(found and found.sound == slip.sound) for found, slip in named])
    other = share([bool(found and found.sound != slip.sound) for found, slip in named])
    print(f"  One sound swapped: it is named {right}; another is named {other}")


def speed(clips: list[Clip], folder: str) -> None:
    default = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=THREADS)
    ours, theirs = [], []
    for clip in clips[:: len(clips) // TIMED_CLIPS]:
        started = time.perf_counter()
        samples = clip.samples()
        heard, rescore = whisper().listen(samples, "en", [clip.text])
        is_correct(sound_model().sound_out(samples, heard, [clip.text], rescore), clip.text)
        ours.append(time.perf_counter() - started)
        list(default.transcribe(clip.samples(), language="en")[0])
        theirs.append(time.perf_counter() - started - ours[-1])
    mine, usual = np.mean(ours[1:]), np.mean(theirs[1:])
    print(f"Note to verdict {mine:.2f} s; transcribe() {usual:.2f} s: {usual / mine:.2f} times as fast")


async def replies_meanwhile(clips: list[Clip], folder: str) -> None:
    async with running("bot", "run", MYNAH_STT_MODEL=folder, MYNAH_SOUND_MODEL=USUAL_MODEL) as chats:

        async def speak(user: int, clip: Clip) -> None:
            await chats.say(user, "/learn")
            await chats.say(user, "/quiz")
            chats.api.write(user, voice=chats.api.upload(clip.path.read_bytes()) | {"duration": 4})
            await chats.reply(user, "I heard")

        await speak(100, clips[0])
        notes = asyncio.gather(*(speak(user, clip) for user, clip in enumerate(clips[:8], 1)))
        print(f"Text replies while 8 notes are graded: {spread(await chats.waits_during(notes))}")


def learners(clips: list[Clip], cache: Path) -> None:
    folds = [Weights.read(cache / f"weights-{fold}.npz") for fold in range(FOLDS)]
    heard = [(clip, sounded(clip, folds[clip.fold], cache)) for clip in clips]
    accuracy("Cross-validated by speaker", heard)
    accuracy("Whisper alone", [(clip, replace(hearing, soundings=())) for clip, hearing in heard])


def main(data: Path, cache: Path) -> None:
    folder, clips = str(whisper_folder(WHISPER)), clips_in(data)
    learners(clips, cache)
    spoken_mistakes(HELD_OUT_VOICE, cache)
    slipped_sounds(HELD_OUT_VOICE, cache)
    speed(clips, folder)
    asyncio.run(replies_meanwhile(clips, folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
