"""Speaking to a whole group, in the group's language."""

from dataclasses import dataclass

from bot.turn import Row, compose
from bot.wording import Wording, wording
from core.chat import Button, Outgoing, Text, Thread
from core.db.engine import Tx
from core.groups.store import Group, Round
from core.queues import outbox


@dataclass
class Stage:
    tx: Tx
    group: Group

    @property
    def t(self) -> Wording:
        return wording(self.group.language)

    def button(self, label_key: str, *action: str | int) -> Button:
        return Button(self.t(label_key), ":".join(map(str, action)))

    def say(
        self, text: Text, *rows: Row, round_: Round | None = None, push: outbox.Push | None = None
    ) -> int:
        """With a round, in its thread."""
        thread = (
            Thread(round_.invitation_id, self.t("round-thread", day=self.t.day(round_.day)))
            if round_
            else None
        )
        return outbox.queue(self.tx, Outgoing(self.group.chat, compose(text, rows), thread=thread), push=push)
