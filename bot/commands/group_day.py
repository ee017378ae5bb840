"""A group's day: joining, the morning cards, the evening invitation and the leaderboard."""

from datetime import date, timedelta

from bot.commands.group_setup import place_of
from bot.registry import button, command, timer
from bot.stage import Stage
from bot.turn import Turn
from bot.wording import Wording
from core.chat import Incoming, Text, bold, italic, lines, paragraphs, shorten
from core.classroom.store import Pupil, classes, pupils
from core.days import instant_on
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership, scores, selection
from core.groups.store import Group, groups, members
from core.learners.pushes import STALE_AFTER
from core.marking.prompts import slot_of
from core.queues.outbox import Push

MOST_RANKED = 10


def stage_of(turn: Turn) -> Stage:
    group = membership.group_at(turn.tx, place_of(turn).group)
    if group is None or not group.is_open:
        raise Refusal("no-group-here")
    return Stage(turn.tx, group)


def take_part(turn: Turn, group: Group) -> None:
    turn.learner = membership.join(turn.tx, group, turn.learner, turn.event.name)


def _tell_standing(turn: Turn, group: Group, lead: str = "") -> None:
    member = members.get(turn.tx, group.id, turn.learner.id)
    if member is None:
        raise Refusal("not-a-member")
    switch = turn.button("hide-name" if member.on_board else "show-name", "group.board", group.id)
    turn.say(lines(lead, turn.t("name-shown" if member.on_board else "name-hidden")), [switch])


@command("group join")
def join(turn: Turn) -> None:
    group = stage_of(turn).group
    take_part(turn, group)
    terms = ""
    if (class_ := classes.get(turn.tx, group.id)) and class_.teacher_id != turn.learner.id:
        terms = turn.t("class-terms")
        if not pupils.get(turn.tx, group.id, turn.learner.id):
            pupils.add(turn.tx, Pupil(group.id, turn.learner.id, turn.tx.now))
    _tell_standing(turn, group, "\n\n".join(filter(None, [turn.t("joined", title=group.title), terms])))


@command("group leave")
def leave(turn: Turn) -> None:
    if not members.remove(turn.tx, stage_of(turn).group.id, turn.learner.id):
        raise Refusal("not-a-member")
    pupils.remove(turn.tx, stage_of(turn).group.id, turn.learner.id)
    turn.say(turn.t("left-group"))


@button("group.board")
def switch_name(turn: Turn) -> None:
    if not (member := members.get(turn.tx, turn.number(), turn.learner.id)):
        raise Refusal("not-a-member")
    members.change(turn.tx, member, on_board=not member.on_board)
    _tell_standing(turn, groups.require(turn.tx, member.group_id))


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


def streak_line(stage: Stage) -> str:
    days = scores.group_streak(stage.tx, stage.group)
    return stage.t("group-streak", days=days) if days else ""


def _board(stage: Stage, monday: date) -> Text:
    ranked, t = scores.leaderboard(stage.tx, stage.group, monday), stage.t
    title = bold(t("board-title", day=t.day(monday)))
    return (
        paragraphs(lines(title, ranking(t, ranked)), italic(t("board-rules")), streak_line(stage))
        if ranked
        else ""
    )


@command("group board")
def show_board(turn: Turn) -> None:
    stage = stage_of(turn)
    turn.say(_board(stage, scores.monday_of(stage.group.day(turn.tx.now))) or turn.t("board-empty"))
    if members.get(turn.tx, stage.group.id, turn.learner.id):
        _tell_standing(turn, stage.group)


def _invite(stage: Stage, push: Push | None = None) -> None:
    if not (count := len(selection.round_cards(stage.tx, stage.group))):
        raise Refusal("group-has-no-cards")
    buttons = [stage.button("start-round", "round.start"), stage.button("join", "group join")]
    stage.say(lines(stage.t("round-invitation", count=count), streak_line(stage)), buttons, push=push)


@command("group round")
def call_round(turn: Turn) -> None:
    _invite(stage_of(turn))
    turn.confirm(turn.t("posted"))


def _due(tx: Tx, event: Incoming, job: str) -> tuple[Stage, Push] | None:
    """Set the next day's timer. The push goes once a day, and not when downtime has made it stale."""
    group = membership.group_at(tx, event.chat)
    if group is None or not group.is_open or getattr(group, job) is None:
        return None
    membership.schedule(tx, group, job)
    today = group.day(tx.now)
    due_at = instant_on(today, getattr(group, job), group.zone)
    if not due_at <= tx.now <= due_at + STALE_AFTER or getattr(group, f"{job}_day") == today:
        return None
    return Stage(tx, groups.change(tx, group, **{f"{job}_day": today})), Push(job, due_at + STALE_AFTER)


@timer("group.morning")
def morning_push(tx: Tx, event: Incoming) -> None:
    if not (due := _due(tx, event, "morning")):
        return
    (stage, push), today = due, due[0].group.day(tx.now)
    if today.weekday() == 0 and (board := _board(stage, today - timedelta(7))):
        stage.say(board, push=push)
    if cards := selection.morning_cards(tx, stage.group):
        shown = (
            lines([f"{number}. ", bold(card.text)], card.meaning, italic(f"✍️ {slot_of(card)}"))
            for number, card in enumerate(cards, 1)
        )
        title = bold(stage.t("group-morning", count=len(cards)))
        stage.say(paragraphs(title, *shown), [stage.button("join", "group join")], push=push)


@timer("group.evening")
def evening_push(tx: Tx, event: Incoming) -> None:
    if (due := _due(tx, event, "evening")) and selection.round_cards(tx, due[0].group):
        _invite(*due)
