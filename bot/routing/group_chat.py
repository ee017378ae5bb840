"""Speaking to a whole group, in the group's language."""

from dataclasses import dataclass

from bot.routing.payloads import Payload, Signal, button
from bot.routing.turn import Row, compose
from bot.wording import Wording, wording
from core.chat import Attachment, Button, Outgoing, Text, Thread
from core.db.engine import Tx
from core.groups.store import Group, Round
from core.queues import outbox
from core.queues.outbox import Push


@dataclass
class GroupChat:
    tx: Tx
    group: Group

    @property
    def t(self) -> Wording:
        return wording(self.group.language)

    def button(self, label_key: str, *action: Payload | Signal) -> Button:
        return button(self.t(label_key), Signal(":".join(map(str, action))))

    def say(
        self,
        text: Text,
        *rows: Row,
        round_: Round | None = None,
        push: Push | None = None,
        edits: str = "",
        deletes: str = "",
        attachment: Attachment | None = None,
    ) -> int:
        """With a round, in its thread."""
        thread = None
        if round_:
            thread = Thread(round_.invitation_id, self.t("round-thread", day=self.t.day(round_.day)))
        reply = compose(text, rows, attachment=attachment)
        message = Outgoing(self.group.chat, reply, edits, thread=thread, deletes=deletes)
        return outbox.queue(self.tx, message, push=push)
