"""What can be measured about an answer that is not the card's. training/train_marking.py weighs it.

A measure that needs a model is named after it, and is left out where that model is missing.
"""

import math
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

from rapidfuzz.distance import OSA, Indel

from core.correcting.checker import Checked
from core.language import chinese_facts, chinese_words, dictionary, english_facts, grammar, rewording
from core.language import lexicon as lx
from core.language.normalise import Words, characters, readings
from core.language.patterns import Pattern
from core.language.verdicts import Error, Grade, Verdict
from core.marking.readers import Readers

Evidence = dict[str, float]
Edit = tuple[Words, Words]

_NAMED_BY_RULES = (
    Error.TENSE,
    Error.PREPOSITION,
    Error.ARTICLE,
    Error.WORD_ORDER,
    Error.OTHER_GRAMMAR,
    Error.WORD_CHOICE,
    Error.MISSING_NUANCE,
)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.005), 0.995)
    return math.log(chance / (1 - chance))


def aligned(card: str, answer: str) -> tuple[Words, Words]:
    """The readings of the two that are nearest each other, with each free choice made in one way."""
    pairs = [(rewording.plain(a), rewording.plain(b)) for a in readings(card) for b in readings(answer)]
    return min(pairs, key=lambda pair: OSA.distance(*pair))


def edits_between(meant: Words, given: Words) -> list[Edit]:
    opcodes = SequenceMatcher(None, meant, given, autojunk=False).get_opcodes()
    return [(meant[i:j], given[k:m]) for tag, i, j, k, m in opcodes if tag != "equal"]


def are_synonyms(ours: str, theirs: str) -> bool:
    named = {synonym.lower() for sense in dictionary.senses_of(ours, 3) for synonym in sense.synonyms}
    return bool(ours) and not lx.same_lemma(ours, theirs) and bool(named & lx.lemmas(theirs))


def _is_inflection(edit: Edit) -> bool:
    ours, theirs = edit
    return len(ours) == len(theirs) == 1 and lx.same_lemma(ours[0], theirs[0])


def _is_of_small_words(edit: Edit) -> bool:
    return lx.FUNCTION_WORDS.issuperset(edit[0] + edit[1])


def _looks_alike(edit: Edit) -> bool:
    ours, theirs = ("".join(side) for side in edit)
    is_near = ours[:5] == theirs[:5] or OSA.distance(ours, theirs) <= min(2, len(ours) // 3)
    return is_near and not (_is_inflection(edit) or _is_of_small_words(edit))


def _unmatched(words: Words, others: Words) -> list[str]:
    """The content words that the other side has in no form, and has no synonym of."""
    return [
        word
        for word in words
        if word not in lx.FUNCTION_WORDS
        and not any(
            word[:5] == other[:5] or lx.same_lemma(word, other) or are_synonyms(word, other)
            for other in others
        )
    ]


def _share(part: Sequence[str], words: Words) -> float:
    return len(part) / max(1, sum(word not in lx.FUNCTION_WORDS for word in words))


def _crossings(meant: Words, given: Words) -> float:
    """The share of pairs of shared words that come in the other order, as when roles are swapped."""
    shared = [word for word in dict.fromkeys(meant) if word in given and word not in lx.FUNCTION_WORDS]
    pairs = list(combinations(map(given.index, shared), 2))
    return sum(first > second for first, second in pairs) / max(len(pairs), 3)


def _rarity(words: Sequence[str]) -> float:
    """Rare words carry a sentence's particulars, and cannot be left out or swapped as common ones can."""
    return max((max(0.0, 14 - math.log(lx.frequency(word) + 50)) for word in words), default=0.0)


def english_meaning(card: str, answer: str, accepted: Sequence[str], cue: str, readers: Readers) -> Evidence:
    meant, given = aligned(card, answer)
    edits = edits_between(meant, given)
    lost = _unmatched(meant, given)
    added = _unmatched(given, meant)
    nearness = Indel.normalized_similarity(meant, given)
    found: Evidence = {
        "nearness": nearness,
        "length": math.log(len(meant) + 1),
        "shorter": max(0.0, math.log((len(meant) + 1) / (len(given) + 1))),
        "lost": _share(lost, meant),
        "added": _share(added, given),
        "lost rarity": _rarity(lost),
        "added rarity": _rarity(added),
        "same content": not lost and not added,
        "only lost": bool(lost) and not added,
        "one swap": len(edits) == 1 and len(lost) == len(added) == 1,
        "same words": Counter(meant) == Counter(given),
        "crossings": _crossings(meant, given),
        "negation": english_facts.is_negative(meant) != english_facts.is_negative(given),
        "antonym": english_facts.has_antonym(meant, given),
        "person": nearness * english_facts.has_other_person(meant, given),
    }
    if readers.judge:
        forward = readers.judge(card, answer)
        backward = readers.judge(answer, card)
        both = [_log_odds(forward["entailment"]), _log_odds(backward["entailment"])]
        found |= {
            "judge: forward": both[0],
            "judge: backward": both[1],
            "judge: least": min(both),
            "judge: least when near": min(both) * nearness,
            "judge: contradiction": _log_odds(max(forward["contradiction"], backward["contradiction"])),
            "judge: least contradiction": _log_odds(min(forward["contradiction"], backward["contradiction"])),
        }
    if readers.likeness:
        alike = max(readers.likeness(wording, answer) for wording in accepted)
        found |= {
            "likeness": alike,
            "likeness: unlike": max(0.0, 0.6 - alike),
            "likeness: when near": (1 - alike) * nearness,
        }
        found["likeness: to the cue"] = (
            readers.likeness(cue, answer) - readers.likeness(cue, card) if cue else alike - 1
        )
    return found


def english_form(rough: Grade, answer: str, checked: Checked, readers: Readers) -> Evidence:
    meant, given = aligned(rough.expected, answer)
    edits = edits_between(meant, given)
    is_near = rough.verdict == Verdict.PARTIAL
    found: Evidence = {
        "nearness": Indel.normalized_similarity(meant, given),
        "length": math.log(len(given) + 1),
        "near the card": is_near,
        **{f"near, {error}": is_near and error in rough.errors for error in _NAMED_BY_RULES},
        "inflections": min(2, sum(map(_is_inflection, edits))),
        "small words": min(3, sum(map(_is_of_small_words, edits))),
        "articles": any(lx.ARTICLES.issuperset(ours + theirs) for ours, theirs in edits),
        "look-alikes": any(map(_looks_alike, edits)),
        "rule broken": bool(grammar.faults(given) - grammar.faults(meant)),
        "misspelt": any(finding.pattern == Pattern.SPELLING for finding in checked.findings),
        "unknown word": any(w.isalpha() and not lx.is_word(w) for w in set(given) - set(meant)),
    }
    if readers.tagger:
        mended = OSA.distance(*aligned(rough.expected, checked.corrected))
        found |= {
            "tagger: doubt": checked.doubt,
            "tagger: odds": _log_odds(checked.doubt),
            "tagger: findings": min(3, len(checked.findings)),
            "tagger: nearer when mended": mended < OSA.distance(meant, given),
        }
    return found


def chinese_meaning(card: str, answer: str, cue: str, readers: Readers) -> Evidence:
    meant = characters(card)
    given = characters(answer)
    nearness = Indel.normalized_similarity(meant, given)
    lost = chinese_words.unmatched(card, answer, cue)
    added = chinese_words.unmatched(answer, card, cue)
    crossings = _crossings(chinese_words.words_in(card), chinese_words.words_in(answer))
    found: Evidence = {
        "nearness": nearness,
        "length": math.log(len(meant) + 1),
        "shorter": max(0.0, math.log((len(meant) + 1) / (len(given) + 1))),
        "shared": len(set(meant) & set(given)) / max(1, len(set(meant))),
        "lost": len("".join(lost)) / max(1, len(meant)),
        "added": len("".join(added)) / max(1, len(given)),
        "same content": not lost and not added,
        "swap when near": bool(lost and added) * max(0.0, nearness - 0.5),
        "lost when near": bool(lost) * max(0.0, nearness - 0.5),
        "negation": len(chinese_facts.negated(card)) % 2 != len(chinese_facts.negated(answer)) % 2,
        "question": chinese_facts.is_question(card) != chinese_facts.is_question(answer),
        "nothing shared": not set("".join(chinese_words.content_of(card))) & set(given),
        "person": chinese_facts.has_other_people(card, answer),
        "crossings": crossings,
        "crossings when near": crossings if not (lost or added) else 0.0,
    }
    if readers.likeness:
        alike = readers.likeness(card, answer)
        found |= {
            "likeness": alike,
            "likeness: unlike": max(0.0, 0.6 - alike),
            "likeness: when near": (1 - alike) * nearness,
        }
        found["likeness: to the cue"] = (
            readers.likeness(cue, answer) - readers.likeness(cue, card) if cue else alike - 1
        )
        found["likeness: of the swap"] = (
            nearness * (1 - readers.likeness("".join(lost), "".join(added))) if lost and added else 0.0
        )
    return found
