"""Traditional Chinese, which is made from the Simplified that Mynah's own text is written in."""

from functools import cache, lru_cache
from typing import Any

from core.language.normalise import has_han, simplified

TRADITIONAL = "zh_Hant"


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)


def in_taiwans_terms(text: str) -> str:
    """設定 for 设置. That suits an interface, but would change what some cards mean."""
    return str(_converter("s2twp").convert(text))


@lru_cache(4096)
def _traditional(text: str) -> str:
    return str(_converter("s2tw").convert(text)) if has_han(text) else text


def in_script_of(language: str, text: str) -> str:
    """Only for Mynah's own content. A learner's text, which may be Japanese, stays as they wrote it."""
    return _traditional(text) if language == TRADITIONAL else text


def chinese_of(text: str) -> str:
    """Which Chinese it is written in."""
    return "zh" if simplified(text) == text else TRADITIONAL
