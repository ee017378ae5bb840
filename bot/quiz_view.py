"""How prompts, verdicts and summaries read."""

from collections import Counter
from datetime import timedelta

from bot.names import when
from bot.turn import Turn
from bot.wording import Wording
from core.chat import Text, bold, italic, lines
from core.language.verdicts import Grade, Verdict
from core.marking.correction import correction, respelled
from core.marking.prompts import Ask, Prompt
from core.quiz.store import Quiz
from core.review.model import Progress
from core.review.store import count_cards, due_by, progress

MARKS = {Verdict.CORRECT: "✅", Verdict.PARTIAL: "🟡", Verdict.WRONG: "❌", Verdict.UNSURE: "🤔"}


def question(t: Wording, prompt: Prompt) -> Text:
    language = t(f"language-{prompt.language}") if t.has(f"language-{prompt.language}") else prompt.language
    return lines(t(f"prompt-{prompt.ask}", language=language), bold(prompt.cue), prompt.frame)


def numbered(turn: Turn, quiz: Quiz, prompt: Prompt) -> Text:
    total = sum(not item.is_retry for item in quiz.items)
    place = turn.t("once-more") if quiz.item.is_retry else f"{quiz.position + 1}/{total}"
    return [f"{place}  ", question(turn.t, prompt)]


def returns(turn: Turn, state: Progress) -> str:
    return turn.t("back", when=when(turn.t, state.due_day, turn.today)) if state.due_day else ""


def error_names(turn: Turn, grade: Grade) -> str:
    if grade.changed_fact:
        return turn.t("changed-fact")
    return turn.t("list-separator").join(turn.t(f"error-{error}") for error in grade.errors)


def verdict(turn: Turn, prompt: Prompt, answer: str, grade: Grade, state: Progress) -> Text:
    t, mark = turn.t, MARKS[grade.verdict]
    if grade.verdict == Verdict.CORRECT:
        spelling: Text = [" ", respelled(answer, grade.expected)] if grade.typo else ""
        reworded = grade.reworded or (prompt.ask != Ask.MEANING and grade.expected != prompt.accepted[0])
        return lines(
            [f"{mark} {t('right-with-typo' if grade.typo else 'verdict-correct')}", spelling],
            italic(t("card-says", text=prompt.accepted[0])) if reworded else "",
        )
    if grade.verdict == Verdict.UNSURE:
        return lines(
            f"{mark} {t('verdict-unsure')}",
            bold(prompt.accepted[0]),
            t("you-said", text=answer[:500]),
            t("mark-it"),
        )
    names = error_names(turn, grade)
    return lines(
        f"{mark} {t(f'verdict-{grade.verdict}')}" + (t("in-brackets", text=names) if names else ""),
        correction(answer, grade.expected) or bold(grade.expected),
        returns(turn, state),
    )


def summary(turn: Turn, quiz: Quiz) -> Text:
    t = turn.t
    counts = Counter(item.verdict or "skipped" for item in quiz.items if not item.is_retry)
    parts = [t(f"count-{kind}", count=counts[kind]) for kind in
             ("correct", "partial", "wrong", "unsure", "skipped") if counts[kind]]  # fmt: skip
    asked = progress.c.card_id.in_([item.card_id for item in quiz.items])
    again = count_cards(turn.tx, turn.learner.id, asked, progress.c.failed, due_by(turn.today + timedelta(1)))
    return lines(
        bold(t("done", counts=t("list-separator").join(parts))),
        t("tomorrow-starts", count=again) if again else "",
    )
