"""Broad areas of grammar, and whether a sentence calls for each."""

from enum import StrEnum

from core.language import lexicon
from core.language.patterns import Error, Pattern
from core.language.sentences import words_in


class Area(StrEnum):
    ARTICLES = "articles"
    PREPOSITIONS = "prepositions"
    VERBS = "verbs"
    NUMBER = "number"


_VERBS = (
    Pattern.AGREEMENT,
    Pattern.BASE_FORM,
    Pattern.GERUND,
    Pattern.INFINITIVE,
    Pattern.BE_MISSING,
    Pattern.BE_EXTRA,
    Pattern.AUXILIARY,
)
_NUMBER = (Pattern.PLURAL, Pattern.SINGULAR, Pattern.UNCOUNTABLE, Pattern.QUANTIFIER)
_BY_ERROR = {Error.ARTICLE: Area.ARTICLES, Error.PREPOSITION: Area.PREPOSITIONS, Error.TENSE: Area.VERBS}


def area_of(pattern: Pattern) -> Area | None:
    if pattern in _VERBS:
        return Area.VERBS
    return Area.NUMBER if pattern in _NUMBER else _BY_ERROR.get(pattern.error)


def called_for(sentence: str) -> set[Area]:
    """By a sentence that is right."""
    words = set(words_in(sentence))
    content = words - lexicon.FUNCTION_WORDS
    found = {
        Area.ARTICLES: words & lexicon.ARTICLES,
        Area.PREPOSITIONS: words & lexicon.PREPOSITIONS,
        Area.VERBS: any("'" in word or lexicon.lemmas(word, "verb") for word in words),
        Area.NUMBER: any(lexicon.lemmas(word, "noun") - {word} for word in content),
    }
    return {area for area, is_there in found.items() if is_there}
