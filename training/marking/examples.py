"""Labelled answers to fit the marker on: model-written ones, and pairs that a script draws from Tatoeba."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

from core.language import lexicon
from core.language.inflection import Form, inflect
from core.language.normalise import has_han, simplified

HERE = Path(__file__).parent
_KINDS = {"+": "good", "~": "faulty", "-": "wrong"}
_FROM_TATOEBA = 500


@dataclass(frozen=True)
class Example:
    kind: str  # good, faulty or wrong
    cue: str
    card: str
    answer: str
    source: str


def _cards() -> Iterator[tuple[str, str, list[str]]]:
    text = (HERE / "answers.txt").read_text("utf-8").partition("\n")[2]
    for block in text.strip().split("\n\n"):
        card, *answers = block.strip().splitlines()
        english, chinese = card.split(" | ")
        yield english, chinese, answers


def written() -> Iterator[Example]:
    for english, chinese, answers in _cards():
        for line in answers:
            sides = (english, chinese) if has_han(line) else (chinese, english)
            yield Example(_KINDS[line[0]], *sides, line[2:], "written")


def _slips(word: str, random: Random) -> Iterator[str | None]:
    if word in lexicon.ARTICLES:
        yield ""
    elif word in ("in", "on", "at", "to", "for", "of", "with", "by", "about"):
        yield random.choice(["", "in", "on", "at", "to", "for", "of", "with"])
    elif word.endswith("s") and word not in lexicon.FUNCTION_WORDS:
        yield inflect(word, Form.SINGULAR) or inflect(word, Form.BASE)
    elif word not in lexicon.FUNCTION_WORDS | lexicon.lemmas(word, "verb"):
        yield inflect(word, Form.BASE)


def near_slips(random: Random) -> Iterator[Example]:
    """The card with one small word or ending wrong. Often only the card shows that it is a slip."""
    for english, chinese, _ in _cards():
        words = english.split()
        made = [
            " ".join(filter(None, [*words[:place], slip, *words[place + 1 :]]))
            for place, word in enumerate(words)
            for slip in _slips(word, random)
            if slip not in (None, word)
        ]
        for answer in random.sample(made, min(2, len(made))):
            yield Example("faulty", chinese, english, answer, "slips")


def _translations(data: Path) -> list[tuple[str, str]]:
    """Less every sentence that the grading benchmark uses."""
    rows = map(json.loads, (data / "answers/answers.jsonl").read_text("utf-8").splitlines())
    measured = {simplified(row[side]) for row in rows for side in ("prompt", "expected", "answer")}
    lines = (data / "decks/tatoeba-cmn-eng.tsv").read_text("utf-8-sig").strip().split("\n")
    pairs = ((line.split("\t")[0], simplified(line.split("\t")[1])) for line in lines)
    return sorted({pair for pair in pairs if not measured.intersection(pair)})


def _pairs(cues_of: dict[str, set[str]], *, spaced: bool) -> tuple[list[Example], list[Example]]:
    """Two translations of one sentence are good. Sentences one word apart, with none in common, are wrong."""
    by_cue = defaultdict(list)
    by_frame = defaultdict(list)
    for text, cues in cues_of.items():
        items = text.split() if spaced else list(text)
        width = 1 if spaced else 2
        for cue in sorted(cues):
            by_cue[cue].append(text)
        for place in range(len(items) - width + spaced) if len(items) > (3 if spaced else 5) else ():
            by_frame[tuple(items[:place]), tuple(items[place + width :])].append(text)
    good = [
        Example("good", cue, *pair, "tatoeba")
        for cue, texts in by_cue.items()
        for pair in combinations(texts, 2)
    ]
    apart = {
        pair
        for texts in by_frame.values()
        for pair in pairwise(texts)
        if not cues_of[pair[0]] & cues_of[pair[1]]
    }
    return good, [
        Example("wrong", min(cues_of[card]), card, answer, "tatoeba") for card, answer in sorted(apart)
    ]


def from_tatoeba(data: Path, random: Random) -> Iterator[Example]:
    translations = _translations(data)
    for side in (0, 1):
        cues_of = defaultdict(set)
        for pair in translations:
            cues_of[pair[side]].add(pair[1 - side])
        for examples in _pairs(cues_of, spaced=side == 0):
            yield from random.sample(examples, min(_FROM_TATOEBA, len(examples)))
