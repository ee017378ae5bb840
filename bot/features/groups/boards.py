"""How the week's two boards read: of points, and of focus minutes."""

from datetime import date

from bot.features.groups.channel import ranking, streak_line
from bot.routing.group_chat import GroupChat
from core.chat import Text, bold, italic, lines, paragraphs
from core.groups import scores


def of_points(chat: GroupChat, monday: date) -> Text:
    ranked = scores.leaderboard(chat.tx, chat.group, monday)
    if not ranked:
        return ""
    t = chat.t
    title = bold(t("board-title", day=t.day(monday)))
    return paragraphs(lines(title, ranking(t, ranked)), italic(t("board-rules")), streak_line(chat))


def of_focus(chat: GroupChat, monday: date) -> Text:
    ranked = scores.focus_board(chat.tx, chat.group, monday)
    t = chat.t
    return lines(bold(t("focus-board-title", day=t.day(monday))), ranking(t, ranked)) if ranked else ""


def both(chat: GroupChat, monday: date) -> Text:
    return paragraphs(of_points(chat, monday), of_focus(chat, monday))


def this_monday(chat: GroupChat) -> date:
    return scores.monday_of(chat.group.day(chat.tx.now))
