"""The errors that can be named: the broad kinds that are counted, and the patterns that are explained."""

from dataclasses import dataclass
from enum import StrEnum


class Error(StrEnum):
    TENSE = "tense"
    PREPOSITION = "preposition"
    ARTICLE = "article"
    WORD_ORDER = "word_order"
    OTHER_GRAMMAR = "other_grammar"
    WORD_CHOICE = "word_choice"
    MISSING_NUANCE = "missing_nuance"
    TOO_CASUAL = "too_casual"


class Pattern(StrEnum):
    ARTICLE_MISSING = "article_missing"
    ARTICLE_EXTRA = "article_extra"
    ARTICLE_WRONG = "article_wrong"
    PLURAL = "plural"
    SINGULAR = "singular"
    UNCOUNTABLE = "uncountable"
    AGREEMENT = "agreement"
    TENSE = "tense"
    BASE_FORM = "base_form"
    PARTICIPLE = "participle"
    CONTINUOUS = "continuous"
    GERUND = "gerund"
    INFINITIVE = "infinitive"
    BE_MISSING = "be_missing"
    BE_EXTRA = "be_extra"
    AUXILIARY = "auxiliary"
    PREPOSITION_MISSING = "preposition_missing"
    PREPOSITION_EXTRA = "preposition_extra"
    PREPOSITION_WRONG = "preposition_wrong"
    WORD_CLASS = "word_class"
    FEELING = "feeling"
    COMPARATIVE = "comparative"
    WORD_ORDER = "word_order"
    QUESTION_ORDER = "question_order"
    PRONOUN = "pronoun"
    PRONOUN_MISSING = "pronoun_missing"
    DOUBLE_LINK = "double_link"
    LINK = "link"
    THERE_BE = "there_be"
    VERY_VERB = "very_verb"
    QUANTIFIER = "quantifier"
    POSSESSIVE = "possessive"
    EXTRA_WORD = "extra_word"
    MISSING_WORD = "missing_word"
    WORD_CHOICE = "word_choice"
    SPELLING = "spelling"
    GRAMMAR = "grammar"  # Found by a rule, which says no more.
    REGISTER = "register"
    A_OR_AN = "a_or_an"

    @property
    def error(self) -> Error:
        if self.startswith("article"):
            return Error.ARTICLE
        if self.startswith("preposition"):
            return Error.PREPOSITION
        return _ERRORS.get(self, Error.OTHER_GRAMMAR)


_ERRORS = {
    Pattern.A_OR_AN: Error.ARTICLE,
    Pattern.TENSE: Error.TENSE,
    Pattern.PARTICIPLE: Error.TENSE,
    Pattern.CONTINUOUS: Error.TENSE,
    Pattern.WORD_ORDER: Error.WORD_ORDER,
    Pattern.QUESTION_ORDER: Error.WORD_ORDER,
    Pattern.WORD_CHOICE: Error.WORD_CHOICE,
    Pattern.FEELING: Error.WORD_CHOICE,
    Pattern.REGISTER: Error.TOO_CASUAL,
    Pattern.SPELLING: Error.WORD_CHOICE,
}


@dataclass(frozen=True)
class Finding:
    pattern: Pattern
    wrong: str
    right: str | None = None  # None where it is not known.
