"""Labelled answers to fit the marker on: model-written ones, and pairs that a script draws from Tatoeba."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

from core.language import lexicon
from core.language.chinese_words import content_of
from core.language.inflection import Form, inflect
from core.language.normalise import has_han, simplified, written_words

HERE = Path(__file__).parent
_KINDS = {"+": "good", "~": "faulty", "-": "wrong"}
_FROM_TATOEBA = {"good": 600, "wrong": 250}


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


Pairs = set[tuple[str, str]]


def _grouped(keys_of: dict[str, Iterable[object]]) -> list[list[str]]:
    groups = defaultdict(list)
    for text, keys in keys_of.items():
        for key in keys:
            groups[key].append(text)
    return list(groups.values())


def _frames(text: str) -> list[tuple[str, str]]:
    """What is left around each word, or each two characters."""
    if has_han(text):
        return [(text[:place], text[place + 2 :]) for place in range(len(text) - 2) if len(text) > 5]
    words = text.split()
    return [(" ".join(words[:n]), " ".join(words[n + 1 :])) for n in range(len(words)) if len(words) > 3]


def _topics(text: str) -> list[tuple[str, str]]:
    words = content_of(text) if has_han(text) else set(written_words(text)) - lexicon.FUNCTION_WORDS
    return list(combinations(sorted({word for word in words if len(word) > 1}), 2))


def _pairs(cues_of: dict[str, set[str]]) -> Iterator[tuple[str, Pairs]]:
    """Two translations of one sentence are good. Sentences with no translation in common are wrong.

    Wrong ones are drawn near and far, or the marker learns that whatever is far from the card is right.
    """

    def apart(pairs: Iterable[tuple[str, str]]) -> Pairs:
        return {(one, other) for one, other in pairs if not cues_of[one] & cues_of[other]}

    def sharing(keys: Callable[[str], Iterable[object]]) -> Pairs:
        groups = _grouped({text: keys(text) for text in cues_of})
        return apart(pair for texts in groups for pair in pairwise(texts))

    good = {pair for texts in _grouped(dict(cues_of)) for pair in combinations(texts, 2)}
    near = sharing(_frames)
    near_to = dict(sorted(near | {(other, one) for one, other in near}))
    yield "good", good
    yield "wrong", near
    yield "wrong", apart((card, near_to[other]) for card, other in good if other in near_to)
    yield "wrong", sharing(_topics) - near


def from_tatoeba(data: Path, random: Random) -> Iterator[Example]:
    translations = _translations(data)
    for side in (0, 1):
        cues_of = defaultdict(set)
        for pair in translations:
            cues_of[pair[side]].add(pair[1 - side])
        for kind, pairs in _pairs(cues_of):
            for card, answer in random.sample(sorted(pairs), min(_FROM_TATOEBA[kind], len(pairs))):
                yield Example(kind, min(cues_of[card]), card, answer, "tatoeba")
