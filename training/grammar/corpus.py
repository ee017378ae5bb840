"""The sentences to learn from, and an endless, seeded stream of faulty and correct versions of them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from random import Random

import spacy
from spacy.tokens import Doc

from core.correcting.words import words_of
from training.grammar.labels import Labelled, Mistake, Tag, label, read_marked, with_mistakes
from training.grammar.mistakes import MAKERS

HERE = Path(__file__).parent
MOST_WORDS = 28
# How often a sentence gets no error, one, two and three.
ERRORS = (28, 42, 21, 9)
# Tatoeba's people are nearly all Tom and Mary.
_NAMES = {
    "Tom": ["Tom", "Wei", "Mr. Zhang", "David", "Raj", "Li Ming", "Kenji", "Carlos", "Alex", "my manager"],
    "Mary": ["Mary", "Lily", "Ms. Chen", "Sarah", "Priya", "Xiao Wang", "Yuki", "Emma", "our client"],
}


@dataclass(frozen=True)
class Source:
    doc: Doc
    # A line with errors written into it, as `read_marked` gives it.
    written: tuple[str, list[Mistake]] | None = None


def _lines(path: Path) -> list[str]:
    lines = path.read_text("utf-8-sig").replace("’", "'").splitlines()
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


def _measured(data: Path) -> set[str]:
    rows = map(json.loads, _lines(data / "answers/answers.jsonl"))
    return {row[side] for row in rows for side in ("prompt", "expected", "answer")}


def _renamed(text: str, random: Random) -> str:
    for name, others in _NAMES.items():
        text = re.sub(rf"\b{name}\b", random.choice(others), text)
    return text[0].upper() + text[1:]


def _subordinated(texts: list[str]) -> Iterator[str]:
    """`Although A, B` from `A, but B`: the sources have few sentences to put a second conjunction in."""
    for text in texts:
        if found := re.fullmatch(
            r"((?:I|We|He|She|It|They|The|My|You)\b[^,]+), (but|so) ((?:I|we|he|she|it|they|the)\b.+\.)", text
        ):
            first = found[1] if re.match(r"I\b", found[1]) else found[1][0].lower() + found[1][1:]
            yield f"{'Although' if found[2] == 'but' else 'Because'} {first}, {found[3]}"


def sources(data: Path, random: Random) -> list[Source]:
    """Model-written lines are few and nearest to what learners send, so each counts more than once."""
    parse = spacy.load("en_core_web_sm", exclude=["ner"]).pipe
    public = {line.split("\t")[0] for line in _lines(data / "decks/tatoeba-cmn-eng.tsv")} - _measured(data)
    public |= {line for path in (data / "english").glob("*.txt") for line in _lines(path)}
    kept = sorted(text for text in public if text.isascii() and 3 <= len(text.split()) <= MOST_WORDS)
    kept = [_renamed(text, random) for text in [*kept, *_subordinated(kept)]]
    marked = [read_marked(line) for line in _lines(HERE / "learner_errors.txt")]
    corrected = parse(with_mistakes(correct, []) for correct, _ in marked)
    return [
        *map(Source, parse(kept)),
        *2 * list(map(Source, parse(_lines(HERE / "good_chat.txt")))),
        *3 * list(map(Source, corrected, marked)),
    ]


def _scripted(doc: Doc, random: Random) -> list[Mistake]:
    wanted = min(random.choices(range(len(ERRORS)), ERRORS)[0], 1 + len(doc) // 6)
    chosen: list[Mistake] = []
    # A weighted shuffle, so that only as many makers run as are needed.
    for make in sorted(MAKERS, key=lambda make: random.expovariate(MAKERS[make])):
        if len(chosen) == wanted:
            break
        made = [mistake for token in doc for mistake in make(token, random) if mistake]
        apart = [m for m in made if all(m.end < other.start or other.end < m.start for other in chosen)]
        chosen += random.sample(apart, min(1, len(apart)))
    return chosen


def _example(source: Source, random: Random) -> Labelled:
    if source.written and random.random() < 0.55:
        correct, mistakes = source.written
        return label(correct, [mistake for mistake in mistakes if random.random() < 0.85])
    return label(source.doc.text, _scripted(source.doc, random))


def _without(example: Labelled, marks: str) -> Labelled:
    """Punctuation is taken out, and its two gaps become one."""
    text = example.text
    words = list(example.words)
    gaps = list(example.gaps)
    for number, word in reversed(list(enumerate(words_of(text)))):
        stands_apart = not text[word.end : word.end + 1].strip()
        if word.text in marks and stands_apart and words[number] == Tag() and gaps[number + 1] == Tag():
            text = text[: word.start] + text[word.end :]
            del words[number], gaps[number + 1]
    return Labelled(text, words, gaps)


def _as_on_a_phone(example: Labelled, random: Random) -> Labelled:
    if random.random() < 0.3:
        example = _without(example, ".?!," if random.random() < 0.4 else ".?!")
        if random.random() < 0.6:
            example = replace(example, text=example.text.lower())
    return example


def _joined(first: Labelled, second: Labelled, random: Random) -> Labelled:
    """Two sentences in one message, often with only a comma between, as in Chinese."""
    text = first.text
    following = second.text
    if random.random() < 0.5:
        text = re.sub(r"\.$", ",", text)
        following = re.sub(r"^(?!I\b)\w", lambda letter: letter[0].lower(), following)
    return Labelled(f"{text} {following}", first.words + second.words, first.gaps[:-1] + second.gaps)


def stream(pool: list[Source], random: Random) -> Iterator[Labelled]:
    while True:
        for source, other in pairwise(random.sample(pool, len(pool))):
            example = _example(source, random)
            if (
                len(source.doc) + len(other.doc) < 18
                and example.text.endswith(".")
                and random.random() < 0.08
            ):
                example = _joined(example, _example(other, random), random)
            example = _as_on_a_phone(example, random)
            if example.words and len(example.words) == len(words_of(example.text)):
                yield example
