"""/help and /cancel, and the button that `mynah doctor --live` sends."""

from bot.features.models.usage import outside_services
from bot.routing import forms
from bot.routing.payloads import Signal, command
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Turn
from core.chat import Text, bold, lines, paragraphs
from core.classroom import access, teaching

routes = Routes()

MENU = (
    "home",
    "learn",
    "quiz",
    "check",
    "how",
    "phrases",
    "rehearse",
    "say",
    "add",
    "stats",
    "settings",
    "help",
)
# A command that is in none of these is listed under `more`.
GROUPS = {
    "daily": ("home", "learn", "quiz", "review", "words", "more", "rehearse", "say", "ask"),
    "work": ("check", "how", "phrases"),
    "progress": ("stats", "mistakes", "patterns", "me", "report", "due", "path", "placement"),
    "cards": ("add", "cards", "decks", "import", "export", "why"),
    "plan": ("plan", "goal", "syllabus", "focus", "mood", "note"),
    "together": ("group", "homework"),
    "quiz": ("stop", "resume", "undo"),
    "account": ("start", "settings", "pause", "dnd", "link", "forgetme", "help"),
    "tutor": ("model", "skills", "memory", "trace", "usage"),
    "teacher": ("class", "console"),
    "operator": ("invite",),
}
# The others are only named, until the learner asks for everything.
_DESCRIBED = ("daily", "work", "teacher", "operator", "more")

LIVE_CHECK = Signal("doctor.tap")


def listed_commands() -> list[str]:
    return [name for name, action in CATALOGUE.commands.items() if action.listed and " " not in name]


def _groups_for(turn: Turn) -> dict[str, tuple[str, ...]]:
    grouped = {name for names in GROUPS.values() for name in names}
    groups = GROUPS | {"more": tuple(name for name in listed_commands() if name not in grouped)}
    could_teach = turn.event.place is not None and turn.event.place.can_manage
    teaches = access.is_operator(turn.tx, turn.learner) or teaching.groups_taught_by(turn.tx, turn.learner.id)
    hidden = {"teacher": not (teaches or could_teach), "operator": not turn.learner.is_owner}
    return {group: names for group, names in groups.items() if names and not hidden.get(group)}


def _group(turn: Turn, group: str, names: tuple[str, ...], *, is_described: bool) -> Text:
    title = bold(turn.t(f"help-on-{group}"))
    if is_described:
        return lines(title, *(f"/{name} — {turn.t.command(name)}" for name in names))
    return lines(title, " ".join(f"/{name}" for name in names))


@routes.command("help")
def show_help(turn: Turn) -> None:
    is_whole = bool(turn.argument)
    groups = (
        _group(turn, group, names, is_described=is_whole or group in _DESCRIBED)
        for group, names in _groups_for(turn).items()
    )
    turn.say(
        paragraphs(lines(bold(turn.t("welcome")), turn.t("help-footer")), *groups, outside_services(turn)),
        [
            None if is_whole else turn.button("help-all", command("help", "all")),
            turn.button("home", command("home")),
        ],
    )


@routes.command("cancel", listed=False)
def cancel(turn: Turn) -> None:
    forms.cancel(turn)
    turn.say(turn.t("cancelled"))


@routes.button(LIVE_CHECK)
def answer_tap(turn: Turn) -> None:
    turn.say(turn.t("live-tapped"))
