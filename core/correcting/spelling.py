"""Misspelt words. A word that is merely unknown, as names and jargon are, is left alone."""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.language import dictionary, lexicon
from core.language.variants import american

_COMMON = 400  # Occurrences. A rarer word is not offered as what was meant.
_AFFIXED = re.compile(r"(?:re|un|pre|de|co|non|mis|sub|multi|auto)(\w{4,})")
# Newer than the word lists.
_OFFICE_WORDS = lexicon.word_set(
    "admin agile async backend blog changelog config demo deprecate devops emoji frontend infra laptop "
    "login logout mentee metadata offsite onsite podcast prod repo retro scrum selfie signup specs sync "
    "tech tweet vlog webinar wechat wiki wifi"
)


@cache
def _common_words() -> list[str]:
    return lexicon.words_as_frequent_as(_COMMON)


def _is_compound(word: str) -> bool:
    halves = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))
    return any(
        all(
            lexicon.frequency(half) > 5000 and (len(half) > 3 or half in lexicon.PREPOSITIONS)
            for half in pair
        )
        for pair in halves
    )


def _is_known(word: str) -> bool:
    if (
        lexicon.is_word(word)
        or word in lexicon.CASUAL
        or american(word) != word
        or dictionary.senses_of(word)
    ):
        return True
    stem = re.sub(r"(?:s|ed|ing)$", "", word)
    return word in _OFFICE_WORDS or stem in _OFFICE_WORDS


def _is_coined(word: str) -> bool:
    affixed = _AFFIXED.fullmatch(word)
    return bool(affixed and lexicon.is_word(affixed[1])) or _is_compound(word)


def _skeleton(word: str) -> str:
    """Vowels and doubled letters are what learners most often get wrong."""
    return word[0] + re.sub(r"[aeiouy]", "", re.sub(r"(.)\1", r"\1", word[1:]))


@lru_cache(4096)
def _near(word: str) -> list[tuple[str, int]]:
    most = 2 if len(word) > 5 else 1
    found = process.extract(word, _common_words(), scorer=OSA.distance, score_cutoff=most, limit=None)
    return [(other, int(distance)) for other, distance, _ in found]


def meant_by(word: str, expected: Collection[str] = ()) -> str | None:
    """The right spelling, if this one is wrong. `expected` holds the words that are likely here."""
    if len(word) < 3 or not re.fullmatch("[a-z]+", word) or word in expected or _is_known(word):
        return None
    # Two slips make a name look like a word, unless they keep its sound.
    near = [
        (other, distance)
        for other, distance in _near(word)
        if other in expected
        or (len(word) > 3 and distance == 1 and not _is_coined(word))
        or (_skeleton(other) == _skeleton(word) and len(word) > 3)
        or (len(word) > 7 and other[:3] == word[:3] and not _is_coined(word))
        or (
            sorted(other) == sorted(word)
            and distance == 1
            and (len(word) > 3 or other in lexicon.FUNCTION_WORDS)
        )
    ]
    ranked = sorted(
        near,
        key=lambda pair: (
            pair[0] not in expected,
            pair[1],
            _skeleton(pair[0]) != _skeleton(word),
            pair[0][0] != word[0],
            -lexicon.frequency(pair[0]),
        ),
    )
    return ranked[0][0] if ranked else None
