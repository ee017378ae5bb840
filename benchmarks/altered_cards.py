"""Cards that differ from what was said in exactly one way."""

import random
from collections.abc import Sequence

from core.language import lexicon as lx

MEANING, GRAMMAR = ("content", "negation"), ("article", "preposition", "ending")
_PREPOSITIONS = ["in", "on", "at", "to", "for", "of", "with", "from", "by"]
_TAKE_NOT = (lx.AUXILIARIES | lx.MODALS) - {"be", "been", "being"}


def is_content(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and word.lower() not in lx.FUNCTION_WORDS


def _other_endings(word: str) -> list[str]:
    stems = lx.lemmas(word, "verb") if is_content(word) else ()
    forms = {stem + ending for stem in stems for ending in ("", "s", "ed", "d", "ing")}
    return sorted(form for form in forms - {word} if lx.lemmas(form, "verb") & set(stems))


def alter(text: str, vocabulary: Sequence[str], chance: random.Random) -> dict[str, str]:
    """One card with another meaning and one with other grammar, by kind, where the sentence allows them."""
    words = text.split()
    edits: dict[str, list[tuple[int, str]]] = {k: [] for k in MEANING + GRAMMAR}
    for index, word in enumerate(words):
        if is_content(word):
            edits["content"].append(
                (index, chance.choice([w for w in vocabulary if not lx.same_lemma(w, word)]))
            )
        if word in ("not", "never"):
            edits["negation"].append((index, ""))
        if word in _TAKE_NOT and "not" not in words:
            edits["negation"].append((index, f"{word} not"))
        if word in lx.ARTICLES:
            edits["article"] += [(index, ""), (index, "a" if word == "the" else "the")]
        if word in _PREPOSITIONS:
            edits["preposition"] += [(index, other) for other in _PREPOSITIONS if other != word]
        edits["ending"] += [(index, form) for form in _other_endings(word)]
    altered = {}
    for kinds in (MEANING, GRAMMAR):
        if possible := [kind for kind in kinds if edits[kind]]:
            index, new = chance.choice(edits[kind := chance.choice(possible)])
            altered[kind] = " ".join(filter(None, [*words[:index], new, *words[index + 1 :]]))
    return altered
