"""/forgetme."""

from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Instant, Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, compose
from bot.services import Services
from core.accounts import erasing
from core.chat import Incoming, Outgoing, lines
from core.classroom import belonging
from core.db.steps import in_steps
from core.errors import Refusal
from core.groups import membership
from core.learners.model import Learner
from core.queues import outbox

routes = Routes()

_CONFIRM_WITHIN = 600


class ForgetMe(Payload, name="forget"):
    asked_at: Instant


@routes.command("forgetme")
def ask_to_forget(turn: Turn) -> None:
    teaches = belonging.classes_led_by(turn.tx, turn.learner.id)
    turn.say(
        lines(turn.t("confirm-forget"), turn.t("confirm-forget-classes") if teaches else ""),
        [turn.cancel_button(), turn.button("export-first", command("export", "json"))],
        [turn.button("forget-me", ForgetMe(int(turn.tx.now)))],
    )


@routes.button(ForgetMe)
def forget(turn: Turn, tap: ForgetMe) -> None:
    if turn.tx.now - tap.asked_at > _CONFIRM_WITHIN:
        raise Refusal("stale-button")
    if erasing.is_quick(turn.tx, turn.learner.id):
        _forget_now(turn)
    else:
        turn.later(tap, lane=f"forget:for-{turn.learner.id}")
        turn.say(turn.t("forgetting"))


@routes.task(ForgetMe)
async def forget_in_steps(services: Services, learner: Learner, event: Incoming, asked: ForgetMe) -> Handler:
    await services.db.run(belonging.hand_over, learner.id)
    await in_steps(services.db, erasing.erase_some, learner.id)
    return _forget_now


def _forget_now(turn: Turn) -> None:
    belonging.hand_over(turn.tx, turn.learner.id)
    for class_ in belonging.classes_led_by(turn.tx, turn.learner.id):
        chat = GroupChat(turn.tx, membership.with_id(turn.tx, class_.group_id))
        if chat.group.is_open:
            chat.say(chat.t("class-closed"))
    erasing.forget(turn.tx, turn.learner)
    outbox.queue(turn.tx, Outgoing(turn.event.chat, compose(turn.t("forgotten")), token=turn.event.token))
