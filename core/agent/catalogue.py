"""Which of an endpoint's models to offer a learner."""

import hashlib
import re
from collections.abc import Iterable

from rapidfuzz import fuzz

_NAME = re.compile(r"[\w./:@+~-]{1,200}", re.ASCII)
_NOT_FOR_CHAT = re.compile(r"embed|rerank|whisper|tts|transcribe|realtime|dall-e|image|moderation", re.I)


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def chat_models(listed: Iterable[str], like: str) -> list[str]:
    """The nearest names first. Gemini lists each with a prefix that it does not need."""
    names = {name.removeprefix("models/") for name in listed}
    usable = sorted(name for name in names if is_name(name) and not _NOT_FOR_CHAT.search(name))
    return sorted(usable, key=lambda name: -fuzz.ratio(name, like))


def tag_of(name: str) -> str:
    """Stands for the name in a button, whose payload is too short for some."""
    return hashlib.sha256(name.encode()).hexdigest()[:12]
