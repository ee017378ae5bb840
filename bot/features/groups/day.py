"""A group's day: joining, the morning cards, the evening invitation, the streak's reminder and the boards."""

from datetime import timedelta

from bot.features.groups import boards
from bot.features.groups.channel import JOIN, PLAY_ALONE, START_ROUND, chat_of, streak_line, take_part
from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Payload, Signal
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.cards import starter
from core.chat import Button, Incoming, Text, bold, italic, lines, paragraphs
from core.classroom import belonging
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership, scores, selection
from core.groups.store import Member
from core.marking.prompts import slot_of
from core.queues.outbox import Push
from scheduler import pushes

routes = Routes()

GROUP_MORNING = Signal("group.morning")
GROUP_EVENING = Signal("group.evening")
GROUP_REMINDER = Signal("group.reminder")


class SwitchName(Payload, name="group.board"):
    group_id: int


def _tell_standing(turn: Turn, member: Member, lead: Text = "") -> None:
    switch = turn.button("hide-name" if member.on_board else "show-name", SwitchName(member.group_id))
    turn.say(lines(lead, turn.t("name-shown" if member.on_board else "name-hidden")), [switch])


@routes.command("group join", for_groups=True)
def join(turn: Turn) -> None:
    group = chat_of(turn).group
    take_part(turn, group)
    is_pupil = belonging.enrol(turn.tx, group, turn.learner, turn.event.full_name)
    lead = paragraphs(turn.t("joined", title=group.title), turn.t("class-terms") if is_pupil else "")
    _tell_standing(turn, membership.require_member(turn.tx, group.id, turn.learner.id), lead)


@routes.command("group leave", for_groups=True)
def leave(turn: Turn) -> None:
    belonging.leave(turn.tx, chat_of(turn).group, turn.learner)
    turn.say(turn.t("left-group"))


@routes.button(SwitchName)
def switch_name(turn: Turn, tap: SwitchName) -> None:
    _tell_standing(turn, membership.toggle_on_board(turn.tx, tap.group_id, turn.learner.id))


@routes.command("group board", for_groups=True)
def show_board(turn: Turn) -> None:
    chat = chat_of(turn)
    turn.say(boards.both(chat, boards.this_monday(chat)) or turn.t("board-empty"))
    if member := membership.member_of(turn.tx, chat.group.id, turn.learner.id):
        _tell_standing(turn, member)


@routes.command("group focus", for_groups=True)
def show_focus_board(turn: Turn) -> None:
    chat = chat_of(turn)
    board = boards.of_focus(chat, boards.this_monday(chat)) or turn.t("focus-board-empty")
    turn.say(paragraphs(board, italic(turn.t("focus-board-rules"))))


def _ways_to_play(chat: GroupChat) -> list[Button]:
    return [chat.button("start-round", START_ROUND), chat.button("play-alone", PLAY_ALONE)]


def _streak_at_risk(chat: GroupChat) -> str:
    needed = scores.needed_for_the_streak(chat.tx, chat.group)
    days = scores.group_streak(chat.tx, chat.group)
    return chat.t("streak-at-risk", days=days, needed=needed) if needed else ""


def _invite(chat: GroupChat, push: Push | None = None) -> bool:
    """Whether there was anything to ask."""
    count = len(selection.round_cards(chat.tx, chat.group))
    if count:
        warning = _streak_at_risk(chat) if push and pushes.invitation_is_the_reminder(chat.group) else ""
        text = lines(chat.t("round-invitation", count=count), warning or streak_line(chat))
        chat.say(text, [*_ways_to_play(chat), chat.button("join", JOIN)], push=push)
    return bool(count)


@routes.command("group round", for_groups=True)
def call_round(turn: Turn) -> None:
    if not _invite(chat_of(turn)):
        raise Refusal("group-has-no-cards")
    turn.confirm(turn.t("posted"))


@routes.timer(GROUP_MORNING)
def morning_push(tx: Tx, event: Incoming) -> None:
    due = pushes.take_group_push(tx, event.chat, "morning")
    if due is None:
        return
    group, push = due
    chat = GroupChat(tx, group)
    day = group.day(tx.now)
    if pushes.weekly_board_is_due(day) and (board := boards.both(chat, day - timedelta(7))):
        chat.say(board, push=push)
    if cards := selection.morning_cards(tx, group):
        shown = (
            lines(
                [f"{number}. ", bold(card.text)],
                starter.as_read(tx, card, group.language).meaning,
                italic(f"✍️ {slot}") if (slot := slot_of(card)) else "",
            )
            for number, card in enumerate(cards, 1)
        )
        title = bold(chat.t("group-morning", count=len(cards)))
        chat.say(paragraphs(title, *shown), [chat.button("join", JOIN)], push=push)


@routes.timer(GROUP_EVENING)
def evening_push(tx: Tx, event: Incoming) -> None:
    if due := pushes.take_group_push(tx, event.chat, "evening"):
        group, push = due
        _invite(GroupChat(tx, group), push)


@routes.timer(GROUP_REMINDER)
def reminder_push(tx: Tx, event: Incoming) -> None:
    if due := pushes.take_streak_reminder(tx, event):
        group, push = due
        chat = GroupChat(tx, group)
        chat.say(_streak_at_risk(chat), _ways_to_play(chat), push=push)
