"""Whether a sentence is too blunt or too casual for work, and a softer way to put it."""

import re
from dataclasses import dataclass
from pathlib import Path

from core.language import lexicon
from core.language.classifier import Embed, stored_in

FILE = Path(__file__).with_name("tone.npz")
BLUNT = "blunt"
CASUAL = "casual"
FINE = "fine"
_SOME_DOUBT = 0.1
THRESHOLD = 0.7  # docs/benchmarks.md says how it was chosen.

_URGING = r"(?:,? (?:right now|right away|immediately|now|asap|quickly|at once|please))*[.!]*"
# Each is tried only on a sentence that has been judged blunt.
_SOFTER = [
    (
        rf"you (?:must|should|need to|have to|had better)(?: to)? (?!not|have|be|know)"
        rf"(?P<it>[^,;]+?){_URGING}",
        "Could you {}?",
    ),
    (rf"i (?:want|need) you to (?P<it>[^,;]+?){_URGING}", "Could you {}?"),
    (r"i want (?P<it>[^,;]+?)[.!]*", "I'd like {}, if possible."),
    (r"i (?:don't|do not|can't|cannot) agree(?P<it>[^,;]*?)[.!]*", "I'm not sure I agree{}."),
    (r"(?P<it>(?:i|we) (?:can't|cannot|won't|will not) [^,;]+?)[.!]*", "I'm afraid {}."),
]
_ORDER = re.compile(rf"(?:please |just )*(?P<it>(?P<verb>[a-z]+) [^,;?]+?){_URGING}", re.I)
_IN_FULL = {
    "gonna": "going to", "wanna": "want to", "gotta": "have to", "kinda": "kind of", "dunno": "don't know",
    "lemme": "let me", "gimme": "give me", "yeah": "yes", "yep": "yes", "nope": "no", "u": "you",
    "ur": "your", "pls": "please", "plz": "please", "thx": "thanks", "cuz": "because", "tmr": "tomorrow",
    "btw": "by the way", "hey": "hi",
}  # fmt: skip


@dataclass(frozen=True)
class Remark:
    kind: str
    sentence: str
    better: str = ""


def _softer(sentence: str) -> str:
    for pattern, frame in _SOFTER:
        if found := re.fullmatch(pattern, sentence, re.I):
            return frame.format(re.sub(r"^We\b", "we", found["it"]))
    order = _ORDER.fullmatch(sentence)
    verb = order["verb"].lower() if order else ""
    if (
        order
        and verb in lexicon.lemmas(verb, "verb")
        and verb not in (*lexicon.FUNCTION_WORDS, "stop", "hurry")
    ):
        return f"Could you {verb}{order['it'][len(verb) :]}?"
    return ""


def _in_full(sentence: str) -> str:
    full = re.sub(
        r"(?<![\w'.-])[A-Za-z][a-z]*(?![\w'-])", lambda word: _IN_FULL.get(word[0].lower(), word[0]), sentence
    )
    return full[:1].upper() + full[1:] if full != sentence else ""


def remark_on(sentence: str, embed: Embed | None) -> Remark | None:
    """An order or a demand needs less doubt. A better wording is given only if it would itself pass."""
    classifier = stored_in(FILE)
    chances = classifier.chances(sentence, embed)
    softer = _softer(sentence)
    if chances[BLUNT] >= THRESHOLD or (softer and chances[FINE] < 0.5 and chances[BLUNT] > _SOME_DOUBT):
        return Remark(BLUNT, sentence, softer)
    if chances[CASUAL] < THRESHOLD:
        return None
    full = _in_full(sentence)
    return Remark(CASUAL, sentence, full if full and classifier.chances(full, embed)[FINE] > 0.5 else "")
