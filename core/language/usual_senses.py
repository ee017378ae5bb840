"""Which of CC-CEDICT's words for an English one are usual. `training/senses.py` fits the weights."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import log1p
from pathlib import Path

from core.language import cedict, lexicon
from core.language.cedict import Rendering

FILE = Path(__file__).with_name("usual_senses.json")


@dataclass(frozen=True)
class Usage:
    """In translated sentences: how often a Chinese word occurs, and stands for an English one."""

    words: Mapping[str, int]
    pairs: Mapping[str, int]


def features(english: str, option: Rendering, usage: Usage) -> list[float]:
    chinese = option.chinese
    paired = usage.pairs.get(f"{cedict.key_of(english)}|{chinese}", 0)
    parts = lexicon.parts_of_speech(english)
    is_another_part = bool(parts) and ("verb" not in parts if option.is_verb else parts == {"verb"})
    return [
        log1p(paired),
        paired / (1 + usage.words.get(chinese, 0)),
        log1p(usage.words.get(chinese, 0)),
        log1p(cedict.compounds(chinese)) * (len(chinese) > 1),
        log1p(min(map(cedict.compounds, chinese))),
        log1p(option.place),
        log1p(option.senses),
        len(chinese) == 1,
        len(chinese) > 2,
        len(chinese) > 3,
        option.is_qualified,
        option.is_unusual,
        option.is_a_name != english[0].isupper(),
        option.is_countable,
        is_another_part,
    ]


@cache
def _fitted() -> tuple[list[float], Usage]:
    held = json.loads(FILE.read_text(encoding="utf-8"))
    return held["weights"], Usage(held["words"], held["pairs"])


def ranked(english: str) -> list[tuple[float, Rendering]]:
    """The likeliest first, each with its log-odds."""
    weights, usage = _fitted()
    scored = (
        (sum(w * x for w, x in zip(weights, features(english, option, usage), strict=True)), option)
        for option in cedict.renderings(english)
    )
    return sorted(scored, key=lambda pair: -pair[0])


@cache
def common_characters() -> frozenset[str]:
    return frozenset("".join(_fitted()[1].words))
