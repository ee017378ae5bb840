"""How readily the recogniser took each word of a wording."""

from core.language.normalise import UNSPACED, characters, readings
from core.speech.model import Hearing

_HEARD = -0.2
_UNHEARD = -5.0


def units_of(text: str, language: str) -> tuple[str, ...]:
    return characters(text) if language in UNSPACED else readings(text)[0]


def log_chances(heard: Hearing, text: str, language: str = "en") -> list[float]:
    """One for each space-separated word. With a transcript alone, a word was either heard or not."""
    fit = next((fit for fit in heard.fits if fit.text == text), None)
    scored = fit.words if fit else heard.words if text == heard.transcript else ()
    # The recogniser splits words in its own way, so each takes the worst of its parts.
    known: dict[str, list[float]] = {}
    for word in scored:
        for unit in units_of(word.text, language):
            known.setdefault(unit, []).append(word.score)
    said = set(units_of(heard.transcript, language))

    def chance_of(unit: str) -> float:
        return known[unit].pop(0) if known.get(unit) else _HEARD if unit in said else _UNHEARD

    return [min(map(chance_of, units_of(word, language)), default=0.0) for word in text.split()]
