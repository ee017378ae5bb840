"""Reading a whole message: by a pattern where one spells it out, and otherwise by its meaning."""

import re
from dataclasses import dataclass, field, replace

from core.agent.intents import Intent, intent_of, is_a_known_request, parts_of
from core.language.classifier import Embed
from core.language.durations import lengths_in
from core.language.normalise import fold
from core.language.sentences import sentences_in, words_in
from core.requests import meaning, passages, times
from core.requests.actions import Said, intent_for
from core.requests.meaning import OTHER, Guess

# Their text may hold anything, so it is not cut into parts.
WORK = ("check", "draft", "pick", "how_to_say")
# These patterns look for a few words anywhere in a message, so they yield to its meaning.
_LOOSE = {
    "/mistakes": "mistakes", "/due": "due", "/stats": "progress", "/plan": "plan", "/report": "report",
    "/settings": "settings", "/rehearse": "rehearse",
}  # fmt: skip
_OVERRULES = 0.6
_FORBIDS = re.compile(
    r"(?:(?<![特个分区])别|不要|不用|不必|不想)[再先]?(?:[把给帮]\w{1,10}?)?(?:[改换调设加记存动切]|暂停|恢复)"
    r"|\b(?:don'?t|do not|no need to|never) (?:want to )?(?:change|move|set|switch|add|log|save|pause"
    r"|resume)\b"
)
_WORDS_A_DAY = re.compile(r"(?:以后|改成)?每天[背学记]? ?\w{1,4} ?个新?[单生]?词吧?\W*")
_SHORTEST_DRAFT = 4  # Different words.
_TAKE_A_TEXT = ("check", "pick", "dictionary", "note")
_NOT_REQUESTS = ("", OTHER, "draft", "duration", "thanks", "greeting")


@dataclass(frozen=True)
class Part:
    text: str
    intent: Intent | None = None
    action: str = ""  # Empty if a pattern read it.


@dataclass(frozen=True)
class Understood:
    parts: list[Part] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)  # The likeliest actions, when it is unsure.
    question: str = "which-did-you-mean"  # The wording that goes with them.

    @property
    def is_understood(self) -> bool:
        return any(part.intent for part in self.parts)

    @property
    def only(self) -> Part | None:
        return self.parts[0] if len(self.parts) == 1 else None


def as_action(action: str, said: Said) -> Understood:
    """For a learner who has said which they meant."""
    return Understood([Part(said.text, intent_for(action, said), action)])


def _yields(spelt: Intent, guess: Guess) -> bool:
    is_another = guess.best not in (_LOOSE.get(spelt.name), "level")
    if spelt.name == "/rehearse":  # The situation that comes with it may sound like anything.
        is_another = guess.best in ("say", "log_study")
    return spelt.name in _LOOSE and is_another and guess.chances[guess.best] >= _OVERRULES


def _could_be_a_draft(text: str) -> bool:
    """A lone question is put to the tutor, though it may quote a sentence of work."""
    words = words_in(text)
    is_a_question = words[:1] in (("why",), ("what",), ("how",)) and len(sentences_in(text)) == 1
    return not is_a_question and len({word for word in words if word.isalpha()}) >= _SHORTEST_DRAFT


def _read(said: Said, guess: Guess) -> Part:
    text = said.text
    if (spelt := intent_of(text)) and not _yields(spelt, guess):
        return Part(text, spelt)
    if said.is_about_words and _WORDS_A_DAY.fullmatch(fold(text)):
        return Part(text, intent_for("pace", said), "pace")
    if guess.action in ("", OTHER, "duration") or (guess.action == "draft" and not _could_be_a_draft(text)):
        return Part(text)
    if guess.action in meaning.CHANGING and _FORBIDS.search(fold(text)):
        return Part(text)  # One word reverses it, which a likeness barely feels.
    return Part(text, intent_for(guess.action, said), guess.action)


def _guess_at(text: str, embed: Embed | None) -> Guess:
    """English that comes with a request would drown it out, so the words around that are tried first."""
    if asking := passages.asking_around(text):
        around = meaning.guess_at(asking, embed)
        if around.action in _TAKE_A_TEXT and around.chances[around.best] >= meaning.SURE_ENOUGH_TO_WRITE:
            return around
    return meaning.guess_at(text, embed)


def _choices(text: str, guess: Guess) -> list[str]:
    if guess.best == "duration" and lengths_in(text):
        return ["log_study", "daily_minutes"]
    return [action for action in guess.likeliest if action not in ("duration", "forget")]


def understand(said: Said, embed: Embed | None) -> Understood:
    """Too slow for a transaction."""
    text = said.text
    guess = _guess_at(text, embed)
    whole = _read(said, guess)
    pieces = parts_of(text)
    if len(pieces) > 1 and (guess.action not in WORK or intent_of(pieces[0])):
        parts = [_read(replace(said, text=piece), meaning.guess_at(piece, embed)) for piece in pieces]
        are_several = all(part.intent for part in parts) and len({part.action for part in parts}) == len(
            parts
        )
        if are_several or any(part.intent and not part.action for part in parts):
            return Understood(parts)
    if whole.intent and whole.intent.name == "change_time" and times.is_for_one_day(text):
        return Understood([Part(text)], ["change_time"], "reminders-are-daily")
    return Understood([whole], [] if whole.intent else _choices(text, guess))


def is_a_request(text: str) -> bool:
    """For a transaction, where text that is no request would be taken for something else."""
    return is_a_known_request(text) or meaning.plain_action(text) not in _NOT_REQUESTS or brings_a_text(text)


def brings_a_text(request: str) -> bool:
    """It is English with a plain request to check it or pick from it."""
    asking = passages.asking_around(request)
    return bool(asking) and meaning.plain_action(asking) in ("check", "pick")


def asks_to_rehearse(text: str) -> bool:
    spelt = intent_of(text)
    return spelt is not None and spelt.name == "/rehearse" and not _yields(spelt, meaning.guess_at(text))
