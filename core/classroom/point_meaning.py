"""Whether a text makes a rubric's point, with no language model. docs/benchmarks.md says how well it does."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from core.language.normalise import has_han
from core.language.sentences import holds, words_in
from core.marking.readers import Likeness

_NAMES_AN_ACT = 0.6
_FEWEST_WORDS = 3  # A shorter sentence is a little like everything.
# Logistic weights, in the order of `Signs.values`. `python -m benchmarks.rubrics --fit` prints them.
_FOR_AN_ACT = (-2.0, 2.1, 3.5, 1.2)
_FOR_A_TOPIC = (-0.4, 3.0, -0.4)


class Act(NamedTuple):
    """Something that a text may be asked to do, such as apologise."""

    wordings: list[str]
    markers: list[str]
    examples: list[str]


class Signs(NamedTuple):
    is_an_act: bool
    values: tuple[float, ...]
    sentence: str  # That shows it best.

    @property
    def chance(self) -> float:
        weights = _FOR_AN_ACT if self.is_an_act else _FOR_A_TOPIC
        return 1 / (1 + math.exp(-sum(w * value for w, value in zip(weights, self.values, strict=True))))


@cache
def _acts() -> list[Act]:
    _, *blocks = Path(__file__).with_name("speech_acts.txt").read_text("utf-8").strip().split("\n\n")
    return [Act(*(line.split(" | ") for line in block.splitlines())) for block in blocks]


def _nearest(texts: Sequence[str], sentences: Sequence[str], likeness: Likeness) -> tuple[float, str]:
    return max((likeness(text, sentence), sentence) for text in texts for sentence in sentences)


def signs_of(point: str, sentences: Sequence[str], likeness: Likeness) -> Signs:
    whole = [sentence for sentence in sentences if len(words_in(sentence)) >= _FEWEST_WORDS] or sentences
    direct, on_topic = _nearest([point], whole, likeness)
    named, act = max((_nearest([point], act.wordings, likeness)[0], act) for act in _acts())
    if named < _NAMES_AN_ACT:
        return Signs(False, (1, direct, has_han(point)), on_topic)
    marked = [each for each in sentences if any(holds(words_in(each), words_in(m)) for m in act.markers)]
    like_an_example, _ = _nearest(act.examples, whole, likeness)
    _, showing = _nearest([point, *act.examples], marked or whole, likeness)
    return Signs(True, (1, bool(marked), like_an_example, direct), showing)
