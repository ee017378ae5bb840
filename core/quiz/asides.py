"""Telling an answer from the other things that people say at a prompt."""

import re
from enum import Enum, auto

from rapidfuzz.distance import Indel

from core.language import chinese_facts, chinese_words, latex, lexicon
from core.language.normalise import UNSPACED, Words, characters, fold, has_han, language_of, readings
from core.language.terms import terms_of
from core.language.verdicts import Verdict
from core.marking import by_rules, prompts
from core.marking.grader import gives_up
from core.marking.prompts import Ask, Prompt
from core.quiz import phrases

_ALIKE = 0.5
_LEADS_ON = (
    lexicon.ARTICLES | lexicon.MODALS | {"to", "of", "and", "but", "because", "if", "my", "our", "your"}
)
_BREAKS_OFF = (",", "，", "...", "…", "正在", "因为", "如果", "但是", "可是", "已经", "把", "和", "跟")


class Aside(Enum):
    WAIT = auto()
    HINT = auto()
    WHY = auto()
    QUESTION = auto()
    STOP = auto()
    UNDO = auto()
    TALK = auto()


def items_of(prompt: Prompt, text: str) -> Words:
    return characters(text) if prompt.language in UNSPACED else readings(text)[0]


def nearness(prompt: Prompt, text: str) -> float:
    """To the nearest right answer, from 0 to 1."""
    given = items_of(prompt, text)
    return max(Indel.normalized_similarity(items_of(prompt, right), given) for right in prompt.spoken_forms)


def is_in_its_language(prompt: Prompt, text: str) -> bool:
    if prompt.language == "ja":
        return language_of(text) in UNSPACED
    return has_han(text) if prompt.language in UNSPACED else language_of(text) not in UNSPACED


def may_solve(prompt: Prompt, text: str) -> bool:
    return prompt.ask == Ask.PROBLEM and bool(re.search(r"[\d=^√π∞\\]|^\W*[A-Da-d]{1,4}\W*$", text))


def resembles_an_answer(prompt: Prompt, text: str) -> bool:
    if prompts.judge(prompt, text)[0].verdict in (Verdict.CORRECT, Verdict.PARTIAL):
        return True
    return is_in_its_language(prompt, text) and nearness(prompt, text) >= _ALIKE


def may_be_an_answer(prompt: Prompt, text: str) -> bool:
    """In their own words too: it is in the right language, and has something of the card's in it."""
    if not is_in_its_language(prompt, text):
        return False
    if prompt.language in UNSPACED:
        return resembles_an_answer(prompt, text) or not by_rules.is_unrelated(
            prompt.accepted, text, prompt.cue
        )
    return resembles_an_answer(prompt, text) or bool(
        set(terms_of(text)) & set(terms_of(" ".join(prompt.accepted)))
    )


def _is_a_question(prompt: Prompt, text: str) -> bool:
    if prompt.language not in UNSPACED:
        return has_han(text) and chinese_facts.is_question(text)
    if not has_han(text):
        return fold(text).endswith("?")
    quotes_the_cue = set(re.findall("[a-z]{3,}", fold(text))) & set(re.findall("[a-z]{3,}", fold(prompt.cue)))
    return bool(quotes_the_cue) and chinese_facts.is_question(text)


def _kind_of(prompt: Prompt, text: str) -> Aside | None:
    if phrases.asks_for_a_hint(text):
        return Aside.HINT
    if gives_up(text):
        return None
    if phrases.asks_why(text, at_length=False):
        return Aside.WHY
    if phrases.asks_to_stop(text):
        return Aside.STOP
    if phrases.asks_for_time(text):
        return Aside.WAIT
    if phrases.asks_to_undo(text):
        return Aside.UNDO
    if phrases.term_asked_about(text) or _is_a_question(prompt, text):
        return Aside.QUESTION
    return Aside.TALK if _is_chinese_talk(prompt, text) else None


def _names_a_change(prompt: Prompt, text: str) -> bool:
    return prompt.ask == Ask.MEND and bool(re.search("[a-z]", fold(text)))


def _is_chinese_talk(prompt: Prompt, text: str) -> bool:
    """Where English is wanted. English with a gap in Chinese is an answer."""
    is_chinese = has_han(text) and len(re.findall("[a-z]{2,}", fold(text))) < 2
    return (
        is_chinese
        and prompt.language not in UNSPACED
        and not prompt.is_flipped
        and prompt.ask != Ask.PROBLEM
        and not _names_a_change(prompt, text)
    )


def _has_the_cards_content(prompt: Prompt, text: str) -> bool:
    if prompt.language in UNSPACED:
        sides = [
            (chinese_words.content_of(right), chinese_words.unmatched(right, text, prompt.cue))
            for right in prompt.accepted
        ]
        return any(2 * len(lost) < len(content) for content, lost in sides)
    contents = (set(terms_of(right)) for right in prompt.accepted)
    return any(2 * len(content & set(terms_of(text))) > len(content) for content in contents)


def aside_in(prompt: Prompt, text: str) -> Aside | None:
    """None for an answer. A card may itself say `wait a moment`, or ask what something means."""
    kind = _kind_of(prompt, text) if len(text) <= 200 else None
    if kind is None or prompts.judge(prompt, text)[0].verdict == Verdict.CORRECT:
        return None
    term = phrases.term_asked_about(text)
    if not is_in_its_language(prompt, text) or (term and fold(term) in fold(prompt.cue)):
        return kind
    card_is_the_same = kind != Aside.HINT and any(
        _kind_of(prompt, right) == kind for right in prompt.accepted
    )
    card_is_the_same |= kind == Aside.QUESTION and bool(re.search("意思|怎么说| mean|you say", prompt.cue))
    is_like_the_card = not term and (
        resembles_an_answer(prompt, text) or _has_the_cards_content(prompt, text)
    )
    return None if card_is_the_same or is_like_the_card else kind


def is_unfinished(prompt: Prompt, text: str) -> bool:
    """The first half of an answer: it breaks off, or is only how a right one begins."""
    if prompt.ask == Ask.PROBLEM and latex.has_formula(prompt.accepted[0]):
        return False
    if not is_in_its_language(prompt, text) or re.search(r"(?<!\.)[.?!。？！]$", text.strip()):
        return False
    given = items_of(prompt, text)
    rights = [items_of(prompt, right) for right in prompt.spoken_forms]
    if len(given) < 2 or prompts.judge(prompt, text)[0].verdict == Verdict.CORRECT:
        return False
    begins_one = any(right[: len(given)] == given and len(right) - len(given) >= 2 for right in rights)
    breaks_off = given[-1] in _LEADS_ON or text.strip().endswith(_BREAKS_OFF)
    return begins_one or (breaks_off and len(given) < len(rights[0]))


def joined(prompt: Prompt, first: str, second: str) -> str:
    return ("" if prompt.language in UNSPACED else " ").join([first.strip().rstrip(".…"), second.strip()])


def starts_afresh(prompt: Prompt, first: str, second: str) -> bool:
    """They have thought better of the first half, and sent a whole answer, or have given up."""
    is_whole = nearness(prompt, second) > nearness(prompt, joined(prompt, first, second))
    return is_whole or not is_in_its_language(prompt, second)


def continues(prompt: Prompt, first: str, second: str) -> bool:
    """Whether the two together are more of an answer than either is."""
    if not (is_in_its_language(prompt, first) and is_in_its_language(prompt, second)):
        return False
    together = nearness(prompt, joined(prompt, first, second))
    return together > max(nearness(prompt, first), nearness(prompt, second))
