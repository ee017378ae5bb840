"""How well a row of words explains a CTC model's frames, and how much better another row would."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Way = tuple[int, ...]  # A word as the model's tokens. Token 0 is the blank.
ANYTHING: Way = (-1,)  # Stands for a word whose tokens are not known.

_NEVER = -1e6
_LEAST_FRAME = -25.0


class _Pass:
    """A state has, for each number of frames, the best score of the paths that have used that many."""

    def __init__(self, frames: Scores) -> None:
        # The last row is for ANYTHING, which explains every frame.
        self._sums = np.pad(np.cumsum(frames.T, axis=1), ((0, 1), (1, 0)))
        self.start: Scores = self._sums[0]

    def after_token(self, state: Scores, token: int | slice) -> Scores:
        """One frame or more of the token, and then any number of blanks."""
        sums = self._sums[token]
        held = np.full(np.broadcast_shapes(state.shape, sums.shape), _NEVER)
        held[..., 1:] = sums[..., 1:] + np.maximum.accumulate(state - sums, axis=-1)[..., :-1]
        return self.start + np.maximum.accumulate(held - self.start, axis=-1)

    def through(self, state: Scores, way: Way) -> list[Scores]:
        states = [state]
        for token in way:
            states.append(self.after_token(states[-1], token))
        return states

    def after_word(self, state: Scores, ways: Sequence[Way]) -> Scores:
        return np.asarray(np.max([self.through(state, way)[-1] for way in ways], axis=0))

    def along(self, words: Sequence[Sequence[Way]]) -> list[Scores]:
        states = [self.start]
        for ways in words:
            states.append(self.after_word(states[-1], ways))
        return states


class Alignment:
    """Scores are in nats, and 0 is what the model hears if it is left to itself."""

    def __init__(self, log_chances: NDArray[np.floating], words: Sequence[Sequence[Way]]) -> None:
        frames = np.maximum(log_chances - log_chances.max(axis=1, keepdims=True), _LEAST_FRAME).astype(float)
        self._frames = frames
        self._words = words
        self._forward = _Pass(frames)
        self._backward = _Pass(frames[::-1])
        self._before = self._forward.along(words)
        self._after = self._backward.along([[way[::-1] for way in ways] for ways in words[::-1]])[::-1]
        self.score = float(self._before[-1][-1])

    @property
    def is_possible(self) -> bool:
        """Not if there are more tokens than frames."""
        return self.score > _NEVER / 2

    def _joined(self, state: Scores, next_word: int) -> float:
        return float((state + self._after[next_word][::-1]).max())

    def gain(self, start: int, end: int, words: Sequence[Sequence[Way]]) -> float:
        """If these words stood in the place of those from `start` up to `end`."""
        state = self._before[start]
        for ways in words:
            state = self._forward.after_word(state, ways)
        return self._joined(state, end) - self.score

    def misfit(self, word: int) -> float:
        return max(0.0, self.gain(word, word + 1, [[ANYTHING]]))

    def way_taken(self, word: int) -> int:
        ways = self._words[word]
        gains = [self.gain(word, word + 1, [[way]]) for way in ways] if len(ways) > 1 else [0.0]
        return int(np.argmax(np.round(gains, 6)))

    def rivals(self, word: int, way: Way) -> Scores:
        """A row for each token, with the gain from each other in its place. Column 0 leaves it out."""
        before = self._forward.through(self._before[word], way)
        after = self._backward.through(self._after[word + 1], way[::-1])[::-1]
        own = self._joined(before[-1], word + 1)
        rows = []
        for place in range(len(way)):
            rest = after[place + 1][::-1]
            row = (self._forward.after_token(before[place], slice(-1)) + rest).max(axis=1)
            row[0] = (before[place] + rest).max()
            rows.append(row - own)
        return np.array(rows)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Each word's frames. Two words share the blanks between them."""
        edges = []
        for before, after in zip(self._before, self._after, strict=True):
            scores = before + after[::-1]
            best = np.flatnonzero(scores >= scores.max() - 1e-6)
            edges.append((int(best[0]), int(best[-1])))
        spans = []
        for (previous_end, start), (end, next_start) in pairwise(edges):
            first = max(start - 3, (previous_end + start) // 2)
            spans.append((first, max(first + 1, min(end + 3, (end + next_start + 1) // 2))))
        return spans
