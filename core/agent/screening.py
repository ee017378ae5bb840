"""What must not reach a model, a trace or a learner."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from core.cards.store import cards
from core.db.engine import Tx
from core.errors import SetupError
from core.language import glossary
from core.language.normalise import fold
from core.review.model import StudyCard
from core.review.store import IS_PRIVATE, study_cards

WITHHELD = "[private]"
_KEY = re.compile(r"(?<![\w-])(?:sk-|gsk_|xai-|AIza|hf_)[\w-]{16,}", re.ASCII)


def holds_key(text: str) -> bool:
    return _KEY.search(text) is not None


def without_keys(text: str) -> str:
    return _KEY.sub("[key]", text)


class Rules:
    """The operator's moderation rules: a phrase on each line, or `re:` and a regular expression."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._patterns = []
        for number, line in enumerate(map(str.strip, lines), 1):
            if line and not line.startswith("#"):
                phrase = rf"(?<![a-z]){re.escape(fold(line))}(?![a-z])"
                try:
                    self._patterns.append(re.compile(line[3:] if line.startswith("re:") else phrase, re.I))
                except re.error as fault:
                    raise SetupError(
                        f"Line {number} of MYNAH_MODERATION_FILE is no pattern: {fault}."
                    ) from None

    def forbid(self, text: str) -> bool:
        folded = fold(text.replace("*", "")) if self._patterns else ""
        return any(pattern.search(folded) for pattern in self._patterns)


def _secrets_of(studied: StudyCard) -> tuple[str, ...]:
    """Of a card that was picked from their work, the sentence. Its expression is in any dictionary."""
    card = studied.card
    is_picked = card.hand_added_at and card.examples and glossary.lists(card.text)
    wordings = card.examples if is_picked else (*studied.texts, *studied.meanings)
    return (*wordings, studied.progress.own_sentence)


def private_wordings(tx: Tx, learner_id: int) -> list[str]:
    found = study_cards(tx, learner_id, IS_PRIVATE, order=[cards.c.hand_added_at.desc()])
    wordings = {
        wording.strip(" .!?。！？")
        for studied in found
        if studied.card.private
        for wording in _secrets_of(studied)
    }
    # A lone short word gives nothing away, and hiding it would garble every other sentence.
    return sorted((w for w in wordings if len(w) >= (5 if w.isascii() else 2)), key=len, reverse=True)


def scrubbed(value: Any, secrets: Sequence[str]) -> Any:
    """A message with private wordings taken out, wherever they came in: typed, remembered or read."""
    if isinstance(value, list):
        return [scrubbed(item, secrets) for item in value]
    if isinstance(value, dict):
        said = ("content", "text", "tool_calls", "function", "arguments")
        return {name: scrubbed(item, secrets) if name in said else item for name, item in value.items()}
    if isinstance(value, str):
        lowered = value.lower()
        for secret in secrets:
            for form in {secret, json.dumps(secret, ensure_ascii=False)[1:-1], secret.replace("'", "’")}:
                if form.lower() in lowered:
                    value = re.sub(re.escape(form), WITHHELD, value, flags=re.I)
    return value
