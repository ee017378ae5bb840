"""A key that is sent in chat is taken down, and reaches no other feature."""

from bot.routing import forms, hooks
from bot.routing.routes import Routes
from bot.routing.turn import Turn, compose
from core.agent import screening
from core.chat import Outgoing, platform_of
from core.errors import Refusal
from core.queues import outbox

routes = Routes()


def take_down(turn: Turn) -> None:
    """The message with a key in it. Only Telegram lets a bot delete what a person sent."""
    event = turn.event
    deletes = event.message_id if platform_of(event.chat) == "telegram" else ""
    told = compose(turn.t("key-deleted" if deletes else "key-delete-it"))
    outbox.queue(turn.tx, Outgoing(event.chat, told, token=event.token, deletes=deletes), turn.learner.id)


@routes.on(hooks.EDIT)
def refuse_key(turn: Turn) -> bool:
    if screening.holds_key(turn.event.text):
        turn.insist(take_down)
        raise Refusal("key-out-of-place")
    return False


@routes.on(hooks.SCREEN)
def refuse_unasked_key(turn: Turn) -> bool:
    return not forms.manner_of(turn).takes_keys and refuse_key(turn)
