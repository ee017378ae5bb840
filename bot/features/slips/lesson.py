"""The one-minute lesson, and the question that ends it."""

import zlib
from dataclasses import asdict
from typing import Any

from bot.features.links import TeachPattern
from bot.features.study.moments import SPARE_MOMENT
from bot.routing import hooks
from bot.routing.payloads import Payload, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent.tools import BadCall, Role
from core.chat import Text, bold, italic, lines, paragraphs
from core.language.patterns import Pattern
from core.marking.correction import correction
from core.queues import pending
from core.requests import bare
from core.slips import lessons
from core.slips.drills import Drill, drills, trial_for

routes = Routes()

_OWN_SHOWN = 2
_TRIAL = "trial"


class AnswerTrial(Payload, name="pattern.try"):
    pattern: Pattern
    letter: str


def _choices(drill: Drill) -> dict[str, str]:
    both = sorted((drill.faulty, drill.mended[0]), key=lambda sentence: zlib.crc32(sentence.encode()))
    return dict(zip("AB", both, strict=True))


def _mended(faulty: str, right: str) -> Text:
    return correction(faulty, right) or [f"{faulty} → ", bold(right)]


def _what_returns(turn: Turn, lesson: lessons.Lesson) -> str:
    own = turn.t("minute-own-returns") if lesson.own_added else ""
    fresh = turn.t("minute-fresh-return", count=lesson.fresh_added) if lesson.fresh_added else ""
    return turn.t.sentences(own, fresh)


def _show(turn: Turn, pattern: Pattern) -> None:
    t = turn.t
    lesson = lessons.teach(turn.tx, turn.learner, pattern)
    own = [["• ", _mended(slip.sentence, slip.corrected)] for slip in lesson.slips[:_OWN_SHOWN]]
    choices = _choices(trial_for(pattern))
    pending.hold(turn.tx, turn.learner.id, _TRIAL, pattern=pattern)
    turn.say(
        paragraphs(
            bold(t("minute-title", name=t(f"name-of-{pattern}"))),
            lines(t("minute-yours"), *own) if own else italic(t(f"example-{pattern}")),
            lines(bold(t(f"pattern-{pattern}")), t(f"lesson-on-{pattern}")),
            italic(_what_returns(turn, lesson)),
            lines(t("minute-which"), *(f"{letter}. {sentence}" for letter, sentence in choices.items())),
        ),
        [button(letter, AnswerTrial(pattern, letter)) for letter in choices],
    )


@routes.button(TeachPattern)
def teach(turn: Turn, tap: TeachPattern) -> None:
    _show(turn, tap.pattern)


@routes.on(SPARE_MOMENT)
def teach_what_recurs(turn: Turn) -> bool:
    if pattern := lessons.owed(turn.tx, turn.learner):
        _show(turn, pattern)
    return pattern is not None


@routes.button(AnswerTrial)
def answer_trial(turn: Turn, tap: AnswerTrial) -> None:
    drill = trial_for(tap.pattern)
    is_right = _choices(drill).get(tap.letter) == drill.mended[0]
    turn.say(
        lines(turn.t("minute-right" if is_right else "minute-wrong"), _mended(drill.faulty, drill.mended[0])),
        [turn.button("home", command("home"))],
    )


@routes.on(hooks.UNCLAIMED)
def take_letter(turn: Turn) -> bool:
    letter = bare.letter_chosen(turn.event.text)
    asked = pending.latest(turn.tx, turn.learner.id, _TRIAL) if letter else None
    if asked:
        answer_trial(turn, AnswerTrial(Pattern(asked.details["pattern"]), letter))
    return asked is not None


@routes.tool(specialists=(Role.MARKING, Role.ASSESSMENT))
def pattern_lesson(turn: Turn, pattern: str) -> Any:
    """The short lesson on a pattern that error_patterns names, with fresh sentences to mend."""
    known = {each.value: each for each in drills()}
    if pattern not in known:
        raise BadCall(f"There are lessons on: {', '.join(known)}")
    return {
        "rule": turn.t(f"pattern-{pattern}"),
        "lesson": turn.t(f"lesson-on-{pattern}"),
        "to_mend": [asdict(drill) for drill in drills()[known[pattern]][:3]],
    }
