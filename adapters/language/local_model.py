"""A small local model: fetched on first use, and never waited for in a conversation."""

import json
import logging
import threading
import time
from abc import abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from adapters.language import word_table
from adapters.language.word_table import WordTable
from adapters.model_cache import converted_folder
from adapters.onnx_session import open_session
from core.idle import Unloadable, give_memory_back

log = logging.getLogger(__name__)
_RETRY_AFTER = 1800


class Parts(NamedTuple):
    session: Any
    tokenizer: Any
    words: WordTable | None = None  # None if the graph holds its own.


class LocalModel(Unloadable):
    weights = "mynah.onnx"
    # Tells apart what is made from one hub model for different uses.
    variant = ""
    vocabulary = "tokenizer.json"
    most_tokens: int | None = None
    threads = 1
    failure_warning = "The text model %s cannot be used, so rules work alone: %s"

    def __init__(self, name: str) -> None:
        """`name` is a hub name, a folder, or `off`."""
        self.name = name
        self._parts: Parts | None = None
        self._is_asleep = False  # Unloaded while idle. It counts as ready, and its next use wakes it.
        self._loading = threading.Lock()
        self._reading_disk = threading.Lock()
        self._has_tried_disk = False
        self._rests_until = 0.0

    @property
    def is_fetched(self) -> bool:
        return Path(self.name).expanduser().is_dir() or converted_folder(self.name + self.variant).exists()

    def load(self) -> bool:
        """Blocks until the model is there. False, with a line in the log, if it cannot be had."""
        with self._loading:
            if not self._load_from_disk() and self.name != "off" and time.monotonic() >= self._rests_until:
                try:
                    self.open_or_raise()
                except Exception as failure:
                    self._rests_until = time.monotonic() + _RETRY_AFTER
                    log.warning(self.failure_warning, self.name, str(failure)[:200])
        return self._parts is not None

    def _load_from_disk(self) -> bool:
        """Under a lock of its own, which is never held through a download."""
        with self._reading_disk:
            if self.name != "off" and not self._has_tried_disk:
                self._has_tried_disk = True
                with suppress(Exception):  # `load` tries again, and says why.
                    self.open_or_raise(may_fetch=False)
                self._is_asleep = False
        return self._parts is not None

    def open_or_raise(self, *, may_fetch: bool = True) -> None:
        from adapters.hub import store

        companions = ["config.json", self.vocabulary]
        sources = [*companions, "model.safetensors"]
        recipe = store.Recipe(
            self.name,
            [self.name],
            self.weights,
            companions,
            sources,
            self._convert,
            self.variant,
            self.vocabulary,
        )
        self._parts = store.load(recipe, self._open, may_fetch=may_fetch)
        self.note_use()
        give_memory_back()

    def _read_vocabulary(self, file: Path) -> Any:
        from adapters.language.vocabulary import read_tokenizer

        return read_tokenizer(file, self.most_tokens)

    def _open(self, folder: Path) -> Parts:
        tokenizer = self._read_vocabulary(folder / self.vocabulary)
        self._prepare(folder)
        session = open_session(folder / self.weights, self.threads)
        if not any(wanted.name == "rows" for wanted in session.get_inputs()):
            return Parts(session, tokenizer)
        width = json.loads((folder / "config.json").read_text())["hidden_size"]
        return Parts(session, tokenizer, WordTable(folder / word_table.FILE, width))

    def unload(self) -> None:
        with self._reading_disk:
            self._is_asleep, self._parts, self._has_tried_disk = True, None, False

    @property
    def _loaded(self) -> Parts:
        self.note_use()
        parts = self._parts or (self._parts if self._load_from_disk() else None)
        if parts is None:
            raise FileNotFoundError(f"{self.name} is no longer on the disk")
        return parts

    def is_ready(self) -> bool:
        """If it is not, it starts loading in the background."""
        if self._parts is not None or self._is_asleep:
            return True
        if self.name != "off" and time.monotonic() >= self._rests_until and not self._loading.locked():
            threading.Thread(target=self.load, daemon=True).start()
        return False

    def is_ready_soon(self) -> bool:
        """Waits for a model that is on the disk, but not for a download."""
        if self._parts is None and self.name != "off" and (self._is_asleep or self.is_fetched):
            self._load_from_disk()
        return self.is_ready()

    @abstractmethod
    def _convert(self, source: Path, target: Path) -> None: ...

    @abstractmethod
    def _prepare(self, folder: Path) -> None:
        """Read whatever else it needs, before it is first run."""

    def _outputs(self, **inputs: Iterable[int]) -> Any:
        import numpy as np

        parts = self._loaded
        arrays: dict[str, Any] = {name: np.fromiter(given, np.int64) for name, given in inputs.items()}
        if parts.words:
            arrays["rows"] = np.frombuffer(parts.words.rows(arrays["ids"]), np.int8)
        return parts.session.run(None, arrays)
