"""wav2vec2, which hears letters and sounds, and has no language model to mend them with."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from adapters import cores
from adapters.language.local_model import LocalModel
from core.speech.model import Fit, Hearing

if TYPE_CHECKING:
    from adapters.speech.audio import Samples
    from core.speech.reading import Frames, Table
    from core.speech.variants import Rescore

USUAL_MODEL = "facebook/wav2vec2-base-960h"


class SoundModel(LocalModel):
    weights = "sounds.onnx"
    vocabulary = "vocab.json"
    threads = cores.THREADS_A_NOTE
    failure_warning = "The sound model %s cannot be used, so pronunciation is scored roughly: %s"

    def _convert(self, source: Path, target: Path) -> None:
        from adapters.speech.convert_wav2vec import convert  # Slow to import, and needed once.

        convert(source, target, self.weights)

    def _read_vocabulary(self, file: Path) -> None:
        from core.speech.reading import LETTERS

        numbers = json.loads(file.read_text(encoding="utf-8"))
        if any(numbers.get(letter) != number for number, letter in enumerate(LETTERS) if letter != "_"):
            raise ValueError(f"the pronunciation weights fit only {USUAL_MODEL}")

    def _prepare(self, folder: Path) -> None:
        from core.speech.weights import shipped

        self._weights = shipped()

    def outputs(self, speech: "Samples") -> tuple["Table", "Table"]:
        """The letters' log-probabilities and the states, for each frame."""
        session = self._loaded.session
        with cores.shared.patiently():
            letters, states = session.run(None, {"samples": (speech - speech.mean()) / (speech.std() + 1e-7)})
        return letters, states

    def frames_of(self, speech: "Samples") -> "Frames":
        """For speech that fits in one of Whisper's windows: the cost grows with the square of its length."""
        return self._weights.frames(*self.outputs(speech))

    def settle(self, frames: "Frames", timed: Hearing, wordings: Sequence[str]) -> Hearing | None:
        """The whole hearing, if the note is plainly one of the wordings. `timed` has no words yet."""
        from core.speech.clear import wording_heard
        from core.speech.sounding import soundings_of

        if (said := wording_heard(frames, wordings)) is None:
            return None
        heard = replace(timed, transcript=said, fits=(Fit(said, 0.0, ()),))
        return replace(heard, soundings=soundings_of(heard, wordings, frames, self._weights, None))

    def sound_out(
        self,
        samples: "Samples",
        heard: Hearing,
        wordings: Sequence[str],
        rescore: "Rescore",
        frames: "Frames | None" = None,
    ) -> Hearing:
        from adapters.speech.whisper import speech_windows
        from core.speech.sounding import soundings_of

        frames = frames or self.frames_of(*speech_windows(samples, heard.speech))
        return replace(heard, soundings=soundings_of(heard, wordings, frames, self._weights, rescore))
