"""Undoing an import."""

import re
from functools import partial

from bot.routing import hooks
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Button, Incoming, shorten
from core.collection import receipts, undoing
from core.errors import Refusal
from core.language.normalise import fold
from core.learners.model import Learner

routes = Routes()

CHOOSE_IMPORT = Signal("import.which")
_MOST_OFFERED = 8
_ASKS_TO_UNDO = re.compile(
    r"(?:请|帮我|我[想要])*(?:撤[销回消]|取消).{0,5}导入.{0,4}|(?:please )?(?:undo|revert) .{0,12}import\W*"
)


class UndoImport(Payload, name="import.undo"):
    receipt_id: int
    is_sure: bool = False


def undo_button(turn: Turn, receipt_id: int) -> Button | None:
    return turn.button("undo-import", UndoImport(receipt_id)) if receipt_id else None


@routes.button(CHOOSE_IMPORT)
def offer_imports(turn: Turn) -> None:
    if not (recent := receipts.latest(turn.tx, turn.learner.id, _MOST_OFFERED)):
        raise Refusal("no-import-to-undo")
    choices = (
        [button(f"{turn.t.day(turn.learner.day(at))} · {shorten(name, 40)}", UndoImport(receipt_id))]
        for receipt_id, at, name in recent
    )
    turn.say(turn.t("ask-which-import"), *choices)


@routes.on(hooks.UNCLAIMED)
def notice_request(turn: Turn) -> bool:
    if is_asked := not turn.event.place and bool(_ASKS_TO_UNDO.fullmatch(fold(turn.event.text))):
        offer_imports(turn)
    return is_asked


@routes.button(UndoImport)
def undo(turn: Turn, tap: UndoImport) -> None:
    turn.later(tap, lane="import")  # Behind any import that is under way.


@routes.task(UndoImport)
async def take_back(services: Services, learner: Learner, event: Incoming, asked: UndoImport) -> Handler:
    receipt = await services.db.read(receipts.held, learner.id, asked.receipt_id)
    if not asked.is_sure and (answered := await services.db.read(undoing.answered_since, receipt)):
        return lambda turn: turn.say(
            turn.t("undo-loses-answers", name=receipt.name, count=answered),
            [
                turn.button("keep", command("cancel")),
                turn.button("undo-anyway", UndoImport(receipt.id, True)),
            ],
        )
    await undoing.undo(services.db, receipt)
    return lambda turn: turn.say(
        turn.t("import-undone", name=receipt.name, count=len(receipt.traces.card_ids))
    )


def _undo_later(turn: Turn, receipt_id: int) -> None:
    undo(turn, UndoImport(receipt_id))


@routes.on(hooks.LAST_CHANGE)
def last_import(turn: Turn) -> tuple[float, Handler] | None:
    for receipt_id, at, _ in receipts.latest(turn.tx, turn.learner.id):
        return at, partial(_undo_later, receipt_id=receipt_id)
    return None
