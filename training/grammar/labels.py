"""From a correct sentence and the errors to put in it, to a faulty sentence and the tags that undo them."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from core.correcting.tags import Action
from core.correcting.words import words_of
from core.language import lexicon
from core.language.inflection import Form, inflect
from core.language.patterns import Pattern

_SPELT_OUT = {"'m": "am", "'re": "are", "'s": "is", "'ve": "have", "'ll": "will", "'d": "would"}
# Two forms may be spelt alike, and the pattern says which is meant.
_LIKELIEST = {
    Pattern.PARTICIPLE: (Form.PARTICIPLE,),
    Pattern.FEELING: (Form.PARTICIPLE,),
    Pattern.PLURAL: (Form.PLURAL,),
    Pattern.SINGULAR: (Form.SINGULAR,),
    Pattern.UNCOUNTABLE: (Form.SINGULAR,),
    Pattern.COMPARATIVE: (Form.POSITIVE,),
    Pattern.WORD_CLASS: (Form.ADVERB, Form.ADJECTIVE, Form.NOUN, Form.VERB, Form.PARTICIPLE),
}
_MARK = re.compile(r"\[([^][>|]*)>([^][>|]*)\|(\w+)\]")


class Mistake(NamedTuple):
    """`wrong` takes the place of a stretch of the correct sentence."""

    start: int
    end: int
    wrong: str
    pattern: Pattern


class Tag(NamedTuple):
    action: Action | Form = Action.KEEP
    pattern: Pattern | None = None
    filler: str = ""


@dataclass
class Labelled:
    text: str
    words: list[Tag]
    gaps: list[Tag]


def read_marked(line: str) -> tuple[str, list[Mistake]]:
    """A line with errors marked as `[wrong>right|pattern]`: its correct sentence, and its mistakes."""
    correct = ""
    mistakes = []
    read_to = 0
    for mark in _MARK.finditer(line):
        correct += line[read_to : mark.start()]
        mistakes.append(Mistake(len(correct), len(correct) + len(mark[2]), mark[1], Pattern(mark[3])))
        correct += mark[2]
        read_to = mark.end()
    return correct + line[read_to:], mistakes


def with_mistakes(correct: str, mistakes: list[Mistake]) -> str:
    text = correct
    for mistake in sorted(mistakes, reverse=True):
        text = text[: mistake.start] + mistake.wrong + text[mistake.end :]
    text = re.sub(r" (?=[.,?!](?:\s|$))", "", " ".join(text.split()))
    return re.sub(r"\bi\b(?!\.e)", "I", text[:1].upper() + text[1:])


def _lowered(text: str) -> list[str]:
    return [word.text.lower() for word in words_of(text)]


def _filler(words: list[str], pattern: Pattern) -> str:
    if pattern != Pattern.POSSESSIVE:
        words = [_SPELT_OUT.get(word, word) for word in words]
    return " ".join(words).replace(" '", "'")


def _form(wrong: str, right: str, pattern: Pattern) -> Form | None:
    if {wrong, right} <= lexicon.AUXILIARIES:
        return None
    return next(
        (form for form in (*_LIKELIEST.get(pattern, ()), *Form) if inflect(wrong, form) == right), None
    )


def _tag_move(labelled: Labelled, at: int, wrong: list[str], right: list[str], pattern: Pattern) -> bool:
    """Of two blocks that change places, the shorter is the one that moves."""
    for cut in range(1, len(wrong)):
        if wrong[cut:] + wrong[:cut] == right:
            goes_right = cut <= len(wrong) - cut
            for place in range(cut) if goes_right else range(cut, len(wrong)):
                labelled.words[at + place] = Tag(Action.MOVE, pattern)
            labelled.gaps[at + len(wrong) if goes_right else at] = Tag(Action.LAND, pattern)
            return True
    return False


def _tag_change(labelled: Labelled, at: int, wrong: list[str], right: list[str], pattern: Pattern) -> None:
    if wrong and right and (form := _form(wrong[-1], right[-1], pattern)):
        labelled.words[at + len(wrong) - 1] = Tag(form, pattern)
        _tag_change(labelled, at, wrong[:-1], right[:-1], pattern)
    elif wrong and right and (form := _form(wrong[0], right[0], pattern)):
        labelled.words[at] = Tag(form, pattern)
        _tag_change(labelled, at + 1, wrong[1:], right[1:], pattern)
    elif wrong:
        labelled.words[at : at + len(wrong)] = [Tag(Action.DELETE, pattern)] * len(wrong)
        if right:
            labelled.words[at] = Tag(Action.REPLACE, pattern, _filler(right, pattern))
    elif right:
        labelled.gaps[at] = Tag(Action.INSERT, pattern, _filler(right, pattern))


def label(correct: str, mistakes: list[Mistake]) -> Labelled:
    text = with_mistakes(correct, mistakes)
    faulty = _lowered(text)
    labelled = Labelled(text, [Tag()] * len(faulty), [Tag()] * (len(faulty) + 1))
    for mistake in mistakes:
        mended = _lowered(with_mistakes(correct, [other for other in mistakes if other != mistake]))
        opcodes = SequenceMatcher(None, faulty, mended, autojunk=False).get_opcodes()
        places = [place for kind, *place in opcodes if kind != "equal"]
        if not places:
            continue
        first = places[0]
        last = places[-1]
        if not _tag_move(
            labelled, first[0], faulty[first[0] : last[1]], mended[first[2] : last[3]], mistake.pattern
        ):
            for i, j, k, m in places:
                _tag_change(labelled, i, faulty[i:j], mended[k:m], mistake.pattern)
    return labelled
