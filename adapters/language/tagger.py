"""The grammar model: RoBERTa from the hub, with the adapter that training/train_grammar.py makes."""

import json
import zlib
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

from adapters.language.local_model import LocalModel
from core.correcting.tags import GAP_TAGS, PATTERNS, WORD_TAGS, Action, Guess
from core.language.inflection import Form

ADAPTER = Path(__file__).with_name("grammar.safetensors")
_MOST_TOKENS_IN_A_WORD = 6
_LEAST_CHANCE = 0.01


class GrammarModel(LocalModel):
    weights = "grammar.onnx"

    def __init__(self, name: str, adapter: Path = ADAPTER) -> None:
        super().__init__(name)
        self._adapter = adapter

    @cached_property
    def variant(self) -> str:  # type: ignore[override]
        """A new adapter is merged afresh."""
        return f"-grammar-{zlib.crc32(self._adapter.read_bytes()):08x}"

    def _convert(self, source: Path, target: Path) -> None:
        from adapters.language.convert_tagger import convert  # Slow to import, and needed once.

        convert(source, self._adapter, target, self.weights)

    def _prepare(self, folder: Path) -> None:
        from safetensors import safe_open

        stored: Any = safe_open(self._adapter, "numpy")  # type: ignore[no-untyped-call, unused-ignore]
        about = json.loads(stored.metadata()["about"])
        self._fillers: list[str] = about["fillers"]
        self._names = {
            tag: list(map(PATTERNS.index, names)) for tag, names in about["names"].items() if names
        }

    def _guesses(self, known: Sequence[Action | Form], tags: Any, patterns: Any, fillers: Any) -> list[Guess]:
        guesses = [
            Guess(
                tag,
                float(chance),
                PATTERNS[max(self._names[tag], key=patterns.__getitem__)],
                self._fillers[fillers.argmax()],
            )
            for tag, chance in zip(known, tags.tolist(), strict=True)
            if chance >= _LEAST_CHANCE and tag in self._names
        ]
        return sorted(guesses, key=lambda guess: -guess.chance)

    def tag(self, words: Sequence[str]) -> tuple[list[list[Guess]], list[list[Guess]]]:
        pieces = [
            self._loaded.tokenizer.encode(
                word.encode(errors="replace").decode(), add_special_tokens=False
            ).ids
            for word in ("<s>", *words, "</s>")
        ]
        pieces = [piece[:_MOST_TOKENS_IN_A_WORD] for piece in pieces]
        starts = list(accumulate(map(len, pieces), initial=0))
        outputs = self._outputs(
            ids=(token for piece in pieces for token in piece),
            places=range(starts[-1]),
            segments=[0] * starts[-1],
            firsts=starts[:-1],
            lasts=(start - 1 for start in starts[1:]),
        )
        return (
            [self._guesses(WORD_TAGS, *row) for row in zip(*outputs[:3], strict=True)],
            [self._guesses(GAP_TAGS, *row) for row in zip(*outputs[3:], strict=True)],
        )
