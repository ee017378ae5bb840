"""/help, /invite and /forgetme."""

from bot.commands.start import outside_services
from bot.registry import COMMANDS, button, command
from bot.stage import Stage
from bot.turn import Turn, compose
from core.accounts import erasing
from core.chat import Outgoing, Span, Style, bold, lines, paragraphs, platform_of
from core.classroom.store import classes
from core.errors import Refusal
from core.groups.store import groups
from core.learners import codes
from core.queues import outbox

_FIRST = (
    "learn",
    "quiz",
    "review",
    "more",
    "ask",
    "plan",
    "mistakes",
    "say",
    "add",
    "cards",
    "decks",
    "stats",
    "settings",
)
_CONFIRM_WITHIN = 600


def listed_commands() -> list[str]:
    """The everyday ones first."""
    return [
        *_FIRST,
        *sorted(
            name
            for name, action in COMMANDS.items()
            if action.listed and name not in _FIRST and " " not in name
        ),
    ]


@command("help")
def show_help(turn: Turn) -> None:
    listed = (name for name in listed_commands() if name != "invite" or turn.learner.is_owner)
    commands = lines(*(f"/{name} — {turn.t.command(name)}" for name in listed))
    turn.say(paragraphs(bold(turn.t("welcome")), commands, turn.t("help-footer"), outside_services(turn)))


@command("invite")
def invite(turn: Turn) -> None:
    if not turn.learner.is_owner:
        raise Refusal("owner-only")
    code = codes.issue(turn.tx, codes.Purpose.INVITE, None)
    link = turn.services.links.get(platform_of(turn.event.chat))
    turn.say(
        lines(
            turn.t("invitation", days=codes.INVITE_DAYS),
            link(code) if link else Span(f"/start {code}", Style.CODE),
        )
    )


@command("forgetme")
def ask_to_forget(turn: Turn) -> None:
    teaches = classes.count(turn.tx, classes.c.teacher_id == turn.learner.id)
    turn.say(
        lines(turn.t("confirm-forget"), turn.t("confirm-forget-classes") if teaches else ""),
        [turn.button("cancel", "cancel"), turn.button("export-first", "export", "json")],
        [turn.button("forget-me", "forget", int(turn.tx.now))],
    )


@button("forget")
def forget(turn: Turn) -> None:
    if not turn.argument.isdecimal() or turn.tx.now - int(turn.argument[:12]) > _CONFIRM_WITHIN:
        raise Refusal("stale-button")
    for class_ in classes.where(turn.tx, classes.c.teacher_id == turn.learner.id):
        stage = Stage(turn.tx, groups.require(turn.tx, class_.group_id))
        if stage.group.is_open:
            stage.say(stage.t("class-closed"))
    erasing.forget(turn.tx, turn.learner)
    outbox.queue(turn.tx, Outgoing(turn.event.chat, compose(turn.t("forgotten")), token=turn.event.token))
