"""A small local text model: fetched on first use, and never waited for in a conversation."""

import json
import logging
import math
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from adapters.model_cache import converted_folder

log = logging.getLogger(__name__)
MOST_TOKENS = 160
_RETRY_AFTER = 1800
_WEIGHTS = "mynah.onnx"
_COMPANIONS = ["config.json", "tokenizer.json"]


def _convert(source: Path, target: Path) -> None:
    from adapters.language.convert import convert  # Slow to import, and needed once.

    convert(source, target)


class Encoder:
    def __init__(self, name: str) -> None:
        """`name` is a hub name, a folder, or `off`."""
        self.name = name
        self._session: Any = None
        self._loading = threading.Lock()
        self._reading_disk = threading.Lock()
        self._has_tried_disk = False
        self._rests_until = 0.0

    @property
    def is_fetched(self) -> bool:
        return Path(self.name).expanduser().is_dir() or converted_folder(self.name).exists()

    def load(self) -> bool:
        """Blocks until the model is there. False, with a line in the log, if it cannot be had."""
        with self._loading:
            if not self._load_from_disk() and self.name != "off" and time.monotonic() >= self._rests_until:
                try:
                    self.open_or_raise()
                except Exception as failure:
                    self._rests_until = time.monotonic() + _RETRY_AFTER
                    log.warning(
                        "The text model %s cannot be used, so rules work alone: %s",
                        self.name,
                        str(failure)[:200],
                    )
        return self._session is not None

    def _load_from_disk(self) -> bool:
        """Under a lock of its own, which is never held through a download."""
        with self._reading_disk:
            if self.name != "off" and not self._has_tried_disk:
                self._has_tried_disk = True
                with suppress(Exception):  # `load` tries again, and says why.
                    self.open_or_raise(may_fetch=False)
        return self._session is not None

    def open_or_raise(self, *, may_fetch: bool = True) -> None:
        from adapters.hub import store

        sources = [*_COMPANIONS, "model.safetensors"]
        recipe = store.Recipe(self.name, [self.name], _WEIGHTS, _COMPANIONS, sources, _convert)
        self._session = store.load(recipe, self._open, may_fetch=may_fetch)

    def _open(self, folder: Path) -> Any:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)
        labels = json.loads((folder / "config.json").read_text()).get("id2label", {})
        self._labels = [labels[number].lower() for number in sorted(labels)]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(folder / _WEIGHTS, options, ["CPUExecutionProvider"])

    def is_ready(self) -> bool:
        """If it is not, it starts loading in the background."""
        is_due = time.monotonic() >= self._rests_until and not self._loading.locked()
        if self._session is None and self.name != "off" and is_due:
            threading.Thread(target=self.load, daemon=True).start()
        return self._session is not None

    def is_ready_soon(self) -> bool:
        """Waits for a model that is on the disk, but not for a download."""
        if self._session is None and self.name != "off" and self.is_fetched:
            self._load_from_disk()
        return self.is_ready()

    def _run(self, *texts: str) -> Any:
        import numpy as np

        tokens = self._tokenizer.encode(*(text.encode(errors="replace").decode() for text in texts))
        given = {"ids": tokens.ids, "places": range(len(tokens.ids)), "segments": tokens.type_ids}
        return self._session.run(None, {name: np.array(v, np.int64) for name, v in given.items()})[0][0]

    def embed(self, text: str) -> Any:
        """A vector of length 1."""
        vector = self._run(text)
        return vector / math.sqrt(vector @ vector)

    def judge(self, premise: str, claim: str) -> dict[str, float]:
        """The probabilities of entailment, neutral and contradiction."""
        odds = [math.exp(logit) for logit in self._run(premise, claim)]
        return {label: odd / sum(odds) for label, odd in zip(self._labels, odds, strict=True)}
