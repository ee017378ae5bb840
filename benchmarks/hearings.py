"""Learners' clips and a synthetic voice's slips, each put through both speech models once."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from adapters.speech.audio import Samples, as_voice_note, decode
from adapters.speech.models import whisper_folder
from adapters.speech.speaker import piper_wav
from adapters.speech.wav2vec import USUAL_MODEL, SoundModel
from adapters.speech.whisper import Whisper, find_speech, speech_windows
from benchmarks.altered_cards import GRAMMAR, alter, is_content
from core.cards import starter
from core.speech.model import Hearing
from core.speech.reading import Table
from core.speech.variants import Rescore

FOLDS, WELL_SPOKEN = 5, 8
WHISPER, THREADS = "small", 2
# The first is trained on, and the second helps to fit the margins. The third is only reported on.
TUNING_VOICE, SECOND_VOICE, HELD_OUT_VOICE = "en_US-john-medium", "en_GB-cori-high", "en_US-ljspeech-medium"
_CARDS_OF = {
    HELD_OUT_VOICE: slice(0, None, 4),
    TUNING_VOICE: slice(2, None, 4),
    SECOND_VOICE: slice(1, None, 8),
}

_codec = TypeAdapter(Hearing)


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    accuracy: float
    total: float
    word_accuracy: list[float]
    altered: dict[str, str]
    fold: int  # All of a speaker's clips are in one.

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def cards(self) -> list[str]:
        return [self.text, *self.altered.values()]

    def samples(self) -> Samples:
        return decode(self.path.read_bytes())


@dataclass(frozen=True)
class Synthetic:
    """A voice says `text`, which may not be the card."""

    name: str
    voice: str
    text: str
    card: str
    speed: float = 1.0  # As on a tape, so the pitch moves too.

    @property
    def cards(self) -> list[str]:
        return [self.card]

    def samples(self) -> Samples:
        sound = decode(as_voice_note(piper_wav(self.text, self.voice, noise_scale=0, noise_w_scale=0)))
        return np.interp(np.arange(0, len(sound) - 1, self.speed), np.arange(len(sound)), sound).astype(
            np.float32
        )


def clips_in(data: Path) -> list[Clip]:
    folder = data / "learner-speech"
    rows = [
        json.loads(line)
        for name in ("index.jsonl", "more.jsonl")
        for line in (folder / name).read_text().splitlines()
    ]
    speakers = sorted({row["speaker"] for row in rows})
    vocabulary = sorted({word.lower() for row in rows for word in row["text"].split() if is_content(word)})
    clips = []
    for row in rows:
        # The corpus shouts some words, and a card would not.
        text = " ".join(word if word == "I" or "I'" in word else word.lower() for word in row["text"].split())
        altered = alter(text, vocabulary, random.Random(row["clip"]))
        scores = (row["accuracy"], row["total"], row["word_accuracy"])
        clips.append(
            Clip(folder / row["clip"], text, *scores, altered, speakers.index(row["speaker"]) % FOLDS)
        )
    return clips


def spoken_slips(voice: str) -> Iterator[Synthetic]:
    """Starter cards, said rightly and with one slip. Each voice has other cards."""
    for card in list(starter.read())[_CARDS_OF[voice]]:
        altered = alter(card.text, ["table"], random.Random(card.text))
        for kind in altered.keys() & set(GRAMMAR):
            name = f"{voice}-{card.source_key.replace('/', '-')}"
            yield Synthetic(f"{name}-right", voice, card.text, card.text)
            yield Synthetic(f"{name}-{kind}", voice, altered[kind], card.text)


@cache
def whisper() -> Whisper:
    return Whisper(str(whisper_folder(WHISPER)), THREADS)


@cache
def sound_model() -> SoundModel:
    model = SoundModel(USUAL_MODEL)
    model.open_or_raise()
    return model


def hearing_of(clip: Clip | Synthetic, folder: Path) -> Hearing:
    kept = folder / f"{clip.name}.json"
    if not kept.exists():
        kept.write_bytes(_codec.dump_json(whisper().hear(clip.samples(), "en", clip.cards, thorough=True)))
    return _codec.validate_json(kept.read_bytes())


def outputs_of(clip: Clip | Synthetic, folder: Path) -> tuple[Table, Table]:
    kept = folder / f"{clip.name}.npz"
    if not kept.exists():
        samples = clip.samples()
        letters, states = sound_model().outputs(np.concatenate(speech_windows(samples, find_speech(samples))))
        np.savez(kept, letters=letters, states=states.astype(np.float16))
    with np.load(kept) as stored:
        return stored["letters"], stored["states"].astype(np.float32)


def rescorer_of(clip: Clip | Synthetic, folder: Path) -> Rescore:
    kept = folder / f"{clip.name}.scores"
    scores = json.loads(kept.read_text()) if kept.exists() else {}
    afresh = cache(lambda: whisper().listen(clip.samples(), "en", ())[1])

    def rescore(text: str) -> tuple[float, float]:
        if text not in scores:
            scores[text] = afresh()(text)
            kept.write_text(json.dumps(scores))
        return scores[text]

    return rescore
