"""A Japanese textbook's list, where only brackets and spaces part the word from its Chinese."""

import re

from adapters.decks import readings
from adapters.decks.headwords import without_leader
from adapters.decks.lines import lines_of
from adapters.decks.word_list import is_a_heading
from core.collection.editing import new_card
from core.collection.importing import Guess, Row
from core.errors import Refusal
from core.language.normalise import has_han

_KANA = "\u3040-\u30ff"
_WORD = rf"[{_KANA}\u3400-\u9fff々~～〜]{{1,40}}"
_ENTRY = re.compile(
    rf"(?P<word>{_WORD})(?:\s*[(（【\[](?P<inside>{_WORD})[)）】\]]| +(?P<beside>[{_KANA}]{{1,40}})(?=\s))?"
    r"(?:\s*[⓪①-⑨◎]+)?(?P<gap>\s*)(?P<meaning>\S.*)"
)
_SAMPLE = 20_000


def _sides_of(line: str) -> tuple[str, str, str] | None:
    """The word, its reading and its meaning."""
    found = _ENTRY.fullmatch(without_leader(line[:1000].replace("\u3000", " ")).strip())
    if found is None or is_a_heading(found["meaning"]) or is_a_heading(line):
        return None
    word, other, meaning = found["word"], found["inside"] or found["beside"] or "", found["meaning"]
    if meaning[0] in "-–—=→|｜:：,，;；" or not (other or found["gap"] or meaning[0] in "[【［〔"):
        return None
    if other and not readings.is_kana(other):
        # In round brackets after kana it is the written form, and otherwise a part of speech.
        is_written = readings.is_kana(word) and not re.fullmatch(
            "[名动動形副代连連接叹感自他一二三五サ变段词詞]+", other
        )
        return (other, word, meaning) if is_written else (word, "", f"[{other}] {meaning}")
    return word, other, meaning


def has_kana_entries(text: str) -> bool:
    lines = [line for line in text[:_SAMPLE].splitlines() if line.strip() and not is_a_heading(line)]
    found = [sides for line in lines if "\t" not in line and (sides := _sides_of(line)) and has_han(sides[2])]
    with_kana = sum(bool(re.search(f"[{_KANA}]", word + reading)) for word, reading, _ in found)
    return len(found) >= max(2, 0.7 * len(lines)) and with_kana >= 0.5 * len(found)


def read_kana_list(text: str) -> list[Row]:
    rows: list[Row] = []
    for number, line in zip(*lines_of(text), strict=True):
        if not line.strip():
            continue
        try:
            if (sides := _sides_of(line)) is None:
                raise Refusal("title-row" if is_a_heading(line) or not rows else "no-meaning")
            word, reading, meaning = sides
            card = new_card(word, meaning, reading=reading, text_language="ja")
            rows.append(Row(number, card, guess=Guess.ENTRIES))
        except Refusal as problem:
            rows.append(Row(number, problem=problem.with_traceback(None)))
    return rows
