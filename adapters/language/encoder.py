"""A model that embeds a sentence, or judges whether one follows from another."""

import json
import math
from pathlib import Path
from typing import Any

from adapters.language.local_model import LocalModel

MOST_TOKENS = 160


class Encoder(LocalModel):
    most_tokens = MOST_TOKENS

    def _convert(self, source: Path, target: Path) -> None:
        from adapters.language.convert import convert  # Slow to import, and needed once.

        convert(source, target)

    def _prepare(self, folder: Path) -> None:
        labels = json.loads((folder / "config.json").read_text()).get("id2label", {})
        self._labels = [labels[number].lower() for number in sorted(labels)]

    def _run(self, *texts: str) -> Any:
        tokens = self._loaded.tokenizer.encode(*(text.encode(errors="replace").decode() for text in texts))
        return self._outputs(ids=tokens.ids, places=range(len(tokens.ids)), segments=tokens.type_ids)[0][0]

    def embed(self, text: str) -> Any:
        """A vector of length 1."""
        vector = self._run(text)
        return vector / math.sqrt(vector @ vector)

    def judge(self, premise: str, claim: str) -> dict[str, float]:
        """The probabilities of entailment, neutral and contradiction."""
        odds = [math.exp(logit) for logit in self._run(premise, claim)]
        return {label: odd / sum(odds) for label, odd in zip(self._labels, odds, strict=True)}
