"""From evidence to a chance, by the weights that training/train_marking.py fits."""

import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from core.marking.evidence import Evidence
from core.marking.readers import Likeness

WEIGHTS = Path(__file__).with_name("weights.json")
MODELS = ("judge", "likeness", "tagger")
# Another embedding model has another scale, and shows it on these.
PROBES = (
    ("The meeting is off.", "会议取消了。"),
    ("我们晚了两天。", "中午吃什么？"),
    ("Send the report.", "Share the file."),
)
_PROBE_TOLERANCE = 0.03


@cache
def _shipped() -> Any:
    return json.loads(WEIGHTS.read_text("utf-8"))


def models_behind(names: Iterable[str]) -> str:
    """There are weights for each choice of models."""
    used = {name.partition(":")[0] for name in names}
    return " ".join(model for model in MODELS if model in used)


def chance(question: str, evidence: Evidence) -> float:
    """One small hidden layer, because a difference means more near the card than far from it."""
    fitted = _shipped()[question][models_behind(evidence)]
    total = fitted["bias"]
    for unit, (bias, outward) in enumerate(fitted["units"]):
        inward = sum(fitted["measures"][name][unit] * value for name, value in evidence.items())
        total += outward * max(0.0, bias + inward)
    return 0.5 + math.tanh(total / 2) / 2


def was_fitted_for(likeness: Likeness) -> bool:
    pairs = zip(PROBES, _shipped()["probes"], strict=True)
    return all(abs(likeness(*texts) - seen) < _PROBE_TOLERANCE for texts, seen in pairs)
