"""Which action a message means, by a classifier over the example phrasings in `training/requests/`."""

import re
from dataclasses import dataclass
from pathlib import Path

from core.language.classifier import Embed, stored_in

FILE = Path(__file__).with_name("meaning.npz")
OTHER = "other"
# docs/benchmarks.md says how these were chosen.
SURE_ENOUGH_TO_SHOW = 0.45
SURE_ENOUGH_TO_WRITE = 0.7
WORTH_OFFERING = 0.12
_SURE_BY_WORDS = 0.8

CHANGING = frozenset(
    (
        *("add_card", "change_time", "zone", "pace", "language", "pause", "resume", "quiet", "mood"),
        *("log_study", "daily_minutes", "note", "goal", "focus"),
    )
)


@dataclass(frozen=True)
class Guess:
    chances: dict[str, float]  # The likeliest first.

    @property
    def best(self) -> str:
        return next(iter(self.chances))

    @property
    def action(self) -> str:
        """Empty when unsure."""
        least = SURE_ENOUGH_TO_WRITE if self.best in CHANGING else SURE_ENOUGH_TO_SHOW
        return self.best if self.chances[self.best] >= least else ""

    @property
    def likeliest(self) -> list[str]:
        """The two to offer, if either is worth it."""
        two = [action for action in self.chances if action != OTHER][:2]
        return two if self.chances[two[0]] >= WORTH_OFFERING else []


def guess_at(text: str, embed: Embed | None = None) -> Guess:
    chances = stored_in(FILE).chances(text, embed)
    # Asking for a check and just pasting the text come to the same, so they must not split the vote.
    pasted = chances.pop("draft")
    asked = chances.pop("check")
    chances["draft" if pasted > asked else "check"] = pasted + asked
    return Guess(dict(sorted(chances.items(), key=lambda pair: -pair[1])))


def plain_action(text: str) -> str:
    """By its words alone, for a transaction. Empty unless they leave little doubt."""
    if len(re.findall(r"[A-Za-z]+|[\u3400-\u9fff]{2}", text)) < 2:  # As likely a value that was asked for.
        return ""
    guess = guess_at(text)
    return guess.best if guess.chances[guess.best] >= _SURE_BY_WORDS else ""
