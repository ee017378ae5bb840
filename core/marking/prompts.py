"""The ways to ask about a card, and how each is graded."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from core.cards.manners import has_a_long_answer, is_a_question, is_a_word
from core.cards.media import is_photographed
from core.cards.model import MEND, Card, Direction, Manner
from core.language import lexicon, tongues
from core.language.latex import has_formula
from core.language.normalise import UNSPACED, fold, readings
from core.language.verdicts import Grade, Verdict
from core.marking import mathematics, meaning, mending
from core.marking.grader import grade, senses
from core.marking.readers import Readers
from core.review.model import Progress, StudyCard

BLANK = "___"
_LONGEST_TERM = 5
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_ARTICLE = re.compile(r"(?i)^(?:(?:el|l[aeo]s?|il|gli|una?|une|der|die|das|het|de) |l['’])(?=\w+$)")
_BEFORE_A_PHRASE = (lexicon.PREPOSITIONS | lexicon.ARTICLES) - {"after", "before", "since", "until"}


class Ask(StrEnum):
    RECALL = "recall"
    MEANING = "meaning"
    SITUATION = "situation"
    CLOZE = "cloze"
    LISTEN = "listen"
    PROBLEM = "problem"
    MEND = "mend"


@dataclass(frozen=True)
class Prompt:
    ask: Ask
    cue: str
    accepted: tuple[str, ...]
    language: str
    # The sentence around the part that the learner supplies.
    before: str = ""
    after: str = ""
    is_about_wording: bool = False  # As a teacher's question may be, so no other wording will do.
    is_flipped: bool = False
    is_a_question: bool = False  # Both sides are in one language, so nothing is translated.

    @property
    def frame(self) -> str:
        return f"{self.before}{BLANK}{self.after}" if self.before or self.after else ""

    @property
    def missing(self) -> str:
        return self.accepted[0].removeprefix(self.before).removesuffix(self.after)

    @property
    def spoken_forms(self) -> tuple[str, ...]:
        """What a right answer may sound like."""
        whole = tuple(sense for wording in self.accepted for sense in senses(wording))
        return (*whole, self.missing) if self.frame else whole


def mix(count: int, *, listening: bool) -> list[Ask]:
    """An even share of each kind, with like kinds together."""
    kinds = [Ask.RECALL, Ask.MEANING, Ask.SITUATION]
    if listening:
        kinds.insert(1, Ask.LISTEN)
    return sorted((kinds[index % len(kinds)] for index in range(count)), key=kinds.index)


def _around_key_word(card: Card) -> tuple[str, str] | None:
    if has_formula(card.text):
        return None
    if card.text_language in UNSPACED:
        runs = [run for run in re.finditer(r"\w{2}", card.text) if len(card.text) > 3]
        word = runs[len(runs) // 2] if runs else None
    else:
        words = list(re.finditer(r"[^\W_]+(?:['’-][^\W_]+)*", card.text))
        word = max(words, key=_weight) if len(words) > 1 else None
    return (card.text[: word.start()], card.text[word.end() :]) if word else None


def _weight(word: re.Match[str]) -> tuple[bool, bool, int]:
    is_name = word.start() > 0 and word[0][0].isupper()
    return word[0].isalpha() and word[0].lower() not in lexicon.FUNCTION_WORDS, not is_name, len(word[0])


def slot_of(card: Card) -> str:
    """The sentence with one part left open for the learner's own words. A word or a question has none."""
    if (
        card.slot
        or card.kind
        or card.one_way
        or is_a_word(card)
        or has_a_long_answer(card)
        or is_a_question(card)
    ):
        return card.slot
    return BLANK.join(_around_key_word(card) or ())


def _readings_of(card: Card) -> tuple[str, ...]:
    """Kana or pinyin will do for characters, and pinyin needs no tone marks. Phonetics are no answer."""
    if not card.reading or card.text_language not in (*UNSPACED, "ko"):
        return ()
    written = [each.strip() for each in re.split("[;；,，、/]", card.reading)]
    toneless = (re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", each)) for each in written)
    plain = (unicodedata.normalize("NFC", each) for each in toneless)
    return tuple(
        filter(None, dict.fromkeys((*written, *plain, *(each.translate(_TO_KATAKANA) for each in written))))
    )


def _allowed(studied: StudyCard, ask: Ask) -> Ask:
    if not studied.is_asked_for_text:
        return Ask.MEANING
    if ask == Ask.MEANING:
        return ask if studied.is_asked_for_meaning else Ask.RECALL
    has_no_gap = ask != Ask.LISTEN and not studied.card.situation and is_a_word(studied.card)
    return Ask.RECALL if studied.is_flipped or has_no_gap else ask


def build(studied: StudyCard, ask: Ask) -> Prompt:
    card = studied.card
    if card.kind:
        # A photo is its own question. The text is only what could be read from it.
        cue = card.situation if is_photographed(card) else card.text
        ask = Ask.MEND if card.kind == MEND else Ask.PROBLEM
        return Prompt(ask, cue, studied.meanings, card.meaning_language, is_flipped=studied.is_flipped)
    prompt = _asking(studied, _allowed(studied, ask))
    is_untranslated = card.text_language == card.meaning_language or is_a_question(card)
    is_answered = prompt.ask == Ask.MEANING and is_untranslated and not studied.is_asked_for_text
    return replace(prompt, is_flipped=studied.is_flipped, is_a_question=is_answered)


def _asking(studied: StudyCard, ask: Ask) -> Prompt:
    card = studied.card
    meanings = " / ".join(card.meanings[:4])
    if ask == Ask.LISTEN:
        return Prompt(ask, "", (card.text, *_readings_of(card)), card.text_language)
    if ask == Ask.MEANING:
        return Prompt(ask, card.text, studied.meanings, card.meaning_language)
    if ask == Ask.SITUATION and card.situation:
        words = card.text.split()
        lead = "".join(f"{word} " for word in words[: min(3, len(words) // 2)])
        return Prompt(ask, card.situation, studied.texts, card.text_language, before=lead)
    if ask in (Ask.SITUATION, Ask.CLOZE) and (around := _around_key_word(card)):
        return Prompt(Ask.CLOZE, meanings, studied.texts, card.text_language, *around)
    return Prompt(Ask.RECALL, meanings, (*studied.texts, *_readings_of(card)), card.text_language)


def context_of(card: Card, prompt: Prompt) -> str:
    """The sentence that a card was picked from, with the answer blanked."""
    if prompt.ask != Ask.RECALL or not (card.hand_added_at and card.examples):
        return ""
    wordings = "|".join(map(re.escape, (*card.alternatives, card.text)))
    blanked, count = re.subn(rf"(?i)\b(?:{wordings})\b", BLANK, card.examples[0])
    return blanked if count else ""


def prompt_for(card: Card, ask: Ask = Ask.RECALL) -> Prompt:
    """From the deck's own card, so that nobody's edits or accepted wordings bend a shared score."""
    is_one_way = card.one_way or is_a_question(card)
    direction = Direction.USUAL if is_one_way and not card.full_meaning else Direction.BOTH
    prompt = build(StudyCard(card, Progress(0, card.id), Manner.TYPED, direction), ask)
    return replace(prompt, cue=card.text, is_flipped=False) if card.kind else prompt


def _is_a_sentence_in_place_of(words: str, before: str) -> bool:
    """It has a subject of its own, and the frame does not lead on to a clause."""
    given = readings(words)[0]
    lead = readings(before)[0]
    wants_a_phrase = bool(lead) and lead[-1] in _BEFORE_A_PHRASE
    return len(given) > 3 and (given[:2] == lead[:2] or (given[0] in lexicon.SUBJECTS and wants_a_phrase))


def with_own_words(card: Card, words: str) -> str:
    """The card's slot filled in, unless the learner has written the whole sentence."""
    parts = slot_of(card).split(BLANK)
    if len(parts) != 2:
        return words
    before, after = parts
    frame = [part.strip(" .?!,").casefold() for part in parts]
    if any(len(part) > 3 and part in words.casefold() for part in frame):
        return words
    if _is_a_sentence_in_place_of(words, before):
        return words
    if after:
        words = words.rstrip(".。")
    return f"{before}{words}{after}"


def _starts_again(answer: str, before: str) -> bool:
    """It has the frame's own subject, so it is a whole sentence in other words."""
    given, lead = readings(answer)[0], readings(before)[0]
    return (
        len(given) > 3 and given[:1] == lead[:1] and not {"think", "that", "afraid", "sure"} & set(lead[-1:])
    )


def is_a_term(wording: str) -> bool:
    return wording[:1].islower() and wording[-1:].isalpha() and len(wording.split()) <= _LONGEST_TERM


def _as_listed(prompt: Prompt, answer: str) -> str:
    """`to launch` and `the launch` both give the term `launch`, and `perro` gives `el perro`."""
    if prompt.ask == Ask.RECALL and prompt.language in tongues.LATIN:
        return prompt.accepted[0] if fold(answer) == fold(_ARTICLE.sub("", prompt.accepted[0])) else answer
    bare = re.sub(r"(?i)^\s*(?:to|an?|the) ", "", answer)
    is_english = prompt.ask == Ask.RECALL and prompt.language == "en" and not prompt.is_about_wording
    is_the_term = (
        is_english and is_a_term(prompt.accepted[0]) and readings(bare) == readings(prompt.accepted[0])
    )
    return bare if is_the_term else answer


def _is_unmended(prompt: Prompt, answer: str) -> bool:
    return prompt.ask == Ask.MEND and mending.is_unmended(prompt.cue, prompt.accepted, answer)


def judge(prompt: Prompt, answer: str) -> tuple[Grade, str]:
    """The grade, and the sentence that earned it. A completion may be sent whole, or only its gap."""
    if _is_unmended(prompt, answer):
        return Grade(Verdict.WRONG, prompt.accepted[0]), answer
    if prompt.ask == Ask.MEND:
        answer = mending.completed(prompt.cue, prompt.accepted, answer)
    answer = _as_listed(prompt, answer)
    loose = prompt.ask not in (Ask.RECALL, Ask.LISTEN, Ask.MEND)
    alone = grade(prompt.accepted, answer, language=prompt.language, loose=loose)
    if not prompt.frame or alone.verdict == Verdict.CORRECT:
        return alone, answer
    filled = f"{prompt.before}{answer}{prompt.after}"
    completed = grade(prompt.accepted, filled, language=prompt.language, loose=loose)
    gave_up = alone.verdict == Verdict.WRONG and not alone.errors
    is_a_part = not (gave_up or _starts_again(answer, prompt.before))
    if completed.verdict == Verdict.CORRECT or (completed.distance < alone.distance and is_a_part):
        return completed, filled
    return alone, answer


def hint(prompt: Prompt) -> str:
    """The first letter of each word, or every third character."""
    if prompt.language in UNSPACED:
        return "".join(c if i % 3 == 0 or not c.isalnum() else "＿" for i, c in enumerate(prompt.missing))
    return re.sub(r"(?<=[\w'’])\w", "_", prompt.missing)


def _is_mathematics(prompt: Prompt, answer: str) -> bool:
    return mathematics.as_written(prompt.accepted, answer) is not None


def deserves_a_look(prompt: Prompt, rough: Grade, answer: str, *, spoken: bool) -> bool:
    """A dictation and a problem have one right wording, though a formula may be written in many ways."""
    if rough.verdict == Verdict.UNSURE and _is_mathematics(prompt, answer):
        return True
    if prompt.is_about_wording or prompt.ask in (Ask.LISTEN, Ask.PROBLEM):
        return False
    return meaning.deserves_a_look(rough, answer, spoken=spoken)


def look_closer(prompt: Prompt, answer: str, rough: Grade, load_readers: Callable[[str], Readers]) -> Grade:
    """Slow enough to be kept out of a transaction."""
    if _is_mathematics(prompt, answer):
        return mathematics.by_value(prompt.accepted, answer, prompt.cue)
    translation = "" if prompt.ask in (Ask.SITUATION, Ask.MEND) else prompt.cue
    readers = load_readers(prompt.language)
    return meaning.look_closer(prompt.accepted, answer, rough, prompt.language, readers, cue=translation)
