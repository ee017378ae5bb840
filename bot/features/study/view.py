"""How prompts, verdicts and summaries read."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from bot.findings import in_one_line
from bot.names import headword, reading_of, when
from bot.routing.payloads import Payload
from bot.routing.turn import Turn
from bot.wording import Wording
from core.cards.model import MEND, NO_ANSWER, PROBLEM, Card
from core.chat import Button, Text, bold, italic, lines, paragraphs
from core.language import latex, tongues
from core.language.normalise import readings
from core.language.verdicts import Grade, Verdict
from core.marking import explaining
from core.marking.correction import correction, respelled
from core.marking.grader import gives_up
from core.marking.prompts import Ask, Prompt
from core.quiz import choosing
from core.quiz.phrases import OwnVerdict
from core.quiz.store import Quiz
from core.review.model import Progress, StudyCard
from core.review.rules import SLIP_DAYS

MARKS = {Verdict.CORRECT: "✅", Verdict.PARTIAL: "🟡", Verdict.WRONG: "❌", Verdict.UNSURE: "🤔"}
_OWN_VERDICTS = {
    Verdict.CORRECT: "i-was-right",
    Verdict.PARTIAL: "i-was-partial",
    Verdict.WRONG: "i-was-wrong",
}
COUNTED = ("correct", "partial", "wrong", "unsure", "being-heard", "skipped")


class MarkAnswer(Payload, name="mark"):
    review_id: str
    verdict: OwnVerdict
    is_sure: bool = False  # They have been shown the error that was found.


class TurnOver(Payload, name="flip"):
    step: int


class Explain(Payload, name="why.mark"):
    review_id: str


def own_verdicts(turn: Turn, review_id: str, given: Verdict) -> list[Button]:
    """The marks that a learner may give an answer in place of this one."""
    if given == Verdict.CORRECT:
        return []
    offered: Iterable[Any] = _OWN_VERDICTS if given == Verdict.UNSURE else [Verdict.CORRECT]
    return [turn.button(_OWN_VERDICTS[own], MarkAnswer(review_id, own)) for own in offered]


def why_button(turn: Turn, review_id: str, given: Verdict) -> list[Button]:
    return [turn.button("why", Explain(review_id))] if given in (Verdict.PARTIAL, Verdict.WRONG) else []


def can_be_turned(studied: StudyCard) -> bool:
    return studied.is_flipped or studied.card.kind == PROBLEM


def question(t: Wording, prompt: Prompt) -> Text:
    key = f"language-{prompt.language}"
    language = t(key) if t.has(key) else tongues.name_of(prompt.language, t.language)
    asks = (
        "question"
        if prompt.is_a_question
        else "flip"
        if prompt.is_flipped and prompt.ask != Ask.PROBLEM
        else prompt.ask
    )
    return lines(t(f"prompt-{asks}", language=language), bold(prompt.cue), prompt.frame)


def worked(t: Wording, card: Card) -> Text:
    return lines(bold(t("field-solution")), card.solution) if card.solution else ""


def back_of(t: Wording, card: Card, prompt: Prompt, *, has_picture: bool) -> Text:
    if prompt.ask == Ask.RECALL:
        return lines(headword(card), *(f"“{example}”" for example in card.examples[:1]))
    if card.meaning == NO_ANSWER:
        return worked(t, card) or ("" if has_picture else t("no-answer-kept"))
    answer = card.full_meaning or bold(" / ".join(card.meanings))
    return paragraphs([answer, reading_of(card.reading, card.text_language)], worked(t, card))


def numbered(turn: Turn, quiz: Quiz, prompt: Prompt) -> Text:
    total = sum(not item.is_retry for item in quiz.items)
    place = turn.t("once-more") if quiz.item.is_retry else f"{quiz.position + 1}/{total}"
    return [f"{place}  ", question(turn.t, prompt)]


def rule_behind(t: Wording, card: Card) -> str:
    """Of a sentence that was given to be mended."""
    key = f"pattern-{card.cause}"
    return f"💡 {t(key)}" if card.kind == MEND and t.has(key) else ""


def returns(turn: Turn, state: Progress) -> str:
    return turn.t("back", when=when(turn.t, state.due_day, turn.today)) if state.due_day else ""


def error_names(turn: Turn, grade: Grade) -> str:
    if grade.changed_fact:
        return turn.t("changed-fact")
    return turn.t.listed(turn.t(f"error-{error}") for error in grade.errors)


def _right(t: Wording, prompt: Prompt, answer: str, grade: Grade) -> Text:
    sign = MARKS[Verdict.CORRECT]
    headline: Text = f"{sign} {t('verdict-correct')}"
    if grade.typo:
        headline = [f"{sign} {t('right-with-typo')}", " ", respelled(answer, grade.expected)]
    reworded = grade.reworded or (prompt.ask != Ask.MEANING and grade.expected != prompt.accepted[0])
    return lines(headline, italic(t("card-says", text=prompt.accepted[0])) if reworded else "")


def _is_their_own(prompt: Prompt, sentence: str) -> bool:
    return not any(readings(sentence)[0] == readings(wording)[0] for wording in prompt.spoken_forms)


def _returns_after_a_slip(turn: Turn, state: Progress) -> str:
    """A card's second answer of the day moves no interval."""
    is_far_off = state.due_day and state.due_day > turn.today + timedelta(SLIP_DAYS)
    return turn.t("back-in-next-quiz") if is_far_off else returns(turn, state)


def verdict(turn: Turn, prompt: Prompt, answer: str, grade: Grade, state: Progress, rule: str = "") -> Text:
    t = turn.t
    if grade.verdict == Verdict.CORRECT:
        return _right(t, prompt, answer, grade)
    headline = f"{MARKS[grade.verdict]} {t(f'verdict-{grade.verdict}')}"
    if grade.verdict == Verdict.UNSURE:
        return lines(headline, bold(prompt.accepted[0]), t("you-said", text=answer[:500]), t("mark-it"))
    if names := error_names(turn, grade):
        headline += t("in-brackets", text=names)
    if prompt.ask == Ask.PROBLEM and latex.has_formula(prompt.accepted[0]):
        return lines(headline, bold(prompt.accepted[0]), _returns_after_a_slip(turn, state))
    mended = explaining.corrected(answer, grade)
    findings = (
        explaining.findings_in(answer, grade)
        if grade.verdict == Verdict.PARTIAL and prompt.language == "en"
        else ()
    )
    return lines(
        headline,
        (() if gives_up(answer) else correction(answer, mended)) or bold(mended),
        in_one_line(t, findings) or rule,
        italic(t("card-says", text=prompt.accepted[0])) if _is_their_own(prompt, mended) else "",
        _returns_after_a_slip(turn, state),
    )


def summary(turn: Turn, quiz: Quiz) -> Text:
    t = turn.t
    counts = Counter(
        item.verdict or ("being-heard" if item.is_being_heard else "skipped")
        for item in quiz.items
        if not item.is_retry
    )
    parts = [t(f"count-{kind}", count=counts[kind]) for kind in COUNTED if counts[kind]]
    again = choosing.count_back_by(turn.tx, quiz, turn.today + timedelta(1))
    return lines(bold(t("done", counts=t.listed(parts))), t("tomorrow-starts", count=again) if again else "")
