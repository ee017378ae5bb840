"""From a prompt and an answer to a mark. Quizzes, rounds, tests, homework and the CLI all come here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from core.language.verdicts import Grade, Verdict
from core.marking import prompts
from core.marking.grader import grade
from core.marking.prompts import Ask, Prompt
from core.marking.readers import Readers
from core.marking.spoken import judge_spoken
from core.review.model import Review
from core.speech.model import Hearing

# The wordings of each other card that asks the same question. Read only if the answer misses.
Twins = Callable[[], Iterable[Sequence[str]]]
# Gives the models for answers in a language. Where there are none, the dictionaries must do.
LoadReaders = Callable[[str], Readers]


@dataclass(frozen=True)
class Mark:
    grade: Grade
    sentence: str  # What earned the grade: the answer, the frame that it fills, or what was heard.
    spoken: bool = False
    is_provisional: bool = False  # A closer look may change it.
    is_unclear: bool = False  # The recording does not show what was said.

    @property
    def verdict(self) -> Verdict:
        return self.grade.verdict


def no_twins() -> Iterable[Sequence[str]]:
    return ()


def _typed(prompt: Prompt, text: str, twins: Twins) -> tuple[Grade, str]:
    result, sentence = prompts.judge(prompt, text)
    if result.verdict != Verdict.CORRECT and prompt.ask == Ask.RECALL:
        for wordings in twins():
            if grade(wordings, text, language=prompt.language).verdict == Verdict.CORRECT:
                return Grade(Verdict.CORRECT, wordings[0]), text
    return result, sentence


def _by_rules(prompt: Prompt, answer: str | Hearing, twins: Twins) -> Mark:
    if isinstance(answer, str):
        result, sentence = _typed(prompt, answer, twins)
        return Mark(result, sentence)
    judged = judge_spoken(answer, prompt.language, lambda text: _typed(prompt, text, twins))
    if judged is None:
        return Mark(
            Grade(Verdict.UNSURE, prompt.accepted[0]), answer.transcript, spoken=True, is_unclear=True
        )
    result, sentence = judged
    return Mark(result, sentence, spoken=True)


def mark(
    prompt: Prompt,
    answer: str | Hearing | Mark,
    *,
    twins: Twins = no_twins,
    load_readers: LoadReaders | None = None,
) -> Mark:
    """With `load_readers` the mark is final, and too slow for a transaction.

    Without, it may be provisional. Pass it back as the answer to finish it.
    """
    rough = answer if isinstance(answer, Mark) else _by_rules(prompt, answer, twins)
    if not prompts.deserves_a_look(prompt, rough.grade, rough.sentence, spoken=rough.spoken):
        return rough
    if load_readers is None:
        return replace(rough, is_provisional=True)
    closer = prompts.look_closer(prompt, rough.sentence, rough.grade, load_readers)
    return replace(rough, grade=closer, is_provisional=False)


def mark_given(prompt: Prompt, review: Review) -> Mark:
    """The mark that a stored review stands for. The log keeps only its verdict, errors and correction."""
    result, _ = prompts.judge(prompt, review.answer)
    result = replace(result, verdict=review.verdict, errors=review.errors)
    result = replace(result, corrected=review.corrected, findings=review.findings)
    return Mark(result, review.answer, review.spoken)
