"""Telling a wrong answer that was a try from nonsense. Only a try is taking part."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import OSA

from core.cards.manners import is_a_value
from core.groups.store import Answer, Effort
from core.language import chinese_words, lexicon, tongues
from core.language.normalise import UNSPACED, Words, characters, language_of, readings
from core.language.verdicts import Verdict
from core.marking.grader import LONGEST_ANSWER, gives_up
from core.marking.mark import Mark
from core.marking.prompts import Ask, Prompt, is_a_term

_RELATED = 1 / 3  # Of the card's content.
_FEWEST_IN_A_SENTENCE = 3
_LONGEST_GIVING_UP = 4  # Words.
_MOST_READ = 30  # Words. Each is compared with each of the card's.


def _units(text: str, language: str) -> Words:
    return (characters(text) if language in UNSPACED else readings(text)[0])[:_MOST_READ]


def _content(words: Iterable[str]) -> list[str]:
    return [word for word in words if word not in lexicon.FUNCTION_WORDS]


def _is_like(meant: str, given: str) -> bool:
    """The same word, in another form or badly spelt."""
    return lexicon.same_lemma(meant, given) or OSA.distance(meant, given) <= len(meant) // 4


def _share_of(wording: Words, given: Words) -> float:
    content = _content(wording) or wording
    return sum(any(_is_like(meant, word) for word in given) for meant in content) / max(len(content), 1)


def _is_real(word: str, language: str) -> bool:
    if language != "en":
        return word.isalpha() and len(set(word)) > 1 and tongues.may_be_a_word(word, language)
    # Almost any two letters are an abbreviation.
    is_listed = lexicon.is_word(word) if len(word) > 2 else bool(lexicon.lemmas(word, "verb"))
    return is_listed or word in lexicon.FUNCTION_WORDS


def _holds_a_giving_up(given: Words, gap: str) -> bool:
    runs = (
        given[start : start + size]
        for start in range(len(given))
        for size in range(1, _LONGEST_GIVING_UP + 1)
    )
    return any(gives_up(gap.join(run)) for run in runs)


def _says_something(prompt: Prompt, text: str, given: Words) -> bool:
    """It has nothing of the card's, so it must at least be the sort of thing that was asked for."""
    language = prompt.language
    if language in UNSPACED:
        is_noise = language == "zh" and chinese_words.is_noise(text)
        return language_of(text) in UNSPACED and not is_noise
    if prompt.ask == Ask.MEND and len(given) < _FEWEST_IN_A_SENTENCE:
        return not _content(given)  # A guess at a small word that is missing.
    real = {word for word in given if _is_real(word, language)}
    if len(_units(prompt.accepted[0], language)) < _FEWEST_IN_A_SENTENCE or is_a_term(prompt.accepted[0]):
        return bool(_content(real))
    is_a_list = language == "en" and not any(
        word in lexicon.FUNCTION_WORDS or lexicon.lemmas(word, "verb") for word in real
    )
    return len(real) >= _FEWEST_IN_A_SENTENCE and len(_content(real)) > 1 and not is_a_list


def _is_babble(given: Words, wordings: Sequence[Words], language: str) -> bool:
    """Mostly repeats or mostly stray keys, whatever word of the card's is among them."""
    if len(given) > 2 * len(set(given)):
        return True
    known = {word for wording in wordings for word in wording}
    stray = [
        word for word in given if not (_is_real(word, language) or any(_is_like(k, word) for k in known))
    ]
    return language not in UNSPACED and 2 * len(stray) > len(given)


def effort_in(prompt: Prompt, marked: Mark) -> Effort:
    """Of one typed or spoken answer."""
    if marked.verdict == Verdict.CORRECT:
        return Effort.RELATED
    text = marked.sentence[:LONGEST_ANSWER]
    given = _units(text, prompt.language)
    if not given or gives_up(text) or characters(text) == characters(prompt.cue):
        return Effort.NONSENSE
    if is_a_value(prompt.accepted[0]):
        return Effort.RELATED if is_a_value(text.upper()) or any(map(str.isdigit, text)) else Effort.NONSENSE
    wordings = [_units(wording, prompt.language) for wording in prompt.spoken_forms]
    if _is_babble(given, wordings, prompt.language):
        return Effort.NONSENSE
    share = max(_share_of(wording, given) for wording in wordings)
    if share >= _RELATED:
        return Effort.RELATED
    if _holds_a_giving_up(given, "" if prompt.language in UNSPACED else " "):
        return Effort.NONSENSE
    # One character in common is chance, and one word is not.
    has_a_word = share > 0 and prompt.language not in UNSPACED
    return Effort.ASTRAY if has_a_word or _says_something(prompt, text, given) else Effort.NONSENSE


def counted(theirs: Sequence[Answer]) -> list[Answer]:
    """Those of one member's marked answers in a round that earn points and show that they took part."""
    taps = [answer for answer in theirs if answer.effort == Effort.TAPPED]
    typed = [answer for answer in theirs if answer.effort != Effort.TAPPED]
    misses = Counter(characters(answer.text) for answer in typed if answer.verdict != Verdict.CORRECT)
    # Words that miss twice were pasted, even where they happen to be right.
    tries = [
        answer for answer in typed if answer.effort != Effort.NONSENSE and misses[characters(answer.text)] < 2
    ]
    # Any tap looks like a try. Beside nothing but nonsense, they have to beat guessing.
    beat_guessing = len(taps) > 1 and all(tap.verdict == Verdict.CORRECT for tap in taps)
    return tries + taps if tries or not typed or beat_guessing else []
