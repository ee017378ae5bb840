"""A closer look with no model, by word lists and dictionaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.language import chinese_facts, chinese_words, grammar, rewording
from core.language import lexicon as lx
from core.language.normalise import Words, characters, readings
from core.language.verdicts import Error, Grade, Verdict
from core.marking.evidence import Edit, aligned, are_synonyms, edits_between

_SHORT = 6
_VERB_GROUP = lx.AUXILIARIES | lx.MODALS
_FLOATING = lx.word_set("only just also both all yet already still even really please then soon")
_TIME = frozenset(["yesterday", "ago", "last", "since", "already", "yet", "now", "currently", "every"])


def is_free_choice(card: str, answer: str) -> bool:
    return any(
        rewording.is_rearranged(rewording.plain(meant), rewording.plain(given))
        for meant in readings(card)
        for given in readings(answer)
    )


def _is_aspect(ours: Words, theirs: Words) -> bool:
    verbs = [
        {min(lx.lemmas(w, "verb") or {w}) for w in side if w not in _VERB_GROUP} for side in (ours, theirs)
    ]
    helped = any(word in _VERB_GROUP for word in theirs) and bool(ours)
    agrees = not any({*ours, *theirs} <= forms for forms in lx.AGREEING)
    return helped and agrees and verbs[0] == verbs[1]


def _may_be_right(meant: Words, given: Words, edits: Sequence[Edit]) -> bool:
    """Differences that rules call errors, and that a Chinese prompt often leaves open."""
    if Counter(meant) == Counter(given):
        return (
            all(w in _FLOATING or w.endswith(("self", "selves", "ly")) for ours, _ in edits for w in ours)
            or all(w in _FLOATING for _, theirs in edits for w in theirs)
            or min(len(a + b) for a, b in edits) > 3
        )
    return not _TIME.intersection(meant) and all(_is_aspect(*edit) for edit in edits)


def english(rough: Grade, answer: str) -> Grade:
    meant, given = aligned(rough.expected, answer)
    edits = edits_between(meant, given)
    if rough.verdict != Verdict.PARTIAL or grammar.faults(given) - grammar.faults(meant):
        return rough
    is_synonym = len(edits) == 1 and are_synonyms(*(" ".join(side) for side in edits[0]))
    if is_synonym and rough.errors == (Error.WORD_CHOICE,):
        return rough
    return replace(rough, verdict=Verdict.UNSURE) if _may_be_right(meant, given, edits) else rough


def says_the_same(sense: str, answer: str, cue: str) -> bool:
    return chinese_words.say_the_same(sense, answer, cue) and not chinese_facts.has_exchange(sense, answer)


def is_unrelated(wordings: Sequence[str], answer: str, cue: str) -> bool:
    """Nothing in it is the card's, by its characters or by their meaning."""
    said = "".join(chinese_words.content_of(answer))
    if any(
        set(characters(said)) & set(characters("".join(chinese_words.content_of(text)))) for text in wordings
    ):
        return False
    unmatched = (chinese_words.unmatched(answer, wording, cue) for wording in wordings)
    return all(words == chinese_words.content_of(answer) for words in unmatched)


def is_surely_wrong(wordings: Sequence[str], answer: str, cue: str) -> bool:
    """A short sentence about the same person may say the same in quite other words: 我很忙, 我有事."""
    is_of_the_same_person = any(answer[:1] == wording[:1] in "我你他她" for wording in wordings)
    may_be_right = is_of_the_same_person and len(characters(answer)) <= _SHORT
    return is_unrelated(wordings, answer, cue) and not may_be_right
