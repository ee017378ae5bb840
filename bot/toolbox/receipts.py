"""What a learner sees of a tool's write: a receipt with Undo, or first a question."""

import json
from typing import Any

from bot.routing.payloads import Payload
from bot.routing.routes import CATALOGUE
from bot.routing.turn import Turn
from core.agent import writing
from core.agent.store import Standing, Trace, Write
from core.agent.tools import Tool
from core.chat import lines


class ConfirmWrite(Payload, name="write.confirm"):
    write_id: int


class DeclineWrite(Payload, name="write.decline"):
    write_id: int


class UndoWrite(Payload, name="write.undo"):
    write_id: int


def described(turn: Turn, name: str, arguments: dict[str, Any]) -> str:
    """A write in the learner's words, with every argument in view."""
    told = [turn.t(f"tool-{name}")]
    for key, value in arguments.items():
        if value not in ("", []):
            shown = ", ".join(value) if isinstance(value, list) else str(value)
            told.append(turn.t.labelled(f"argument-{key}", shown))
    return "\n".join(told)


def carry_out(turn: Turn, write: Write) -> Write:
    done = CATALOGUE.tools[write.tool].run(turn, **json.loads(write.arguments))
    turn.show(f"✅ {done.receipt}", [turn.button("undo", UndoWrite(write.id))])
    return writing.note_done(turn.tx, write, done)


def follow_up(turn: Turn, write: Write) -> None:
    afterwards = CATALOGUE.tools[write.tool].afterwards
    if afterwards and write.standing == Standing.DONE:
        turn.politely(afterwards)


def attempt(
    turn: Turn, trace: Trace, tool: Tool, arguments: dict[str, Any], *, propose: bool
) -> dict[str, str]:
    if trace.replay_of:
        return {"status": "not run: this is a replay, and nothing is written"}
    write, is_new = writing.find_or_propose(turn.tx, trace, tool, arguments)
    if is_new and propose:
        turn.say(
            lines(turn.t("shall-i"), described(turn, tool.name, arguments)),
            [
                turn.button("confirm", ConfirmWrite(write.id)),
                turn.button("no-thanks", DeclineWrite(write.id)),
            ],
        )
    elif is_new:
        write = carry_out(turn, write)
    return writing.status_of(write)
