"""Who gets in, and how fast they may talk."""

from adapters.terminal.platform import is_terminal
from bot.routing import anonymous
from bot.routing.turn import compose
from bot.settings import Settings
from bot.wording import language_for, wording
from core.cards.sharing import PREFIX
from core.chat import Incoming, Outgoing, Text
from core.classroom import inviting
from core.db.engine import Tx
from core.groups import membership
from core.learners import codes, store
from core.learners.codes import Purpose
from core.learners.model import Learner
from core.queues import outbox
from core.rate import Buckets

_WORRIED_FOR = 3600
_MOST_REMEMBERED = 1000


def language_of_sender(tx: Tx, event: Incoming) -> str:
    learner = store.find(tx, event.who)
    return learner.language if learner else language_for(event.language)


def say(tx: Tx, event: Incoming, text: Text) -> None:
    """To a person who may not be a learner."""
    learner = store.find(tx, event.who)
    # Telegram lets no bot write first, so a stranger in a group can only be told there.
    chat = event.place.group if event.place and not (event.token or learner) else event.chat
    outbox.queue(tx, Outgoing(chat, compose(text), token=event.token), learner.id if learner else None)


def tell(tx: Tx, event: Incoming, key: str) -> None:
    say(tx, event, wording(language_of_sender(tx, event))(key))


def _is_linking(tx: Tx, event: Incoming) -> bool:
    return event.text.startswith("/link ") and bool(
        codes.valid(tx, event.text.removeprefix("/link"), Purpose.LINK)
    )


def _is_invited_to_a_class(tx: Tx, code: str) -> bool:
    invitation = inviting.invitation_with(tx, code)
    return invitation is not None and invitation.class_.admits


def _why_shut_out(event: Incoming, given_code: str) -> str:
    if given_code.startswith(inviting.PREFIX):
        return "class-link-admits-nobody"
    if given_code and not given_code.startswith(PREFIX):
        return "bad-invitation"
    return "not-admitted" if event.place else "invite-only"


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._is_open = settings.access == "open"
        limit = settings.rate_limit
        self._messages = Buckets(limit / 60, limit) if limit else None
        self._warnings = Buckets(1 / 60, 1)
        self._exceptions = Buckets(1 / 10, 6)
        self._comforted: dict[str, float] = {}
        self._last_counted: dict[str, None] = {}

    def within_limit(self, tx: Tx, event: Incoming) -> bool:
        """Counted by when a message was sent, so that a backlog after downtime is not a flood."""
        if self._messages is None or is_terminal(event.chat) or event.id in self._last_counted:
            return True
        if self._messages.wait(event.who, event.sent_at):
            if not self._warnings.wait(event.who, event.sent_at):
                self._warnings.take(event.who, event.sent_at)
                tell(tx, event, "slow-down")
            return False
        self._messages.take(event.who, event.sent_at)
        # An event that is handled again after a rollback must not count twice.
        self._last_counted[event.id] = None
        if len(self._last_counted) > _MOST_REMEMBERED:
            del self._last_counted[next(iter(self._last_counted))]
        return True

    def makes_exception(self, event: Incoming) -> bool:
        """Someone in danger is answered though they are shut out, a few times a minute."""
        if self._exceptions.wait(event.who, event.sent_at):
            return False
        self._exceptions.take(event.who, event.sent_at)
        self._comforted = {
            who: at for who, at in self._comforted.items() if event.sent_at - at < _WORRIED_FOR
        }
        self._comforted.setdefault(event.who, event.sent_at)
        return True

    def has_just_comforted(self, event: Incoming) -> bool:
        is_command = event.text.startswith("/")
        return not is_command and event.sent_at - self._comforted.get(event.who, 0) < _WORRIED_FOR

    def _is_welcome(self, tx: Tx, event: Incoming) -> bool:
        """Without an invitation of their own."""
        return self._is_open or is_terminal(event.chat) or membership.is_admitted(tx, event.server)

    def admit(self, tx: Tx, event: Incoming, *, quietly: bool = False) -> Learner | None:
        if event.anonymous and event.place:
            anonymous.ask_who(tx, event, event.place)
            return None
        learner = store.find(tx, event.who)
        given = event.text.removeprefix("/start").strip() if event.text.startswith("/start ") else ""
        # A member who opens an invitation must not use it up.
        wanted = (Purpose.OWNER,) if learner else (Purpose.OWNER, Purpose.INVITE)
        code = codes.redeem(tx, given, *wanted) if given else None
        if learner is None:
            is_invited = code or _is_invited_to_a_class(tx, given)
            if not (is_invited or self._is_welcome(tx, event) or _is_linking(tx, event)):
                if not quietly:
                    tell(tx, event, _why_shut_out(event, given))
                return None
            learner = store.register(tx, event.who, event.name, language_for(event.language))
        if code and code.purpose == Purpose.OWNER:
            learner = store.update(tx, learner, is_owner=True)
            tell(tx, event, "now-owner")
        # Learners may study by themselves anywhere, but a server's channels need the owner's word.
        acts_on_a_group = event.place is not None and event.text.startswith(anonymous.group_commands())
        if acts_on_a_group and not (learner.is_owner or self._is_welcome(tx, event)):
            tell(tx, event, "not-admitted")
            return None
        return learner
