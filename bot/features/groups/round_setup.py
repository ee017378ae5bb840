"""The organiser's choices for rounds: their kinds of question, length and timer."""

import re

from bot.features.groups.setup import BackToSetup, SetUpRounds
from bot.routing.payloads import Payload, button
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from core.chat import bold, lines, paragraphs
from core.groups import membership
from core.groups.store import Group, QuestionKind
from core.language.normalise import digits
from core.learners.preferences import whole_number

routes = Routes()

_QUESTIONS = re.compile(r"(?i)(?:[道个個]?[题題]?|questions?)\s*$")
_DURATION = re.compile(r"(?i)(?:(\d{1,3}) ?(?:分[钟鐘]?|min\w*))? ?(?:(\d{1,4}) ?(?:秒[钟鐘]?|s\w*)?)?")


class SwitchKind(Payload, name="group.kind"):
    group_id: int
    kind: QuestionKind


class SetLength(Payload, name="group.length"):
    group_id: int


class SetSeconds(Payload, name="group.seconds"):
    group_id: int


def _managed(turn: Turn, group_id: int) -> Group:
    return membership.managed_by(turn.tx, turn.event.who, group_id)


def _in_seconds(text: str) -> str:
    found = _DURATION.fullmatch(digits(text).strip())
    return str(60 * int(found[1] or 0) + int(found[2] or 0)) if found else text


def _panel(turn: Turn, group: Group) -> None:
    t = turn.t
    switches = (
        button(
            f"{'✅' if kind in group.kinds else '⬜'} {t(f'round-kind-{kind}')}", SwitchKind(group.id, kind)
        )
        for kind in QuestionKind
    )
    turn.show(
        paragraphs(
            bold(t("round-setup-title", title=group.title)),
            lines(
                t.labelled("round-kinds", t.listed(t(f"round-kind-{kind}") for kind in group.kinds)),
                t.labelled("round-length", str(group.round_length)),
                t.labelled("round-timer", t("round-seconds", seconds=group.round_seconds)),
            ),
            t("round-setup-note"),
        ),
        *grid(switches, 2),
        [
            turn.button("round-length", SetLength(group.id)),
            turn.button("round-timer", SetSeconds(group.id)),
            turn.button("round-setup-done", BackToSetup(group.id)),
        ],
    )


@routes.button(SetUpRounds)
def show(turn: Turn, tap: SetUpRounds) -> None:
    _panel(turn, _managed(turn, tap.group_id))


@routes.button(SwitchKind)
def switch_kind(turn: Turn, tap: SwitchKind) -> None:
    _panel(turn, membership.toggle_kind(turn.tx, _managed(turn, tap.group_id), tap.kind))


@routes.form(SetLength, "ask-round-length", modal="ask-round-length")
def set_length(turn: Turn, text: str, form: SetLength) -> None:
    length = whole_number(_QUESTIONS.sub("", digits(text)), *membership.LENGTH_RANGE)
    _panel(turn, membership.configure(turn.tx, _managed(turn, form.group_id), round_length=length))


@routes.form(SetSeconds, "ask-round-seconds", modal="ask-round-seconds")
def set_seconds(turn: Turn, text: str, form: SetSeconds) -> None:
    seconds = whole_number(_in_seconds(text), *membership.SECONDS_RANGE)
    _panel(turn, membership.configure(turn.tx, _managed(turn, form.group_id), round_seconds=seconds))
