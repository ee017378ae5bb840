"""OpenMAIC's `.maic-skill.json`."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from core.chat import shorten
from core.db.engine import Tx
from core.errors import Refusal
from core.teaching import skills
from core.teaching.builtin import Skill
from core.teaching.skills import Shelf

SCHEMA = "openmaic.skill.v1"
ENDING = ".maic-skill.json"
BIGGEST_FILE = 1_000_000  # A file must be smaller than this.
_FIELDS = {
    "id": "key",
    "name": "name",
    "description": "description",
    "promptFragment": "prompt",
    "sourceLanguage": "language",
}


class OnClash(StrEnum):
    OVERWRITE = "overwrite"
    KEEP_BOTH = "keep-both"
    SKIP = "skip"


def check_skill_file(name: str, size: int) -> None:
    if size >= BIGGEST_FILE:
        raise Refusal("skill-file-too-big", name=name)


def _skill(number: int, entry: Any) -> Skill:
    if not isinstance(entry, dict):
        raise Refusal("skill-bad-field", number=number, field="id")
    given = {name: "" if entry.get(name) is None else entry[name] for name in _FIELDS}
    for name, value in given.items():
        if not isinstance(value, str) or (name in ("id", "name", "promptFragment") and not value.strip()):
            raise Refusal("skill-bad-field", number=number, field=name)
    parts: dict[str, Any] = {_FIELDS[name]: value for name, value in given.items()}
    return skills.checked_skill(Skill(0, **parts))


def read_skills(text: str) -> list[Skill]:
    try:
        document = json.loads(re.sub(r"\A\s*```\w*|```\s*\Z", "", text), strict=False)
    except (ValueError, RecursionError) as failure:
        raise Refusal("not-json", line=getattr(failure, "lineno", 1)) from None
    if (
        not isinstance(document, dict)
        or document.get("$schema") != SCHEMA
        or not isinstance(document.get("skills"), list)
    ):
        raise Refusal("not-a-skill-file", schema=SCHEMA)
    if len(document["skills"]) > skills.MOST_SKILLS:
        raise Refusal("too-many-skills", limit=skills.MOST_SKILLS)
    found = [_skill(number, entry) for number, entry in enumerate(document["skills"], 1)]
    for key, times in Counter(skill.key for skill in found).most_common(1):
        if times > 1:
            raise Refusal("skill-id-twice", id=shorten(key, 60))
    return found


def _entry(skill: Skill) -> dict[str, str]:
    return {name: getattr(skill, part) for name, part in _FIELDS.items()}


def write_skills(chosen: Iterable[Skill], now: float) -> str:
    at = datetime.fromtimestamp(now, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return json.dumps(
        {"$schema": SCHEMA, "exportedAt": at, "skills": list(map(_entry, chosen))},
        ensure_ascii=False,
        indent=2,
    )


def clashes(tx: Tx, shelf: Shelf, arriving: Sequence[Skill]) -> list[Skill]:
    """A skill that is already there, word for word, is no clash."""
    held = {skill.key: _entry(skill) for skill in skills.on_shelf(tx, shelf)}
    return [skill for skill in arriving if held.get(skill.key, _entry(skill)) != _entry(skill)]


def bring_in(tx: Tx, shelf: Shelf, arriving: Sequence[Skill], choices: Mapping[str, str]) -> Counter[str]:
    """All of them or none. Returns how many were added, replaced and skipped."""
    held = {skill.key: skill for skill in skills.on_shelf(tx, shelf)}
    taken = {*held, *(skill.key for skill in arriving)}
    saving = []
    done = Counter(added=0, replaced=0, skipped=0)
    for skill in arriving:
        old = held.get(skill.key)
        choice = choices.get(skill.key, OnClash.SKIP)
        if old and choice == OnClash.OVERWRITE:
            saving.append(replace(skill, id=old.id, forked_from=old.forked_from))
            done["replaced"] += 1
        elif not old or choice == OnClash.KEEP_BOTH:
            key = (
                next(k for n in itertools.count(2) if (k := f"{skill.key[:190]}-{n}") not in taken)
                if old
                else skill.key
            )
            taken.add(key)
            saving.append(replace(skill, key=key))
            done["added"] += 1
        else:
            done["skipped"] += 1
    if len(skills.own_skills(tx, shelf)) + sum(skill.id <= 0 for skill in saving) > skills.MOST_SKILLS:
        raise Refusal("too-many-skills", limit=skills.MOST_SKILLS)
    for skill in saving:
        skills.save(tx, shelf, skill)
    return done
