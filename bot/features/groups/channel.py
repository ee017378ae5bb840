"""What every part of a group's study needs: where the learner is, and how a ranking reads."""

from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Signal, command
from bot.routing.turn import Turn
from bot.wording import Wording
from core.chat import Place, Text, lines, shorten
from core.errors import Refusal
from core.groups import membership, scores
from core.groups.store import Group

MOST_RANKED = 10

JOIN = command("group join")
PLAY_ALONE = command("group solo")
START_ROUND = Signal("round.start")


def place_of(turn: Turn) -> Place:
    if turn.event.place is None:
        raise Refusal("groups-only")
    return turn.event.place


def chat_of(turn: Turn) -> GroupChat:
    group = membership.group_at(turn.tx, place_of(turn).group)
    if group is None or not group.is_open:
        raise Refusal("no-group-here")
    return GroupChat(turn.tx, group)


def take_part(turn: Turn, group: Group) -> None:
    turn.learner = membership.join(turn.tx, group, turn.learner, turn.event.name)


def ranking(t: Wording, ranked: scores.Ranking) -> Text:
    """Equal scores share a place."""
    points = [score for _, score in ranked]
    return lines(
        *(
            f"{points.index(score) + 1}. {shorten(name, 32)} — {score:g}"
            for name, score in ranked[:MOST_RANKED]
        ),
        t("and-others", count=len(ranked) - MOST_RANKED) if len(ranked) > MOST_RANKED else "",
    )


def streak_line(chat: GroupChat, t: Wording | None = None) -> str:
    days = scores.group_streak(chat.tx, chat.group)
    return (t or chat.t)("group-streak", days=days) if days else ""
