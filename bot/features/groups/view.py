"""How a round's questions and answers read."""

from bot.features.groups.payloads import AnswerAlone, AnswerPrompt, Pick, PickAlone
from bot.features.study import view as study
from bot.routing.payloads import button
from bot.wording import Wording
from core.chat import Attachment, Button, Text, bold, italic, lines, shorten
from core.groups.questions import Asked, label_of
from core.groups.scores import Ranking
from core.groups.store import QuestionKind, Round
from core.marking.correction import correction

_LEADERS = 3


def leaders(ranked: Ranking) -> str:
    """One line, so that the next question still fits on a phone."""
    named = [f"{shorten(name, 16)} {points:g}" for name, points in ranked[:_LEADERS] if points]
    return f"🏆 {' · '.join(named)}" if named else ""


def place(round_: Round, position: int) -> str:
    return f"{position + 1}/{len(round_.card_ids)}  "


def choice(asked: Asked, letter: str) -> str:
    return f"{letter}. {label_of(asked.choices[letter])}"


def question(t: Wording, asked: Asked) -> Text:
    if asked.kind == QuestionKind.CHOOSE:
        asks = t("prompt-question") if asked.prompt.is_a_question else t("round-choose")
        return lines(asks, bold(asked.prompt.cue), *(choice(asked, letter) for letter in asked.choices))
    # With the meaning, there is one way to mend it.
    meant = italic(label_of(asked.card)) if asked.kind == QuestionKind.MEND else ""
    return lines(study.question(t, asked.prompt), meant)


def buttons(t: Wording, round_: Round, asked: Asked, *, is_alone: bool = False) -> list[Button]:
    typed, pick = (AnswerAlone, PickAlone) if is_alone else (AnswerPrompt, Pick)
    picks = [button(letter, pick(round_.id, asked.position, letter)) for letter in asked.choices]
    return picks or [button(t("answer"), typed(round_.id, asked.position))]


def note(sound: bytes | None) -> Attachment | None:
    return Attachment("mynah.ogg", sound, is_voice=True) if sound else None


def solution(t: Wording, asked: Asked) -> Text:
    right = asked.prompt.accepted[0]
    if asked.kind == QuestionKind.CHOOSE:
        return lines(bold(choice(asked, asked.right_letter)), asked.card.text)
    if asked.kind == QuestionKind.MEND:
        return lines(
            correction(asked.prompt.cue, right) or bold(right), f"💡 {t(f'pattern-{asked.question.pattern}')}"
        )
    return lines(bold(right), label_of(asked.card) if asked.kind == QuestionKind.LISTEN else "")
