"""Anki's fields: HTML reduced to text, with the sounds and pictures that they name."""

import html
import re
from html.parser import HTMLParser
from urllib.parse import unquote

from core.cards.model import tidy

_SOUND = re.compile(r"\[sound:(.+?)\]")
_CLOZE = re.compile(r"\{\{c(\d+)::((?:(?!\{\{c\d+::).)*?)\}\}", re.S)
_BREAKS = dict.fromkeys(("br", "div", "p", "li", "tr", "hr", "h1", "h2", "h3", "h4"), "\n") | dict.fromkeys(
    ("td", "th"), " "
)
_BULLET = "\ue000"  # Stands for the start of an item, until the text is put together.
_UNSEEN = {"style", "script", "rt", "rp"}


class Field(HTMLParser):
    def __init__(self, markup: str) -> None:
        super().__init__()
        self.sounds: list[str] = [html.unescape(name) for name in _SOUND.findall(markup)]
        self.pictures: list[str] = []
        self._parts: list[str] = []
        self._hidden = False
        self.feed(_SOUND.sub(" ", markup[:500_000]).replace("<![", "&lt;!["))
        self.close()
        written = "".join(self._parts)
        self.text = tidy(written.replace(_BULLET, " "))
        self.lines = "\n".join(filter(None, map(tidy, re.sub(f"{_BULLET}\\s*", "\n• ", written).split("\n"))))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden |= tag in _UNSEEN
        self._parts.append(_BULLET if tag == "li" else _BREAKS.get(tag, ""))
        if tag in ("img", "audio", "source") and (source := dict(attrs).get("src")):
            (self.pictures if tag == "img" else self.sounds).extend(dict.fromkeys((source, unquote(source))))

    def handle_endtag(self, tag: str) -> None:
        self._hidden &= tag not in _UNSEEN
        self._parts.append(_BREAKS.get(tag, ""))

    def handle_data(self, data: str) -> None:
        self._parts.append("" if self._hidden else data)


def cloze_numbers(text: str) -> list[int]:
    return sorted({int(number) for number in re.findall(r"\{\{c(\d{1,3})::", text)})


def with_gap(text: str, number: int) -> tuple[str, list[str]]:
    """The text with one cloze blanked and the others filled in, and what the blanks hide."""
    hidden: list[str] = []

    def fill(found: re.Match[str]) -> str:
        answer, _, hint = found[2].partition("::")
        if found[1] != str(number):
            return answer
        hidden.append(answer)
        return f"___ ({hint})" if hint else "___"

    for _ in range(5):  # Clozes may be nested.
        text = _CLOZE.sub(fill, text)
    return text, hidden
