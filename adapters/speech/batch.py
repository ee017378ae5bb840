"""Hearing several notes together: first by the sound model, and what that leaves in doubt by Whisper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from adapters.speech.audio import RATE, Samples
from adapters.speech.wav2vec import SoundModel
from adapters.speech.whisper import Utterance, Whisper, find_speech, speech_windows
from core.errors import Refusal
from core.language.normalise import language_of
from core.speech.model import Hearing
from core.speech.reading import Frames


@dataclass(frozen=True)
class Note:
    samples: Samples
    language: str
    wordings: Sequence[str]
    whisper: Whisper
    sounds: SoundModel | None


def _at_first_hearing(note: Note) -> Hearing | tuple[Utterance, Frames | None]:
    """The result, or else what Whisper needs."""
    speech = find_speech(note.samples)
    windows = speech_windows(note.samples, speech)
    frames = None
    if note.sounds and note.language == "en" and len(windows) == 1:
        frames = note.sounds.frames_of(windows[0])
        if heard := note.sounds.settle(frames, Hearing("", len(note.samples) / RATE, speech), note.wordings):
            return heard
    return note.whisper.prepare(note.samples, note.language, speech), frames


def hear_together(notes: Sequence[Note]) -> Iterator[tuple[int, Hearing | Refusal]]:
    in_doubt: dict[int, tuple[Utterance, Frames | None]] = {}
    for place, note in enumerate(notes):
        try:
            found = _at_first_hearing(note)
        except Refusal as refusal:
            yield place, refusal
            continue
        if isinstance(found, Hearing):
            yield place, found
        else:
            in_doubt[place] = found
    whisper = notes[0].whisper
    written = whisper.transcribe([utterance for utterance, _ in in_doubt.values()])
    for (place, (utterance, frames)), passes in zip(in_doubt.items(), written, strict=True):
        note = notes[place]
        heard, rescore = whisper.weigh(utterance, passes, note.wordings)
        if note.sounds and rescore and (note.language or language_of(heard.transcript)) == "en":
            heard = note.sounds.sound_out(note.samples, heard, note.wordings, rescore, frames)
        yield place, heard
