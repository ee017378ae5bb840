"""Choices that English leaves free: where a phrase or a particle stands, an optional word, `to` or `-ing`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from core.language import lexicon as lx
from core.language.normalise import Words

_PARTICLES = {"up", "down", "on", "off", "out", "away", "back", "over"}
_TAKES_ON = {"turn", "put", "switch", "try"}  # After other verbs, `on` is a preposition and stays.
# A phrase that starts with one of these may open a sentence or close it.
_MOVABLE = {
    *("if", "when", "because", "although", "while", "unless", "before", "after", "since", "until", "once"),
    *("in", "on", "at", "during", "for", "by", "last", "next", "every"),
}
_MOVABLE_WORDS = {
    "please",
    "today",
    "tomorrow",
    "yesterday",
    "tonight",
    "now",
    "sometimes",
    "unfortunately",
    "however",
}
_TAKES_EITHER = {"like", "love", "hate", "prefer", "start", "begin", "continue"}
_OPENS_A_CLAUSE = lx.SUBJECTS | lx.ARTICLES | {"there", "this", "my", "your", "his", "her", "our", "their"}
_SAME = [
    (re.compile(rf"\b(?:{pattern})\b"), plain)
    for pattern, plain in (
        ("lots of", "a lot of"),
        (r"(?:around|approximately|roughly)(?= \d)", "about"),
        (r"around(?= t?here)", "near"),
        ("towards", "toward"),
        (r"(some|any|every)body", r"\1one"),
        (r"(than|as) (i|you|he|she|we|they) (?:am|is|are|do|does|did|was|were|can)$", r"\1 \2"),
        (r"(than|as) me$", r"\1 i"),
        (r"(all|both|half) of(?= (?:the|my|your|his|our|their|these|those) )", r"\1"),
        (r"(help\w*(?: (?:me|you|him|her|us|them))?) to", r"\1"),
        ("in order to", "to"),
    )
]


def _is_gerund(word: str) -> bool:
    return word.endswith("ing") and bool(lx.lemmas(word, "verb") - {word})


def plain(words: Words) -> Words:
    """The sentence with each free choice made in one way."""
    text = " ".join(words)
    for pattern, replacement in _SAME:
        text = pattern.sub(replacement, text)
    kept: list[str] = []
    for word, following in pairwise([*text.split(), ""]):
        last = kept[-1] if kept else ""
        if word == "that" and last and last not in lx.FUNCTION_WORDS and following in _OPENS_A_CLAUSE:
            continue
        is_after_verb = lx.lemmas(last) & _TAKES_EITHER and "would" not in kept[-3:]
        kept += (
            ["to", min(lx.lemmas(word, "verb") - {word})] if is_after_verb and _is_gerund(word) else [word]
        )
    return tuple(kept)


def _moves(words: Words) -> Iterator[Words]:
    for cut in range(1, len(words)):
        head = words[:cut]
        tail = words[cut:]
        verbs = lx.lemmas(head[-1], "verb")
        is_phrase = tail[0] in _MOVABLE and len(tail) > 1 and head[-1] not in lx.FUNCTION_WORDS - lx.PRONOUNS
        # `It depends on the client` cannot open with its `on`: the phrase must not belong to the verb.
        is_bound = tail[0] in lx.PREPOSITIONS and bool(verbs) and len(head) < 4
        if (is_phrase and not is_bound) or (len(tail) == 1 and tail[0] in _MOVABLE_WORDS):
            yield tail + head
        if tail[0] in _PARTICLES and verbs and (tail[0] != "on" or verbs & _TAKES_ON):
            for end in range(cut + 2, min(len(words), cut + 4) + 1):
                is_object = (
                    words[cut + 1] not in lx.PREPOSITIONS | lx.OBJECTS
                    and words[end - 1] not in lx.FUNCTION_WORDS
                )
                if is_object and (end == len(words) or words[end] in lx.FUNCTION_WORDS | _MOVABLE_WORDS):
                    yield (*head, *words[cut + 1 : end], words[cut], *words[end:])
    if "please" in words[1:-1] and words[0] in lx.MODALS | {"would", "will"}:
        yield (*(word for word in words if word != "please"), "please")


def is_rearranged(one: Words, other: Words) -> bool:
    return one == other or (sorted(one) == sorted(other) and (other in _moves(one) or one in _moves(other)))
