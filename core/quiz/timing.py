"""Thinking time: the time that an answer took, less what reading and typing took."""

from collections.abc import Sequence

from core.language.normalise import has_han

IDLE_SECONDS = 300
# For so long, any text is taken as the answer to a problem. After that, only what looks like one.
WORKING_SECONDS = 2 * 3600
DEFAULT_PACE = 0.4  # Seconds a keystroke: 30 words a minute, on a phone.
_PACE_RANGE = (0.08, 0.9)
_SAMPLES = 20
_GLANCE = 1.0
_RECORDING = 1.5  # Finding the microphone button, and the upload.


def keystrokes(text: str) -> int:
    """A Chinese character takes about three."""
    return sum(3 if has_han(character) else 1 for character in text)


def reading_seconds(shown: str) -> float:
    return _GLANCE + 0.05 * keystrokes(shown)


def pace(samples: Sequence[float]) -> float:
    """Their quicker answers hold the least thinking, so the lower quartile stands for typing alone."""
    if not samples:
        return DEFAULT_PACE
    trust = min(1.0, len(samples) / 5)
    return trust * sorted(samples)[len(samples) // 4] + (1 - trust) * DEFAULT_PACE


def thinking_seconds(latency: float, shown: str, typed: str, samples: Sequence[float]) -> float:
    return max(0.0, latency - reading_seconds(shown) - pace(samples) * keystrokes(typed))


def thinking_before_note(latency: float, shown: str, note_seconds: float) -> float:
    return max(0.0, latency - reading_seconds(shown) - note_seconds - _RECORDING)


def with_sample(samples: Sequence[float], latency: float, shown: str, typed: str) -> tuple[float, ...]:
    """Learn from a right answer, if it is long enough to show a pace."""
    if keystrokes(typed) < 12:
        return tuple(samples)
    sample = (latency - reading_seconds(shown) - _GLANCE) / keystrokes(typed)
    return (*samples, round(min(max(sample, _PACE_RANGE[0]), _PACE_RANGE[1]), 3))[-_SAMPLES:]
