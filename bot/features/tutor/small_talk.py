"""What is said with no language model, where a message asks for no tool and no command."""

from bot.routing.payloads import button, command
from bot.wording import Wording
from core.chat import Button

# For each, its buttons' wording and commands.
REPLIES = {
    "thanks": {},
    "compose": {"home-work": command("check"), "email-cards": command("learn", "email")},
    "mood": {f"mood-{level}": command("mood", level) for level in range(1, 6)},
    "pause_how_long": {
        "rest-today": command("pause", 1),
        "rest-three-days": command("pause", 3),
        "rest-a-week": command("pause", 7),
        "until-i-say": command("pause"),
    },
    "how_long": {},
    "which_word": {},
}
_LOW = 2


def reply_to(t: Wording, what: str) -> tuple[str, list[Button]]:
    return t(f"talk-{what}"), [button(t(key), payload) for key, payload in REPLIES[what].items()]


def on_a_mood(t: Wording, level: int) -> tuple[str, list[Button]]:
    if level > _LOW:
        return "", []
    return t("when-low"), [
        button(t("rest-today"), command("pause", 1)),
        button(t("just-a-look"), command("learn")),
    ]
