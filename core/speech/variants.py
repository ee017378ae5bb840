"""Whether a wording was said with a small slip. The sounds propose one, and the recogniser weighs it."""

import math
from collections.abc import Callable
from typing import NamedTuple

from core.speech.model import Variant
from core.speech.reading import Reading, Table
from core.speech.small_changes import KINDS, Change, small_changes
from core.speech.small_changes import applied as with_change
from core.speech.weights import applied

# A text's log-probability given the audio, and given silence, which is what the recogniser expects anyway.
Rescore = Callable[[str], tuple[float, float]]

_LEAST_PROMISE = -7.0
_MOST_PROPOSED = 2
_AS_PROMISING = 5.0
# A short word can be squeezed in, or spared, almost anywhere.
_HANDICAPS = {"added": 6.0, "dropped": 2.0}


class Proposal(NamedTuple):
    change: Change
    by_sound: float
    by_letter: float

    @property
    def promise(self) -> float:
        return self.by_sound + 0.4 * self.by_letter - _HANDICAPS.get(self.change.kind, 0.0)


def proposals(reading: Reading) -> list[Proposal]:
    every = (Proposal(change, *reading.gains(change)) for change in small_changes(reading.words))
    best = sorted(every, key=lambda proposal: -proposal.promise)[:_MOST_PROPOSED]
    return [each for each in best if each.promise > max(_LEAST_PROMISE, best[0].promise - _AS_PROMISING)]


def _scaled(nats: float, least: float, most: float) -> float:
    return min(most, max(least, nats)) / 5


def measured(reading: Reading, rescore: Rescore) -> dict[str, list[float]]:
    """A recogniser leans to good grammar, so what counts is how far the audio moves it from that leaning.

    A small gain means more in speech that is otherwise clear.
    """
    found = {}
    for change, by_sound, by_letter in proposals(reading):
        text = with_change(reading.words, change)
        heard, expected = (
            new - old for new, old in zip(rescore(text), rescore(" ".join(reading.words)), strict=True)
        )
        gains = [
            _scaled(by_sound, -14, 16),
            _scaled(by_letter, -18, 20),
            _scaled(heard, -15, 5),
            _scaled(heard - expected, -6, 14),
        ]
        clearness = math.exp((reading.by_sound.score + max(0.0, by_sound)) / reading.length)
        kinds = [float(change.kind == kind) for kind in KINDS]
        in_clear_speech = [clearness * measure for measure in (1.0, *kinds, *gains)]
        # A lost ending is a short sound, and shows differently from a whole word.
        of_an_ending = [gain * (change.kind == "shortened") for gain in gains]
        found[text] = [*kinds, *gains, *in_clear_speech, *of_an_ending]
    return found


def likeliest(reading: Reading, rescore: Rescore, weights: Table) -> Variant | None:
    odds = {
        text: float(applied(weights, measures)[0]) for text, measures in measured(reading, rescore).items()
    }
    text = max(odds, key=odds.__getitem__, default=None)
    return None if text is None else Variant(text, 1 / (1 + math.exp(-odds[text])))
