"""A tool's write: at most once, at most three a turn, and always with a receipt."""

import json
from typing import Any

from bot.registry import COMMANDS, button
from bot.turn import Turn
from bot.tutor.toolbox import TOOLS, BadCall, Tool, described
from core.agent.store import Standing, Trace, Write, traces, writes, writes_of
from core.chat import lines
from core.errors import Refusal

MOST_WRITES = 3


def _apply(turn: Turn, write: Write) -> Write:
    done = TOOLS[write.tool].run(turn, **json.loads(write.arguments))
    write = writes.put(
        turn.tx,
        Write(write.id, write.trace_id, write.tool, write.arguments, Standing.DONE, done.receipt, done.undo),
    )
    turn.show(f"✅ {done.receipt}", [turn.button("undo", "write.undo", write.id)])
    return write


def attempt(
    turn: Turn, trace: Trace, tool: Tool, arguments: dict[str, Any], *, propose: bool
) -> dict[str, str]:
    if trace.replay_of:
        return {"status": "not run: this is a replay, and nothing is written"}
    canonical, earlier = (
        json.dumps(arguments, sort_keys=True, ensure_ascii=False),
        writes_of(turn.tx, trace.id),
    )
    write = next((w for w in earlier if (w.tool, w.arguments) == (tool.name, canonical)), None)
    if write is None:
        if len(earlier) >= MOST_WRITES:
            raise BadCall(
                f"At most {MOST_WRITES} changes a turn. Tell the learner to ask again for the rest."
            )
        write = Write(0, trace.id, tool.name, canonical, Standing.PROPOSED)
        if propose:
            write = writes.add(turn.tx, write)
            turn.say(
                lines(turn.t("shall-i"), described(turn, tool.name, arguments)),
                [
                    turn.button("confirm", "write.confirm", write.id),
                    turn.button("no-thanks", "write.decline", write.id),
                ],
            )
        else:
            write = _apply(turn, write)
    if write.standing == Standing.PROPOSED:
        return {"status": "proposed, not done: the learner must confirm it with the button that they now see"}
    return {"status": write.standing, "receipt": write.receipt}


def _tapped(turn: Turn, standing: Standing) -> Write:
    write = writes.get(turn.tx, turn.number())
    if (
        not write
        or write.standing != standing
        or traces.require(turn.tx, write.trace_id).learner_id != turn.learner.id
    ):
        raise Refusal("stale-button")
    return write


@button("write.confirm")
def confirm(turn: Turn) -> None:
    if _apply(turn, _tapped(turn, Standing.PROPOSED)).tool == "start_quiz":
        turn.politely(COMMANDS["quiz"].handle)


@button("write.decline")
def decline(turn: Turn) -> None:
    writes.change(turn.tx, _tapped(turn, Standing.PROPOSED), standing=Standing.UNDONE)
    turn.show(turn.t("nothing-changed"))


@button("write.undo")
def undo(turn: Turn) -> None:
    write = _tapped(turn, Standing.DONE)
    if write.undo and (undoing := TOOLS[write.tool].undo):
        undoing(turn, **write.undo)
    writes.change(turn.tx, write, standing=Standing.UNDONE)
    turn.show(turn.t("write-undone", receipt=write.receipt))
