"""Which move a reply makes. training/train_scenes.py fits the weights, with and without the embeddings."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from statistics import mean

from core.language import lexicon
from core.language.normalise import written_words
from core.language.sentences import sentences_in, words_in
from core.marking.readers import Likeness
from core.scenes.script import Beat, Scene

WEIGHTS = Path(__file__).with_name("weights.json")
ASKS_AGAIN = -1
# A move that fits every turn.
_ASKING_AGAIN = (
    "Sorry, could you say that again?",
    "Pardon?",
    "Could you repeat that, please?",
    "Sorry, I didn't catch that.",
    "Can you speak more slowly?",
    "I don't understand your question.",
    "Sorry, what do you mean?",
)
_OWN_MOVE_FIRST = 2.0
_ONLY_A_NOD = lexicon.word_set(
    "yes yeah yep no nope ok okay sure right fine well hmm um uh oh maybe thanks sorry"
)
_YES = ("yes", "yeah", "sure", "ok", "okay")
_FIGURE = re.compile(r"\b(?!1\b)\d|\w{3,6}day\b|tomorrow")
_MOST_SENTENCES = 5


@dataclass(frozen=True)
class Fitted:
    weights: Sequence[float]
    threshold: float


@dataclass(frozen=True)
class Matcher:
    by_meaning: Fitted
    by_words: Fitted
    # For two words or kinds of word, the log of how much more often than by chance one follows the other.
    order: Mapping[str, Mapping[str, float]]


@cache
def shipped() -> Matcher:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Matcher(Fitted(**stored["by_meaning"]), Fitted(**stored["by_words"]), stored["order"])


def kind_of(word: str, order: Mapping[str, object]) -> str:
    return (
        word if word in order else "".join(sorted(part[:3].upper() for part in lexicon.parts_of_speech(word)))
    )


def _orderliness(reply: str, order: Mapping[str, Mapping[str, float]]) -> float:
    """Embeddings barely notice a shuffled sentence."""
    kinds = [[kind_of(word, order) for word in words_in(sentence)] for sentence in sentences_in(reply)]
    scores = [order.get(a, {}).get(b, -1.0) for row in kinds for a, b in pairwise(row)]
    return min(0.5, (sum(scores) + 1) / (len(scores) + 2))


def _terms(text: str) -> dict[str, float]:
    """Rarer words weigh more."""
    stems = {min(lexicon.lemmas(word.partition("'")[0])) for word in words_in(text)}
    return {stem: max(0.5, 17 - math.log(lexicon.frequency(stem) + 3000)) for stem in stems}


def _overlap(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    norms = math.hypot(*one.values()) * math.hypot(*other.values())
    return sum(weight**2 for term, weight in one.items() if term in other) / (norms or 1)


def _is_negation(word: str) -> bool:
    return word in lexicon.NEGATIONS or word.endswith("n't")


def _stance(text: str) -> tuple[int, int, int]:
    """Whether it opens with a yes or a no, has a negation, and has a figure or a day. Embeddings blur all."""
    words = words_in(text)
    opening = 1 if words and words[0] in _YES else -1 if words and words[0] in ("no", "not") else 0
    has_a_figure = _FIGURE.search(" ".join(written_words(text)))
    return opening, 1 if any(map(_is_negation, words)) else -1, 1 if has_a_figure else -1


def _denied(text: str) -> set[str]:
    """What closely follows a "not", within its clause."""
    denied = set[str]()
    for words in map(words_in, re.split(r"[,;.?!]", text)):
        for place, word in enumerate(words):
            if word in ("not", "never") or word.endswith("n't"):
                denied.update(words[place + 1 : place + 4])
    return denied - lexicon.FUNCTION_WORDS


def _denies(reply: str, examples: Sequence[str]) -> bool:
    """It is one clause, which only negates what the examples say."""
    denied = _denied(reply)
    if not denied or re.search(r"[,;.] *\w|\b(?:but|so|and|because|until|if)\b", reply):
        return False
    is_affirmed = any(denied <= set(words_in(example)) for example in examples)
    return is_affirmed and all(denied.isdisjoint(_denied(example)) for example in examples)


def _by_words(reply: str, examples: Sequence[str], line: str) -> list[float]:
    terms = _terms(reply)
    known = [_terms(example) for example in examples]
    overlaps = sorted(_overlap(terms, other) for other in known)
    pairs = set(pairwise(words_in(reply)))
    known_pairs = {pair for example in examples for pair in pairwise(words_in(example))}
    stances = zip(_stance(reply), zip(*map(_stance, examples), strict=True), strict=True)
    return [
        overlaps[-1],
        mean(overlaps[-3:]),
        sum(weight for term, weight in terms.items() if any(term in other for other in known))
        / (sum(terms.values()) or 1),
        len(pairs & known_pairs) / (len(pairs) + 2),
        _overlap(terms, _terms(line)),
        *(own * mean(theirs) for own, theirs in stances),
    ]


def _by_meaning(reply: str, examples: Sequence[str], line: str, likeness: Likeness) -> list[float]:
    spread = math.sqrt(len(examples) + 2 * sum(likeness(*pair) for pair in combinations(examples, 2)))

    def to_the_centre(text: str) -> float:
        return sum(likeness(text, example) for example in examples) / spread

    nearest = sorted(likeness(reply, example) for example in examples)
    # A greeting or an aside must not drown the sentence that makes the move.
    parts = [part for part in sentences_in(reply)[:_MOST_SENTENCES] if len(words_in(part)) > 2]
    best_part = max(map(to_the_centre, (reply, *parts)))
    return [to_the_centre(reply), best_part, nearest[-1], mean(nearest[-3:]), likeness(reply, line)]


def measures(
    reply: str,
    examples: Sequence[str],
    line: str,
    likeness: Likeness | None,
    order: Mapping[str, Mapping[str, float]],
) -> list[float]:
    general = [1.0, _orderliness(reply, order), math.log(min(30, max(1, len(words_in(reply)))))]
    return (
        general
        + _by_words(reply, examples, line)
        + (_by_meaning(reply, examples, line, likeness) if likeness else [])
    )


def _fit(
    reply: str, examples: Sequence[str], beat: Beat, likeness: Likeness | None, matcher: Matcher
) -> float:
    """Above 0, it is good enough."""
    if words_in(reply) in map(words_in, examples):
        return math.inf
    if _denies(reply, examples):
        return -math.inf
    fitted = matcher.by_meaning if likeness else matcher.by_words
    measured = measures(reply, examples, beat.says, likeness, matcher.order)
    return (
        sum(weight * value for weight, value in zip(fitted.weights, measured, strict=True)) - fitted.threshold
    )


def move_made(
    reply: str, beat: Beat, likeness: Likeness | None, matcher: Matcher | None = None
) -> int | None:
    """Its place among the beat's moves, or ASKS_AGAIN, or None for a miss. A nod alone meets no goal."""
    matcher = matcher or shipped()
    fits = [_fit(reply, move.examples, beat, likeness, matcher) for move in beat.moves]
    best = max(range(len(fits)), key=fits.__getitem__)
    if _fit(reply, _ASKING_AGAIN, beat, likeness, matcher) > max(0.0, fits[best]) + _OWN_MOVE_FIRST:
        return ASKS_AGAIN
    is_a_nod = _ONLY_A_NOD.issuperset(words_in(reply))
    return None if fits[best] <= 0 or (is_a_nod and beat.moves[best].goal) else best


def goals_met(reply: str, scene: Scene, likeness: Likeness | None) -> dict[str, str]:
    """For a reply to a model's line: the goal of the one move, in any turn, that fits it best."""
    fits = [
        (_fit(reply, move.examples, beat, likeness, shipped()), move.goal or "")
        for beat in scene.turns.values()
        for move in beat.moves
    ]
    fit, goal = max(fits)
    return (
        {goal: reply}
        if goal and fit > _OWN_MOVE_FIRST and not _ONLY_A_NOD.issuperset(words_in(reply))
        else {}
    )
