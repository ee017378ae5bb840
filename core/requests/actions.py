"""From an action and the words that asked for it to a tool's call or a command.

Where the words do not give a tool all that it needs, a command asks for the rest, and nothing is written.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from core.agent.intents import Intent
from core.agent.moods import mood_in
from core.focus import MINUTES_RANGE, USUAL_MINUTES
from core.language.durations import lengths_in
from core.language.normalise import fold, has_han
from core.learners.model import Preferences
from core.requests import choices, passages, places, quoting, times

# These are only replied to.
TALK = ("thanks", "compose")
_COMMANDS = {
    "quiz": "quiz", "review": "review", "more": "more", "say": "say", "due": "due", "progress": "stats",
    "level": "me", "placement": "placement", "report": "report", "mistakes": "mistakes", "plan": "plan",
    "homework": "homework", "decks": "decks", "settings": "settings", "memory": "memory", "purpose": "start",
    "import": "import", "export": "export", "model": "model", "forget": "forgetme", "help": "help",
    "greeting": "home", "syllabus": "syllabus",
}  # fmt: skip


@dataclass(frozen=True)
class Said:
    text: str
    today: date
    chosen: Preferences = field(default_factory=Preferences)
    has_word_lists: bool = False

    @property
    def is_about_words(self) -> bool:
        return self.has_word_lists and bool(
            re.search(r"[单生新背]词|词[汇表]|\bwords?\b|vocab", fold(self.text))
        )

    @property
    def minutes(self) -> int | None:
        lengths = lengths_in(self.text)
        return lengths[0] if len(lengths) == 1 else None


def command(name: str, argument: str = "") -> Intent:
    return Intent(f"/{name}", {"argument": argument} if argument else {})


def _change_time(said: Said) -> Intent:
    moved = times.reminder_time_in(said.text) or times.reminder_shift_in(said.text, said.chosen)
    return Intent("change_time", {"which": moved[0], "time": moved[1]}) if moved else command("settings")


def _zone(said: Said) -> Intent:
    zone = places.zone_in(said.text)
    return Intent("set_zone", {"zone": zone}) if zone else command("settings", "zone")


def _pace(said: Said) -> Intent:
    if said.is_about_words:
        count = choices.count_in(said.text)
        return Intent("set_words_a_day", {"words": count}) if count is not None else command("goal")
    size = choices.size_in(said.text)
    return (
        Intent("set_daily_size", {"which": size[0], "size": size[1]}) if size else command("settings", "size")
    )


def _language(said: Said) -> Intent:
    language = choices.language_in(said.text)
    return Intent("set_language", {"language": language}) if language else command("settings")


def _pause(said: Said) -> Intent:
    days = times.pause_in(said.text, said.today)
    if days is None:
        return Intent("pause_how_long")
    if (
        not days
        and (which := times.reminder_named(said.text))
        and re.search("evening|morning|[早晚][上间]", fold(said.text))
    ):
        return Intent("change_time", {"which": which, "time": "off"})
    return Intent("pause_reminders", {"days": days})


def _quiet(said: Said) -> Intent:
    return Intent("do_not_disturb", {"hours": -(-said.minutes // 60)}) if said.minutes else command("dnd")


def _mood(said: Said) -> Intent:
    level = mood_in(said.text)
    return Intent("log_mood", {"level": level, "text": said.text[:500]}) if level else Intent("mood")


def _log_study(said: Said) -> Intent:
    lengths = lengths_in(said.text)
    if not lengths:
        return Intent("how_long")
    # "40 minutes of reading and 20 of listening" adds up, unless one of them is the total.
    minutes = max(lengths) if 2 * max(lengths) == sum(lengths) and len(lengths) > 2 else sum(lengths)
    return Intent("log_study", {"minutes": minutes, "what": said.text[:500]})


def _daily_minutes(said: Said) -> Intent:
    is_a_change = re.search(
        r"[加减](?!到|班)|(?<![最不至])[多少]学|\b(?:more|less|extra|longer|shorter|by|add)\b",
        fold(said.text),
    )
    return (
        Intent("set_goal", {"minutes": str(said.minutes)})
        if said.minutes and not is_a_change
        else command("goal")
    )


def _goal(said: Said) -> Intent:
    day = times.date_in(said.text, said.today)
    return Intent("set_goal", {"exam_date": day.isoformat()}) if day else command("goal")


def _focus(said: Said) -> Intent:
    return Intent("start_focus", {"minutes": min(said.minutes or USUAL_MINUTES, MINUTES_RANGE[1])})


def _note(said: Said) -> Intent:
    note = quoting.note_in(said.text)
    return Intent("save_note", {"text": note}) if note else command("note")


def _add_card(said: Said) -> Intent:
    text, meaning = quoting.card_in(said.text)
    return Intent("add_card", {"text": text, "meaning": meaning}) if text and meaning else command("add")


def _draft_in(text: str) -> str:
    return passages.text_in(text, "check") if has_han(text[:4]) else text


def _dictionary(said: Said) -> Intent:
    term = quoting.term_in(said.text)
    return Intent("dictionary", {"word": term}) if term else Intent("which_word")


_READERS: dict[str, Callable[[Said], Intent]] = {
    "check": lambda said: command("check", passages.text_in(said.text, "check")),
    "draft": lambda said: command("check", _draft_in(said.text)),
    "pick": lambda said: command("phrases", passages.text_in(said.text, "pick")),
    "how_to_say": lambda said: command("how", quoting.wanted_in_english(said.text)),
    "learn": lambda said: command("learn", quoting.theme_in(said.text)),
    "find_cards": lambda said: command("cards", quoting.searched_in(said.text)),
    "rehearse": lambda said: command("rehearse", said.text),
    "resume": lambda said: Intent("resume_reminders"),
    "dictionary": _dictionary,
    "add_card": _add_card,
    "change_time": _change_time,
    "zone": _zone,
    "pace": _pace,
    "language": _language,
    "pause": _pause,
    "quiet": _quiet,
    "mood": _mood,
    "log_study": _log_study,
    "daily_minutes": _daily_minutes,
    "goal": _goal,
    "focus": _focus,
    "note": _note,
}
ACTIONS = (*_READERS, *_COMMANDS, *TALK)


def intent_for(action: str, said: Said) -> Intent:
    """One that is neither a tool nor a command names something to be said."""
    if action in ("learn", "review", "quiz", "more") and said.is_about_words:
        return command("words")
    if action in _COMMANDS:
        return command(_COMMANDS[action])
    return _READERS[action](said) if action in _READERS else Intent(action)
