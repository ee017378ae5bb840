"""Finding what is worth learning in a text."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.chat import shorten
from core.errors import Refusal
from core.language import dictionary, glossary, lexicon, usual_senses
from core.language.script import in_script_of
from core.marking.readers import Likeness
from core.work import prose

LONGEST = 300_000  # Characters: a film's subtitles, or a hundred pages.
MOST_FOUND = 120
_LONGEST_SENTENCE = 240
# In the subtitles that `lexicon.frequency` counts. A B1 learner knows most words that are commoner.
_RARE = 6000
_VERY_RARE = 1500  # For a word with only a rough meaning.
_SHORTEST_WORD = 5
_FITS = 0.6
_LONE_WORD = re.compile(r"(?<![\w@/.'’-])[A-Za-z][a-z]+(?![\w@/'’-]|\.\w)")


@dataclass(frozen=True)
class Pick:
    text: str
    meaning: str
    sentence: str
    used: str  # As it stands in the sentence.
    # From a general dictionary, whose sense may not be the sentence's.
    is_rough: bool = False
    is_jargon: bool = False


def excerpt(sentence: str, used: str, length: int = _LONGEST_SENTENCE) -> str:
    """Whole words, around the expression."""
    if len(sentence) <= length:
        return sentence
    start = max(0, sentence.find(used) - length // 3)
    rest = f"…{sentence[start:].partition(' ')[2]}" if start else sentence
    return rest if len(rest) <= length else f"{rest[: length - 1].rpartition(' ')[0]}…"


def _base_of(word: str) -> str:
    """`tedious` stays, and `postponed` is `postpone`."""
    bases = lexicon.lemmas(word, "verb") or lexicon.lemmas(word, "noun") or lexicon.lemmas(word, "adj")
    return word if word in bases or not bases else min(bases)


def _is_rare(word: str, below: int) -> bool:
    base = _base_of(word)
    stem = re.sub(r"(?:ly|ness)$|^(?:un|re)", "", base)
    forms = (word, base, stem, f"{base}s", f"{base.removesuffix('e')}ed", f"{base.removesuffix('e')}ing")
    return max(map(lexicon.frequency, forms)) < below and bool(lexicon.parts_of_speech(word))


def _picks_in(sentence: str, is_marked: bool) -> Iterator[Pick]:
    """A word that the reader marked is wanted, however common."""
    uses = list(glossary.uses_in(sentence))
    for use in uses:
        used = sentence[use.start : use.end]
        yield Pick(use.entry.shown, use.entry.meaning, excerpt(sentence, used), used, is_jargon=True)
    for word in _LONE_WORD.finditer(sentence):
        is_a_name = word.start() > 0 and word[0][0].isupper()
        is_taken = any(use.start <= word.start() < use.end for use in uses)
        if is_a_name or is_taken:
            continue
        base = _base_of(word[0].lower())
        meaning = glossary.word_meanings().get(base, "")
        if is_marked or (
            _is_rare(word[0].lower(), _RARE if meaning else _VERY_RARE) and len(base) >= _SHORTEST_WORD
        ):
            yield Pick(base, meaning, excerpt(sentence, word[0]), word[0], is_rough=not meaning)


def rough_meaning(word: str, likeness: Likeness | None) -> str:
    """The embedding picks the usual senses out of CC-CEDICT's. With none there, it is WordNet's."""
    words = [option.chinese for _, option in usual_senses.ranked(word)[:12] if len(option.chinese) > 1]
    if likeness:
        fits = {each: likeness(word, each) for each in words}
        ranked = sorted(words, key=lambda each: -fits[each])
        words = [each for each in ranked if fits[each] >= _FITS] or ranked[:1]
    senses = dictionary.senses_of(word)
    return "；".join(words[:2]) or (shorten(senses[0].definition, 100) if senses else "")


def found_in(text: str) -> list[Pick]:
    """The best first. A rough one has no meaning yet."""
    if len(text) > LONGEST:
        raise Refusal("text-too-long", limit=LONGEST)
    best: dict[str, Pick] = {}
    counts = Counter[str]()
    for sentence in prose.sentences_of(text):
        for pick in _picks_in(sentence, is_marked=len(sentence.split()) == 1 and sentence[0].islower()):
            counts[pick.text] += 1
            known = best.get(pick.text)
            if known is None or len(known.sentence.split()) < min(5, len(pick.sentence.split())):
                best[pick.text] = pick

    def worth(pick: Pick) -> float:
        return (
            2 * pick.is_jargon
            - pick.is_rough
            + min(pick.text.count(" "), 1)
            + math.log(counts[pick.text]) / 2
        )

    return sorted(best.values(), key=worth, reverse=True)[:MOST_FOUND]


def with_meanings(picks: Sequence[Pick], language: str, likeness: Likeness | None, most: int) -> list[Pick]:
    explained: list[Pick] = []
    for pick in picks:
        if len(explained) < most and (meaning := pick.meaning or rough_meaning(pick.text, likeness)):
            explained.append(replace(pick, meaning=in_script_of(language, meaning)))
    return explained
