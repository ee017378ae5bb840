"""The place that a request names. The first look-up is slow."""

import re

from core.language import lexicon
from core.language.normalise import fold
from core.learners.zones import find_zone

_OFFSET = re.compile(
    r"(?:utc|gmt) ?[+-] ?\d\d?(?::?\d\d)?|[东西][\d一二三四五六七八九十]{1,2}区|[a-z]+/[a-z_/]+"
)
_LONGEST = {"characters": 8, "words": 3}
_LEFT = re.compile(
    r"(?:\bfrom|\bleft|\bnot(?: in)?|no longer in|instead of|\bstill(?: on| use)?|从|离开了?|不在|不是"
    r"|[别还][再在]?[按用])\s*$"
)
_ARRIVED = re.compile(r"(?:\b(?:to|in|at|for|is|use)(?: the)?|[在到来去回成为用按至]了?|时区:?)\s*$")


def _runs(said: str) -> list[tuple[int, int]]:
    """Where a name might stand, the longest first."""
    spans = [
        (start, end)
        for run in re.finditer(r"[\u3400-\u9fff]{2,}", said)
        for start in range(*run.span())
        for end in range(start + 2, min(run.end(), start + _LONGEST["characters"]) + 1)
    ]
    words = list(re.finditer(r"[^\W\d\u3400-\u9fff]+", said))
    for first, word in enumerate(words):
        for last in words[first : first + _LONGEST["words"]]:
            if re.fullmatch(r"[^\d\u3400-\u9fff,;!?]+", said[word.start() : last.end()]):
                spans.append((word.start(), last.end()))
    return sorted(spans, key=lambda span: span[0] - span[1])


def _is_also_a_word(name: str) -> bool:
    """There are towns called Reading, Of and March."""
    return all(
        word in lexicon.FUNCTION_WORDS or lexicon.parts_of_speech(word) or len(word) < 3
        for word in name.split()
    )


def zone_in(text: str) -> str | None:
    """None unless it points to one zone."""
    said = re.sub(
        r"\b(?:us|usa) (?=pacific|eastern|central|mountain)|美国(?=[东西中]部)", "", fold(text)[:300]
    )
    said = re.sub(r"([东西中])(?:部|海岸)", r"美\1", said) if "美国" in fold(text) else said
    if (written := _OFFSET.search(said)) and (zone := find_zone(written[0])):
        return zone
    taken: list[tuple[int, int]] = []
    arrived = set[str]()
    mentioned = set[str]()
    for start, end in _runs(said):
        name = said[start:end]
        if any(start < to and at < end for at, to in taken) or not (zone := find_zone(name)):
            continue
        if re.match("[东西南北中]?(?:路|街|大道|大学|饭店|烤鸭)", said[end:]):  # Named after it.
            taken.append((start, end))
            continue
        is_led_to = _ARRIVED.search(said[:start])
        is_a_zone = re.match(r" ?(?:time|时间|时区)", said[end:]) or name.endswith(("time", "时间"))
        looks_named = (
            name not in text or " " in name or said.rstrip(".!").endswith((f"in {name}", f"to {name}"))
        )
        if name.isascii() and _is_also_a_word(name) and not ((is_a_zone or looks_named) and is_led_to):
            continue
        taken.append((start, end))
        if not _LEFT.search(said[:start]):
            (arrived if is_led_to else mentioned).add(zone)
    zones = arrived or mentioned
    return zones.pop() if len(zones) == 1 else None
