"""A closer look at an answer that is not the card's: its meaning and its form are judged apart."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from rapidfuzz.distance import OSA

from core.language import chinese_words, dictionary, grammar, rewording
from core.language import lexicon as lx
from core.language.normalise import Words, language_of, readings
from core.language.verdicts import Error, Grade, Verdict
from core.marking.grader import same_facts, senses

# The probabilities of entailment, neutral and contradiction.
Judge = Callable[[str, str], Mapping[str, float]]

SAME_MEANING = 0.9
SAME_FOR_A_SWAP = 0.98  # One changed word moves the model little, so it has to be surer.
OTHER_MEANING = 0.2
_MOST_WORDS = 40
_MOST_EDITS = 3
_SHORT = 9  # Words. In a longer sentence the model overlooks a small change.
_DEGREES = {"always", "usually", "often", "sometimes", "seldom", "all", "most", "some", "before", "after"}
_VERB_GROUP = lx.AUXILIARIES | lx.MODALS
_FLOATING = {
    "only",
    "just",
    "also",
    "both",
    "all",
    "yet",
    "already",
    "still",
    "even",
    "really",
    "please",
    "then",
    "soon",
}
_TIME = {
    "yesterday",
    "ago",
    "last",
    "since",
    "already",
    "yet",
    "now",
    "currently",
    "every",
}

Edit = tuple[Words, Words]


def _edits(meant: Words, given: Words) -> list[Edit]:
    opcodes = SequenceMatcher(None, meant, given, autojunk=False).get_opcodes()
    return [(meant[i:j], given[k:m]) for tag, i, j, k, m in opcodes if tag != "equal"]


def _is_a_slip(edit: Edit) -> bool:
    """Learners go wrong in small words, endings and look-alikes. Another wording brings words of its own."""
    ours, theirs = edit
    if all(word in lx.FUNCTION_WORDS for word in ours + theirs):
        return not set(ours + theirs) <= {"this", "that", "it"} or not (ours and theirs)
    if {*ours, *theirs} == {"good", "well"} or (
        set(ours) & lx.FUNCTION_WORDS
        and any(
            len(w) < 6 and w not in lx.FUNCTION_WORDS and OSA.distance(w, o) <= 2 < len(o) - 1
            for w in theirs
            for o in ours
        )
    ):
        return True
    looks_alike = (
        a != b and (a[:5] == b[:5] or lx.same_lemma(a, b) or OSA.distance(a, b) <= min(2, len(a) // 3))
        for a in ours
        for b in theirs
        if not {a, b} & lx.FUNCTION_WORDS
    )
    return "".join(ours) == "".join(theirs) or (
        len(ours) <= 2 and len(theirs) <= 2 and any(looks_alike) and not _are_synonyms(edit)
    )


def _are_synonyms(edit: Edit) -> bool:
    ours, theirs = (" ".join(side) for side in edit)
    named = (
        {synonym.lower() for sense in dictionary.senses_of(ours, 3) for synonym in sense.synonyms}
        if ours
        else set()
    )
    return not lx.same_lemma(ours, theirs) and bool(named & {theirs, *lx.lemmas(theirs)})


def _may_be_right(meant: Words, given: Words, edits: Sequence[Edit]) -> bool:
    """Differences that rules call errors, and that a Chinese prompt often leaves open."""
    if Counter(meant) == Counter(given):
        return (
            all(w in _FLOATING or w.endswith(("self", "selves", "ly")) for ours, _ in edits for w in ours)
            or all(w in _FLOATING for _, theirs in edits for w in theirs)
            or min(len(a + b) for a, b in edits) > 3
        )

    def is_aspect(ours: Words, theirs: Words) -> bool:
        verbs = [
            {min(lx.lemmas(w, "verb") or {w}) for w in side if w not in _VERB_GROUP}
            for side in (ours, theirs)
        ]
        helped = any(word in _VERB_GROUP for word in theirs) and bool(ours)
        agrees = not any({*ours, *theirs} <= forms for forms in lx.AGREEING)
        return helped and agrees and verbs[0] == verbs[1]

    return not _TIME.intersection(meant) and all(is_aspect(*edit) for edit in edits)


def _english(rough: Grade, answer: str, judge: Judge | None, loose: bool) -> Grade:
    card = rough.expected
    pairs = [(rewording.plain(a), rewording.plain(b)) for a in readings(card) for b in readings(answer)]
    if any(rewording.is_rearranged(*pair) for pair in pairs):
        return Grade(Verdict.CORRECT, card, reworded=True)
    meant, given = min(pairs, key=lambda pair: OSA.distance(*pair))
    faults = tuple(sorted({error for error, _ in grammar.faults(given) - grammar.faults(meant)}))
    edits = _edits(meant, given)
    if rough.verdict == Verdict.PARTIAL and not (
        len(edits) == 1 and rough.errors == (Error.WORD_CHOICE,) and _are_synonyms(edits[0])
    ):
        return (
            replace(rough, verdict=Verdict.UNSURE)
            if not faults and _may_be_right(meant, given, edits)
            else rough
        )
    if judge is None or max(len(meant), len(given)) > _MOST_WORDS:
        return rough
    forward = judge(card, answer)
    is_swap = len(edits) == 1 and max(map(len, edits[0])) == 1 and all(edits[0])
    if forward["entailment"] < OTHER_MEANING:
        is_other = (forward["contradiction"] > SAME_MEANING and len(edits) == 1) or (
            is_swap and not _are_synonyms(edits[0]) and judge(answer, card)["entailment"] < OTHER_MEANING
        )
        return (
            replace(rough, verdict=Verdict.WRONG, errors=(Error.WORD_CHOICE,))
            if is_other and not loose
            else rough
        )
    rough = replace(rough, verdict=Verdict.UNSURE)
    if forward["entailment"] < SAME_MEANING or not same_facts(card, answer):
        return rough
    if faults:
        return replace(rough, verdict=Verdict.PARTIAL, errors=faults)
    names = {word.lower() for word in re.findall(r"\b[A-Z]\w+", answer)}
    unknown = any(
        not (lx.is_word(w) or lx.is_number(w) or w in names) or w in lx.CASUAL
        for w in set(given) - set(meant)
    )
    is_recast = sum(len(theirs) for _, theirs in edits) * 2 >= len(given) and len(given) <= 12
    if unknown or (not is_recast and (len(edits) > _MOST_EDITS or any(map(_is_a_slip, edits)))):
        return rough
    changed = sum(max(map(len, edit)) for edit in edits if not _are_synonyms(edit))
    is_overlooked = len(given) > _SHORT and 0 < changed < 0.3 * len(given)
    if is_overlooked or any(all(_DEGREES.intersection(side) for side in edit) for edit in edits):
        return rough
    needed = SAME_FOR_A_SWAP if is_swap and not _are_synonyms(edits[0]) else SAME_MEANING
    if min(forward["entailment"], judge(answer, card)["entailment"]) >= needed:
        return Grade(Verdict.CORRECT, card, reworded=True)
    return rough


def deserves_a_look(rough: Grade, answer: str, *, spoken: bool = False) -> bool:
    """A transcript that is one word off may be misheard, so only the audio can speak for it."""
    is_open = rough.verdict == Verdict.UNSURE or (rough.verdict != Verdict.CORRECT and bool(rough.errors))
    if spoken:
        is_open = rough.verdict == Verdict.UNSURE and rough.distance > 2
    return is_open and not rough.changed_fact and Error.TOO_CASUAL not in rough.errors and len(answer) <= 500


def look_closer(
    accepted: Sequence[str],
    answer: str,
    rough: Grade,
    language: str,
    judge: Judge | None,
    *,
    loose: bool = False,
    cue: str = "",
) -> Grade:
    """`rough` is the grade by the plain rules. Without a `judge`, only the lexical resources are used."""
    if language == "zh":
        same = (
            sense
            for wording in accepted
            for sense in senses(wording)
            if chinese_words.say_the_same(sense, answer, cue)
        )
        return next((Grade(Verdict.CORRECT, sense, reworded=True) for sense in same), rough)
    return (
        _english(rough, answer, judge, loose) if language == "en" and language_of(answer) == "en" else rough
    )
