"""What dictionary and word apps export: Youdao's XML, JSON lists, and Kindle's vocab.db."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from adapters.decks.anki import opened
from adapters.decks.headings import name_both_sides
from adapters.decks.headwords import UNGLOSSED
from adapters.decks.lines import lines_of
from adapters.decks.table import rows_from, rows_of_sheet
from core.cards.model import LONGEST_SIDE, tidy
from core.collection.editing import new_card
from core.collection.importing import MOST_ROWS, Guess, Row
from core.errors import Refusal

KINDLE = b"SQLite format 3\0"
_COMMENTS = ("#", "//")
_JSON = re.compile(r'(?:(?:#|//).*\n){0,20}\s*(?:\{\s*"|\[\s*(?:[{\[]\s*)?"(?:[^"\\\n]|\\.)*"\s*[:,\]])')
_WORDBOOK = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<wordbook[\s>/]", re.S)
_HEADING = ["word", "phonetic", "meaning", "tags", "examples"]
# The keys that apps use for each of those, the better first.
_KEYS = (
    ("name", "word", "headWord", "headword", "wordHead"),
    ("usphone", "us", "phonetic", "ukphone", "uk", "phone", "ipa", "notation"),
    ("trans", "translations", "translation", "meanings", "meaning", "definitions", "definition", "explains"),
    ("tags",),
    ("sentences", "examples", "example"),
)
_KEYS_OF_A_SENSE = ("pos", "type", "tranCn", "translation", "meaning", "cn", "sContent", "sentence", "en")
_DEEPEST = 4
_MOST_EXAMPLES = 3


def is_a_wordbook(text: str) -> bool:
    return bool(_WORDBOOK.match(text[:2000]))


def read_wordbook(text: str) -> list[Row]:
    try:
        book = ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text))
    except ParseError as fault:
        raise Refusal("not-xml", line=fault.position[0]) from None
    except DefusedXmlException:
        raise Refusal("not-xml", line=1) from None
    lines = (number for number, line in enumerate(text.splitlines(), 1) for _ in range(line.count("<word>")))
    items = [
        (next(lines, 0), [item.findtext(name, "") for name in ("word", "phonetic", "trans", "tags")])
        for item in book.iter("item")
    ]
    if not items:
        raise Refusal("empty-file")
    return rows_from([(0, _HEADING[:4]), *items], {})


def is_json(text: str) -> bool:
    return bool(_JSON.match(text[:100_000]))


def _value_under(record: dict[str, Any], keys: Sequence[str], depth: int = _DEEPEST) -> Any:
    if found := next(filter(None, map(record.get, keys)), None):
        return found
    inner = (value for value in record.values() if isinstance(value, dict) and depth)
    return next(filter(None, (_value_under(value, keys, depth - 1) for value in inner)), "")


def _pieces(value: Any) -> Iterator[str]:
    for each in value if isinstance(value, list) else [value]:
        if not isinstance(each, dict):
            yield str(each)
            continue
        part = str(each.get("pos") or each.get("type") or "").rstrip(".")
        rest = (str(each[key]) for key in _KEYS_OF_A_SENSE[2:] if each.get(key))
        yield " ".join([f"{part}."] * bool(part) + list(rest))


def _cells_of(record: dict[str, Any]) -> list[str]:
    word, reading, senses, tags, examples = (list(_pieces(_value_under(record, keys))) for keys in _KEYS)
    return [
        " ".join(word),
        "; ".join(reading),
        "\n".join(senses),
        "|".join(tags),
        "|".join(examples[:_MOST_EXAMPLES]),
    ]


def _flat(value: Any) -> str:
    return " | ".join(map(str, value)) if isinstance(value, list) else str(value or "")


def _of_records(records: Sequence[tuple[int, Any]]) -> list[Row]:
    if len(records) > MOST_ROWS:
        raise Refusal("too-many-rows", limit=MOST_ROWS)
    if not any(isinstance(record, dict) for _, record in records):
        listed = ((n, record if isinstance(record, list) else [record]) for n, record in records)
        return rows_of_sheet([(n, list(map(_flat, cells))) for n, cells in listed], {})
    if stray := next((n for n, record in records if not isinstance(record, dict)), None):
        raise Refusal("not-json", line=stray)
    names = list(dict.fromkeys(name for _, record in records[:100] for name in record))
    sample = [record for _, record in records[:100]]
    is_flat = name_both_sides(names) and not {*_KEYS[1][:2], "trans"} & set(names)
    is_nested = any(
        isinstance(value, dict)
        for record in sample
        for held in record.values()
        for value in ([held, *held] if isinstance(held, list) else [held])
    )
    if (is_nested or not is_flat) and any(_value_under(record, _KEYS[0]) for record in sample):
        return rows_from([(0, _HEADING), *((n, _cells_of(record)) for n, record in records)], {})
    return rows_from([(0, names), *((n, [_flat(r.get(name)) for name in names]) for n, r in records)], {})


def _records_in(whole: Any) -> Iterable[Any]:
    """A list, an object around one, or an object from each word to its meaning."""
    if not isinstance(whole, dict):
        return list(whole)
    if name_both_sides(whole) or {"name", "trans"} <= whole.keys():
        return [whole]
    lists = [
        value for value in whole.values() if isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    if lists and len(whole) < 10:
        return [record for listed in lists for record in listed]
    return (
        {"name": word} | (held if isinstance(held, dict) else {"trans": held}) for word, held in whole.items()
    )


def _json_lines(text: str) -> Iterator[tuple[int, Any]]:
    for number, line in zip(*lines_of(text), strict=True):
        if line.strip() and not line.startswith(_COMMENTS):
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError):
                raise Refusal("not-json", line=number) from None


def read_json(text: str) -> list[Row]:
    """In a list, an entry is numbered by its place. JSON Lines is also what `mynah export -` writes."""
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as fault:
        if fault.msg != "Extra data" and not text.startswith(_COMMENTS):
            raise Refusal("not-json", line=fault.lineno) from None
        return _of_records(list(_json_lines(text)))
    except (ValueError, RecursionError):
        raise Refusal("not-json", line=1) from None
    return _of_records(list(enumerate(_records_in(whole), 1)))


def _looked_up(line: int, word: str, language: str, usage: str) -> Row:
    try:
        if not language.startswith("en"):
            raise Refusal("not-english-word", word=word[:40])
        examples = (tidy(usage),) if 0 < len(usage) <= LONGEST_SIDE else ()
        return Row(line, new_card(word, UNGLOSSED, examples=examples), guess=Guess.DICTIONARY)
    except Refusal as problem:
        return Row(line, problem=problem.with_traceback(None))


def read_kindle(content: bytes) -> list[Row]:
    """Each word that was looked up, with the last sentence that it was met in."""
    query = (
        "SELECT coalesce(nullif(stem, ''), word), lang, usage, max(LOOKUPS.rowid) FROM WORDS "
        "LEFT JOIN LOOKUPS ON word_key = WORDS.id GROUP BY WORDS.rowid LIMIT ?"
    )
    try:
        with closing(opened(content)) as database:
            tables = {name.upper() for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if not {"WORDS", "LOOKUPS"} <= tables:
                raise Refusal("not-a-table")
            found = database.execute(query, (MOST_ROWS + 1,)).fetchall()
    except sqlite3.Error:
        raise Refusal("package-broken") from None
    if not found or len(found) > MOST_ROWS:
        raise Refusal("too-many-rows", limit=MOST_ROWS) if found else Refusal("empty-file")
    return [
        _looked_up(line, str(word or ""), str(language or "en"), str(usage or ""))
        for line, (word, language, usage, _) in enumerate(found, 1)
    ]
