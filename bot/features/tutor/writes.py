"""The buttons under a tool's write."""

from bot.routing import hooks
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Handler, Turn
from bot.toolbox import receipts
from bot.toolbox.receipts import ConfirmWrite, DeclineWrite, UndoWrite
from core.agent import writing
from core.agent.store import Standing

routes = Routes()


@routes.button(ConfirmWrite)
def confirm(turn: Turn, tap: ConfirmWrite) -> None:
    write = writing.own_write(turn.tx, turn.learner.id, tap.write_id, Standing.PROPOSED)
    receipts.follow_up(turn, receipts.carry_out(turn, write))


@routes.button(DeclineWrite)
def decline(turn: Turn, tap: DeclineWrite) -> None:
    writing.note_undone(turn.tx, writing.own_write(turn.tx, turn.learner.id, tap.write_id, Standing.PROPOSED))
    turn.show(turn.t("nothing-changed"))


@routes.button(UndoWrite)
def undo(turn: Turn, tap: UndoWrite) -> None:
    write = writing.own_write(turn.tx, turn.learner.id, tap.write_id, Standing.DONE)
    undoing = CATALOGUE.tools[write.tool].undo
    if write.undo and undoing:
        undoing(turn, **write.undo)
    writing.note_undone(turn.tx, write)
    turn.show(turn.t("write-undone", receipt=write.receipt))


@routes.on(hooks.LAST_CHANGE)
def last_write(turn: Turn) -> tuple[float, Handler] | None:
    if last := writing.last_done(turn.tx, turn.learner.id):
        at, write = last
        return at, lambda turn: undo(turn, UndoWrite(write.id))
    return None
