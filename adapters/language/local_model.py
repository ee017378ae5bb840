"""A small local model: fetched on first use, and never waited for in a conversation."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from adapters.model_cache import converted_folder
from adapters.onnx_session import open_session

log = logging.getLogger(__name__)
_RETRY_AFTER = 1800


class LocalModel(ABC):
    weights = "mynah.onnx"
    # Tells apart what is made from one hub model for different uses.
    variant = ""
    vocabulary = "tokenizer.json"
    threads = 1
    failure_warning = "The text model %s cannot be used, so rules work alone: %s"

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
        self._session = store.load(recipe, self._open, may_fetch=may_fetch)

    def _read_vocabulary(self, file: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer: Any = Tokenizer.from_file(str(file))
        self._tokenizer.no_padding()

    def _open(self, folder: Path) -> Any:
        self._read_vocabulary(folder / self.vocabulary)
        self._prepare(folder)
        return open_session(folder / self.weights, self.threads)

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

    @abstractmethod
    def _convert(self, source: Path, target: Path) -> None: ...

    @abstractmethod
    def _prepare(self, folder: Path) -> None:
        """Read whatever else it needs, before it is first run."""

    def _outputs(self, **inputs: Iterable[int]) -> Any:
        import numpy as np

        return self._session.run(None, {name: np.fromiter(given, np.int64) for name, given in inputs.items()})
