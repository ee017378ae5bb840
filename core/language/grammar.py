"""Faults of English grammar that show in an answer by itself, whatever the card says."""

import re

from core.language import lexicon as lx
from core.language.normalise import Words
from core.language.verdicts import Error

_BE = {"am", "is", "are", "was", "were", "be", "been"}
_AGREES_WITH = {
    "i": {"am", "was", "have", "do"},
    **{person: {"is", "was", "has", "does"} for person in ("he", "she", "it")},
    **{person: {"are", "were", "have", "do"} for person in ("we", "they", "you", "people")},
}
_AGREEING = {verb for verbs in _AGREES_WITH.values() for verb in verbs}
_SINGULAR = {"a", "an", "every", "each", "another"}
_PLURAL = {"many", "several", "few", "these", "those", "various"}
_OPENERS = {
    "",
    "and",
    "but",
    "so",
    "because",
    "if",
    "when",
    "that",
    "think",
    "although",
    "then",
    "while",
    "unless",
}
_NEVER_TOGETHER = {
    ("discuss", "about"),
    ("contact", "with"),
    ("mention", "about"),
    ("emphasize", "on"),
    ("marry", "with"),
    ("explain", "me"),
    ("suggest", "me"),
    ("very", "like"),
}


def _only(word: str, part: str) -> bool:
    return lx.parts_of_speech(word) == {part}


def _disagree_in_number(word: str, noun: str) -> bool:
    if _is_base(noun, "noun"):
        return word in _PLURAL and not noun.endswith("s")
    return word in _SINGULAR


def _is_base(word: str, part: str) -> bool:
    return word in lx.lemmas(word, part)


def _is_inflected_verb(word: str) -> bool:
    return bool(lx.lemmas(word, "verb")) and not _is_base(word, "verb")


def _fault(before: str, word: str, after: str, then: str) -> Error | None:
    if word in _AGREES_WITH and before in _OPENERS and not (before == "and" and word == "i"):
        third = "does" in _AGREES_WITH[word]
        if after in _AGREEING:
            return (
                None
                if after in _AGREES_WITH[word] or (after == "were" and before == "if")
                else Error.OTHER_GRAMMAR
            )
        is_bare = (
            _is_base(after, "verb")
            and after not in lx.FUNCTION_WORDS | lx.UNCHANGING
            and "adv" not in lx.parts_of_speech(after)
        )
        if (is_bare and third) or (not third and after.endswith("s") and _is_inflected_verb(after)):
            return Error.OTHER_GRAMMAR
    verb = then if after == "not" else after
    takes_base = word in lx.MODALS | {"will", "would"} or (word in ("do", "does", "did") and after == "not")
    if takes_base and before not in _OPENERS | lx.ARTICLES and (_is_inflected_verb(verb) or verb == "to"):
        return Error.OTHER_GRAMMAR
    if word == "to" and _is_inflected_verb(after) and _only(after, "verb") and not after.endswith("ing"):
        return Error.OTHER_GRAMMAR
    if (
        word in _BE
        and before not in ("do", "did", "")
        and _only(verb, "verb")
        and _is_base(verb, "verb")
        and verb not in lx.UNCHANGING | lx.FUNCTION_WORDS
    ):
        return Error.OTHER_GRAMMAR
    if (word == "a" and re.match("(?!eu|one|once|u[nst][aeiu])[aeiou]", after)) or (
        word == "an" and re.match("[^aeiouh\\d].{3}", after)
    ):
        return Error.ARTICLE
    ends_phrase = not then or then in lx.FUNCTION_WORDS
    if _only(after, "noun") and ends_phrase and after != "people" and _disagree_in_number(word, after):
        return Error.OTHER_GRAMMAR
    if (
        word in ("more", "most")
        and lx.lemmas(after, "adj")
        and not _is_base(after, "adj")
        and after.endswith(("er", "est"))
    ):
        return Error.OTHER_GRAMMAR
    if (word == after and word in lx.FUNCTION_WORDS - {"had", "that", "do"}) or {word, after} <= lx.ARTICLES:
        return Error.OTHER_GRAMMAR
    if any((lemma, after) in _NEVER_TOGETHER for lemma in lx.lemmas(word)) and before not in (
        "in",
        "make",
        "eye",
    ):
        return Error.PREPOSITION if after in lx.PREPOSITIONS else Error.OTHER_GRAMMAR
    return None


def faults(words: Words) -> set[tuple[Error, str]]:
    """Each with the words that show it, so that a fault which the card has too can be set aside."""
    padded = ("", *words, "", "")
    found = {
        (error, " ".join(padded[n + 1 : n + 3]))
        for n in range(len(words))
        if (error := _fault(*padded[n : n + 4]))
    }
    text = " ".join(words)
    if re.search(
        r"\b(?:have|has) (?:\w+ed|been)\b(?!.* since ).* (?:yesterday|ago|last (?:night|week|month|year))$",
        text,
    ):
        found.add((Error.TENSE, "have"))
    if re.match(r"(?:although|though) .* but |because .* so (?:i|we|he|she|they|it) ", text):
        found.add((Error.OTHER_GRAMMAR, words[0]))
    return found
