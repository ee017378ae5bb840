"""An English word in another of its forms, or as another part of speech."""

from enum import StrEnum
from functools import cache

from core.language import dictionary, lexicon


class Form(StrEnum):
    BASE = "base"
    THIRD = "third"
    PAST = "past"
    PARTICIPLE = "participle"
    ING = "ing"
    SINGULAR = "singular"
    PLURAL = "plural"
    POSITIVE = "positive"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"
    NOUN = "noun"
    VERB = "verb"
    ADJECTIVE = "adj"
    ADVERB = "adv"


# In the order of the lexicon's columns, after the lemma.
_COLUMNS = {
    "verb": (Form.BASE, Form.PAST, Form.PARTICIPLE, Form.ING, Form.THIRD),
    "noun": (Form.SINGULAR, Form.PLURAL),
    "adj": (Form.POSITIVE, Form.COMPARATIVE, Form.SUPERLATIVE),
}
_PART_OF = {form: part for part, forms in _COLUMNS.items() for form in forms}
_BE = ("be", "was", "been", "being", "is")
_ENDINGS = (("ies", "y"), ("ied", "y"), ("es", ""), ("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""))


@cache
def _rows() -> dict[str, str]:
    lines = lexicon.resource("lemminflect", "infl_lu.csv.gz").splitlines()
    rows = (line.split(",", 2) for line in lines if line.islower())
    return {f"{lemma},{part}": forms for lemma, part, forms in rows}


def _paradigm(lemma: str, part: str) -> tuple[str, ...]:
    if (lemma, part) == ("be", "verb"):
        return _BE
    if (row := _rows().get(f"{lemma},{part}")) is None:
        return ()
    forms = [lemma]
    for column in row.split(","):
        spellings = [spelling for spelling in column.split("/") if spelling != lemma or part == "verb"]
        # The participle's column is empty where it is spelt as the past.
        forms.append(next(filter(None, spellings), forms[-1]))
    return tuple(forms)


def _lemmas(word: str, part: str) -> list[str]:
    """The likeliest first. A form made by rule, such as `goed`, finds its lemma too."""
    stems = {word.removesuffix(ending) + tail for ending, tail in _ENDINGS if word.endswith(ending)}
    known = lexicon.lemmas(word, part) or {stem for stem in stems if stem in lexicon.lemmas(stem, part)}
    return sorted(known, key=lambda lemma: (-lexicon.frequency(lemma), lemma))


def _derived(word: str, part: str) -> str | None:
    if (word, part) in (("good", "adv"), ("well", "adj")):
        return "well" if word == "good" else "good"
    family = [
        relative
        for relative in dictionary.relatives(word, part)
        if relative != word and relative[:3] == word[:3] and not relative.endswith(("er", "or", "ist"))
    ]
    return max(family, key=lambda relative: (lexicon.frequency(relative), relative), default=None)


def inflect(word: str, form: Form) -> str | None:
    """None if the word, in lower case, has no such form other than itself."""
    if form not in _PART_OF:
        return _derived(word, form)
    part = _PART_OF[form]
    column = _COLUMNS[part].index(form)
    paradigms = (_paradigm(lemma, part) for lemma in _lemmas(word, part))
    made = (forms[column] for forms in paradigms if len(forms) > column)
    return next((other for other in made if other != word), None)
