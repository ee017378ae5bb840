"""An answer with the card's own term in the place of each synonym, so that a model need not judge those."""

import re
from functools import cache
from pathlib import Path

from core.language import lexicon
from core.language.inflection import Form, inflect

_ENDINGS = (Form.THIRD, Form.PAST, Form.PARTICIPLE, Form.ING, Form.PLURAL)
_DIRECTION = re.compile(r"\b(?:up|forward|ahead|earlier)\b")


def _in_any_form(term: str) -> re.Pattern[str]:
    first, *rest = term.split()
    is_a_lemma = first in lexicon.lemmas(first)
    forms = {first, *(filter(None, (inflect(first, form) for form in _ENDINGS)) if is_a_lemma else ())}
    forms |= {re.sub(r"l(ed|ing)$", r"ll\1", form) for form in forms}  # British spelling.
    return re.compile("[ -]".join([rf"\b(?:{'|'.join(sorted(forms))})", *rest]) + r"\b", re.IGNORECASE)


@cache
def _groups() -> list[list[re.Pattern[str]]]:
    """The longest term first, so that `push back` is found before `push`."""
    lines = Path(__file__).with_name("workplace_synonyms.txt").read_text("utf-8").splitlines()[1:]
    return [list(map(_in_any_form, sorted(line.split(", "), key=len, reverse=True))) for line in lines]


def in_the_cards_terms(answer: str, card: str) -> str:
    for terms in _groups():
        ours = next((found for term in terms if (found := term.search(card))), None)
        if ours is None or ours.re.search(answer):
            continue
        if set(_DIRECTION.findall(card[ours.end() :])) - set(_DIRECTION.findall(answer)):
            continue  # `Move it up` is not `move it`, and so not `postpone it`.
        if theirs := next((term for term in terms if term.search(answer) and not term.search(card)), None):
            answer = theirs.sub(ours[0].lower(), answer, count=1)
    return answer
