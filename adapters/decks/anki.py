"""Anki's .apkg and .colpkg, in all three generations."""

import io
import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache
from typing import Any

from adapters.decks import notes
from adapters.decks.choosing import Ambiguous, Choices, chosen_columns
from adapters.decks.headings import field_of
from adapters.decks.markup import Field, cloze_numbers
from adapters.decks.zipped import Zipped
from core.cards.media import PICTURE, SOUND, Media
from core.cards.model import tidy
from core.collection.carrying import Past, PastAnswer
from core.collection.importing import MOST_ROWS, Row
from core.errors import Refusal

COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")  # The last may be a decoy.
MOST_REVIEWS = 2_000_000
_LONGEST_READ = 60
_SUSPENDED, _IN_REVIEW = -1, 2


def _parts(message: bytes) -> Iterator[tuple[int, bytes]]:
    """The length-delimited fields of a protocol buffer, which is all that the media list needs."""
    stream = io.BytesIO(message)

    def number() -> int:
        value = shift = 0
        while (byte := stream.read(1)[0]) & 0x80:
            value, shift = value | (byte & 0x7F) << shift, shift + 7
        return value | byte << shift

    while stream.tell() < len(message):
        tag, value = number(), number()
        if tag & 7 == 2:
            yield tag >> 3, stream.read(value)


def _media_members(package: Zipped) -> dict[str, str]:
    listed = package.read("media") if "media" in package.names else b""
    if listed.startswith(b"{"):
        return {name: member for member, name in json.loads(listed).items()}
    return {dict(_parts(entry))[1].decode(): str(member) for member, (_, entry) in enumerate(_parts(listed))}


def opened(content: bytes) -> sqlite3.Connection:
    database, deadline = sqlite3.connect(":memory:"), time.monotonic() + _LONGEST_READ
    database.deserialize(content[:18] + b"\1\1" + content[20:])  # In memory there is no write-ahead log.
    database.create_collation(
        "unicase", lambda a, b: (a.casefold() > b.casefold()) - (a.casefold() < b.casefold())
    )
    database.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
    database.text_factory = lambda raw: raw.decode(errors="replace")
    return database


def _names(database: sqlite3.Connection) -> tuple[dict[int, tuple[str, list[str]]], dict[int, str]]:
    """Each note type's name and fields, and each deck's name."""
    models, decks = database.execute("SELECT models, decks FROM col").fetchone()
    if models and json.loads(models):
        kinds = {
            int(key): (m["name"], [f["name"] for f in m["flds"]]) for key, m in json.loads(models).items()
        }
        return kinds, {int(key): deck["name"] for key, deck in json.loads(decks).items()}
    kinds = {key: (name, []) for key, name in database.execute("SELECT id, name FROM notetypes")}
    for key, name in database.execute(
        "SELECT ntid, name FROM fields WHERE ntid IN (SELECT id FROM notetypes) ORDER BY ntid, ord"
    ):
        kinds[key][1].append(name)
    return kinds, {
        key: name.replace("\x1f", "::") for key, name in database.execute("SELECT id, name FROM decks")
    }


def _columns(name: str, headings: list[str], sample: list[str], choices: Choices) -> tuple[int, int]:
    rows = [[Field(value).text for value in fields.split("\x1f")] for fields in sample]
    named = {field_of(heading): column for column, heading in reversed(list(enumerate(headings)))}
    if len(headings) <= 2 or any(cloze_numbers(fields) for fields in sample):
        return 0, 1
    if chosen := chosen_columns(choices, name, headings):
        return chosen
    if {"text", "meaning"} <= named.keys():
        return named["text"], named["meaning"]
    raise Ambiguous(name, headings, rows)


def _rows(package: Zipped, database: sqlite3.Connection, choices: Choices) -> Iterator[Row]:
    for table, limit, key in (
        ("notes", MOST_ROWS, "too-many-rows"),
        ("revlog", MOST_REVIEWS, "too-many-reviews"),
    ):
        if database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] > limit:
            raise Refusal(key, limit=limit)
    (kinds, decks), members = _names(database), _media_members(package)
    [first_day] = database.execute("SELECT crt FROM col").fetchone()
    answered, siblings = defaultdict[int, list[PastAnswer]](list), defaultdict[int, list[Any]](list)
    # Type 4 and above is a change of schedule by hand, and no answer.
    for card_id, at, rating, taken in database.execute(
        "SELECT cid, id, ease, time FROM revlog WHERE ease BETWEEN 1 AND 4 AND type < 4 AND id "
        "BETWEEN 0 AND 4e12"
    ):
        answered[card_id].append(PastAnswer(at / 1000, int(rating), taken / 1000))
    query = (
        "SELECT nid, id, ord, iif(odid, odid, did), queue, type, iif(odid AND odue, odue, due) FROM "
        "cards ORDER BY ord"
    )
    for note_id, *card in database.execute(query):
        siblings[note_id].append(card)
    columns = {}
    for (kind,) in database.execute("SELECT DISTINCT mid FROM notes").fetchall():
        sample = [
            fields for (fields,) in database.execute("SELECT flds FROM notes WHERE mid = ? LIMIT 3", (kind,))
        ]
        columns[kind] = _columns(*kinds.get(kind, ("", [])), sample, choices)
    read = cache(package.read)
    query = "SELECT id, guid, mid, mod, tags, flds FROM notes ORDER BY id"
    for line, (note_id, guid, kind, changed_at, tags, joined) in enumerate(database.execute(query), 1):
        fields = [Field(value) for value in joined.split("\x1f")]
        try:
            made = notes.cards_of(fields, columns[kind], tuple(tidy(tags).split()))
        except Refusal as problem:
            yield Row(line, problem=problem.with_traceback(None))
            continue
        named = {
            SOUND: [n for f in fields for n in f.sounds],
            PICTURE: [n for f in fields for n in f.pictures],
        }
        media = tuple(
            Media(0, sort, place, name, read(members[name]))
            for sort, names in named.items()
            for place, name in enumerate(n for n in dict.fromkeys(names) if members.get(n) in package.names)
        )
        for number, card in made:
            own = [c for c in siblings[note_id] if not number or c[1] == number - 1]
            due = [first_day + 86400 * (c[5] + 0.5) for c in own if c[4] == _IN_REVIEW and 0 <= c[5] < 50_000]
            deck = tidy(decks.get(own[0][2], "")) if own else ""
            origin = {
                "source_key": f"anki:{tidy(guid)}:{number}",
                "source_version": notes.fingerprint(changed_at, joined, tags),
            }
            yield Row(
                line,
                replace(card, media=tuple(sorted({m.sort for m in media})), **origin),  # type: ignore[arg-type]
                deck="" if deck in ("Default", "系统默认", "默认") else deck,
                past=Past(
                    tuple(sorted(a for c in own for a in answered[c[0]])),
                    min(due, default=None),
                    bool(own) and all(c[3] == _SUSPENDED for c in own),
                ),
                media=media,
            )


def read_package(package: Zipped, choices: Choices) -> list[Row]:
    content = package.read(next(name for name in COLLECTIONS if name in package.names))
    try:
        with closing(opened(content)) as database:
            rows = list(_rows(package, database, choices))
    except (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError, OverflowError):
        raise Refusal("package-broken") from None
    if not rows:
        raise Refusal("empty-file")
    return rows
