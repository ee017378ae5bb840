"""The JSON archive: everything that is one learner's, except keys, traces and other people's groups."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any, ClassVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from core.cards.media import Media
from core.cards.model import Card, Deck, Direction, Manner, checked_side
from core.classroom.store import Response
from core.days import tz
from core.db.archiving import Archived
from core.db.records import Records, declared_tables
from core.errors import Refusal
from core.focus import Stint
from core.learners.model import LANGUAGE_NAMES, RETENTION_RANGE, SIZE_RANGES, Learner
from core.lesson.store import Day
from core.memory.facts import RELATIONS
from core.memory.history import Exchange
from core.memory.procedures import Procedure
from core.memory.store import Memory, Tombstone
from core.plan.day import Plan
from core.plan.goal import Goal
from core.plan.journal import Entry
from core.plan.track import Track
from core.review.model import Progress, Review
from core.review.rules import DEFAULT_FSRS, memory_model
from core.speech.store import Attempt
from core.teaching.builtin import Skill
from core.teaching.skills import Shelf, checked_skill

FORMAT = "mynah.archive"
VERSION = 1


@dataclass(frozen=True)
class ArchivedCard:
    card: Card
    progress: Progress
    reviews: tuple[Review, ...] = ()
    pronunciations: tuple[Attempt, ...] = ()
    media: tuple[Media, ...] = ()


@dataclass(frozen=True)
class ArchivedDeck:
    deck: Deck
    active: bool
    cards: tuple[ArchivedCard, ...]
    manner: Manner = Manner.USUAL
    direction: Direction = Direction.USUAL


@dataclass(frozen=True)
class Archive:
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(
        ser_json_bytes="base64", val_json_bytes="base64", allow_inf_nan=False
    )

    format: str
    version: int
    learner: Learner
    decks: tuple[ArchivedDeck, ...]
    goal: Goal | None = None
    plans: tuple[Plan, ...] = ()
    days: tuple[Day, ...] = ()
    journal: tuple[Entry, ...] = ()
    stints: tuple[Stint, ...] = ()
    exchanges: tuple[Exchange, ...] = ()
    memories: tuple[Memory, ...] = ()
    tombstones: tuple[Tombstone, ...] = ()
    procedures: tuple[Procedure, ...] = ()
    skills: tuple[Skill, ...] = ()
    shelf: Shelf | None = None
    responses: tuple[Response, ...] = ()
    tracks: tuple[Track, ...] = ()
    # The rows of any other archived table, by its name.
    tables: dict[str, tuple[dict[str, Any], ...]] = field(default_factory=dict)


@cache
def _codec() -> TypeAdapter[Archive]:
    return TypeAdapter(Archive)


def archived_tables() -> dict[str, Records[Any]]:
    return {table.table.name: table for table in declared_tables() if isinstance(table.archive, Archived)}


@cache
def _rows_codec(table: Records[Any]) -> TypeAdapter[Any]:
    record: Any = table.record
    return TypeAdapter(tuple[record, ...], config=Archive.__pydantic_config__)


def with_rows(archive: Archive, rows: Mapping[str, tuple[Any, ...]]) -> Archive:
    """A table goes under a key of its own if the format has one, and otherwise under `tables`."""
    keyed: dict[str, Any] = {name: held for name, held in rows.items() if hasattr(archive, name)}
    others = {
        name: _rows_codec(archived_tables()[name]).dump_python(held, mode="json")
        for name, held in rows.items()
        if held and name not in keyed
    }
    return replace(archive, tables={name: tuple(held) for name, held in others.items()}, **keyed)


def rows_by_table(archive: Archive) -> dict[str, tuple[Any, ...]]:
    tables = archived_tables()
    if archive.tables.keys() - tables.keys():  # Leaving it out without a word would lose it.
        raise Refusal("archive-too-new")
    others = {
        name: _rows_codec(tables[name]).validate_json(json.dumps(held))
        for name, held in archive.tables.items()
    }
    return {name: getattr(archive, name, ()) for name in tables} | others


def as_json(archive: Archive) -> bytes:
    return _codec().dump_json(archive, exclude_defaults=True)


def _check(archive: Archive) -> None:
    """What the types allow and the rules could not work with."""
    chosen = archive.learner.preferences
    tz(archive.learner.zone)
    rows_by_table(archive)
    memory_model(archive.learner.fitted or DEFAULT_FSRS)
    for skill in archive.skills:
        checked_skill(skill)
    sizes = (low <= getattr(chosen.sizes, name) <= high for name, (low, high) in SIZE_RANGES.items())
    if (
        not all(sizes)
        or not RETENTION_RANGE[0] <= chosen.retention <= RETENTION_RANGE[1]
        or archive.learner.language not in LANGUAGE_NAMES
    ):
        raise ValueError("learner.preferences")
    for entry in (entry for deck in archive.decks for entry in deck.cards):
        checked_side(entry.card.text, "no-text")
        checked_side(entry.card.meaning, "no-meaning")
        if entry.progress.edits:
            TypeAdapter(Card).validate_python(asdict(entry.card) | entry.progress.edits)
        if not 1 <= entry.progress.mastery <= 5 or any(
            review.rating not in range(5) for review in entry.reviews
        ):
            raise ValueError("cards.progress")
        for review in entry.reviews:
            memory_model(review.scheduler)
    if not all(
        memory.evidence
        and memory.relation in ("", *RELATIONS)
        and bool(memory.nodes) == bool(memory.relation)
        for memory in archive.memories
    ):
        raise ValueError("memories")


def parse(text: str) -> Archive:
    version = re.search(r'"version"\s*:\s*(\d{1,9})', text[:400] + text[-400:])
    if version and int(version[1]) > VERSION:
        raise Refusal("archive-too-new")
    try:
        archive = _codec().validate_json(text.lstrip("\ufeff").replace("\\u0000", ""))
        _check(archive)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        raise Refusal(
            "archive-broken", where=f"{'.'.join(map(str, fault['loc']))} {fault['msg']}".strip()
        ) from None
    except (ValueError, LookupError, OSError) as fault:
        raise Refusal("archive-broken", where=str(fault)[:100]) from None
    return archive
