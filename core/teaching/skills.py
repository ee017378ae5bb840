"""A learner's or a group's teaching skills, and the specialists that they are attached to."""

import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from core.agent.model import tokens_in
from core.cards.model import tidy
from core.chat import shorten
from core.db.archiving import ArchivedWithin
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.teaching.builtin import BUILT_IN, Skill

LONGEST_PROMPT = 10_000  # A prompt must be shorter than this.
MOST_ATTACHED = 6
MOST_SKILLS = 200
_LIMITS = {"name": 200, "description": 2000, "language": 40, "key": 200}
_WITHHOLDS = re.compile(
    r"(?:not|never|n't) (?:\w+ )?(?:give|reveal|tell)\b.{0,20}answer|let them work out|不要?直接给"
    r"|不要?告诉.{0,4}答案",
    re.I,
)
_TELLS = re.compile(
    r"answer (?:first|directly|at once|immediately)|(?<![不要])直接给出?答案|先给出?答案", re.I
)


@dataclass(frozen=True)
class Shelf:
    id: int
    learner_id: int | None
    group_id: int | None
    attached: dict[str, tuple[int, ...]] = field(default_factory=dict)
    hidden: tuple[int, ...] = ()


_OWNERS = {"learner_id": "learners", "group_id": "groups"}
skills = Records(
    Skill,
    "skills",
    parents=_OWNERS,
    indexes=[("learner_id",), ("group_id",)],
    archive=ArchivedWithin("skills"),
)
shelves = Records(
    Shelf,
    "shelves",
    parents=_OWNERS,
    indexes=[("learner_id",), ("group_id",)],
    archive=ArchivedWithin("shelf"),
)


def shelf_of(tx: Tx, *, learner_id: int | None = None, group_id: int | None = None) -> Shelf:
    theirs = (shelves.c.learner_id == learner_id, shelves.c.group_id == group_id)
    return shelves.first(tx, *theirs, order=[shelves.c.id]) or Shelf(0, learner_id, group_id)


def own_skills(tx: Tx, shelf: Shelf) -> list[Skill]:
    return skills.where(
        tx, skills.c.learner_id == shelf.learner_id, skills.c.group_id == shelf.group_id, order=[skills.c.id]
    )


def on_shelf(tx: Tx, shelf: Shelf) -> list[Skill]:
    """A fork stands in the place of the built-in skill that it came from."""
    own = own_skills(tx, shelf)
    forks = {skill.forked_from: skill for skill in own}
    return [forks.get(skill.id, skill) for skill in BUILT_IN] + [s for s in own if not s.forked_from]


def skill_on(tx: Tx, shelf: Shelf, skill_id: int) -> Skill:
    if found := next(
        (s for s in on_shelf(tx, shelf) if skill_id and skill_id in (s.id, s.forked_from)), None
    ):
        return found
    raise Refusal("stale-button")


def place_of_skill(skill: Skill) -> int:
    """A fork is attached and hidden under its original's id, so that restoring the default changes
    neither."""
    return skill.forked_from or skill.id


def attached_to(tx: Tx, shelf: Shelf, specialist: str) -> list[Skill]:
    if not shelf.attached.get(specialist):
        return []
    held = {place_of_skill(skill): skill for skill in on_shelf(tx, shelf)}
    return [held[place] for place in shelf.attached[specialist] if place in held]


def attach(tx: Tx, shelf: Shelf, specialist: str, chosen: Sequence[Skill]) -> Shelf:
    places = tuple(dict.fromkeys(map(place_of_skill, chosen)))
    if len(places) > MOST_ATTACHED:
        raise Refusal("too-many-attached", limit=MOST_ATTACHED)
    return shelves.put(tx, replace(shelf, attached=shelf.attached | {specialist: places}))


def toggle_hidden(tx: Tx, shelf: Shelf, skill: Skill) -> Shelf:
    return shelves.put(tx, replace(shelf, hidden=tuple(set(shelf.hidden) ^ {place_of_skill(skill)})))


def checked_skill(skill: Skill) -> Skill:
    name = shorten(tidy(skill.name), 60)
    if not name or not skill.prompt.strip():
        raise Refusal("skill-incomplete", name=name or shorten(tidy(skill.key), 60) or "?")
    if len(skill.prompt) >= LONGEST_PROMPT:
        raise Refusal("skill-prompt-too-long", name=name, limit=LONGEST_PROMPT)
    for part, limit in _LIMITS.items():
        if len(getattr(skill, part)) > limit:
            raise Refusal("skill-part-too-long", name=name, part=part, limit=limit)
    storable = {part: re.sub("[\0\ud800-\udfff]", "", getattr(skill, part)) for part in ("prompt", *_LIMITS)}
    return replace(skill, **storable)  # type: ignore[arg-type]


def save(tx: Tx, shelf: Shelf, skill: Skill) -> Skill:
    """Saving a built-in skill forks it."""
    skill = replace(checked_skill(skill), learner_id=shelf.learner_id, group_id=shelf.group_id)
    if skill.id < 0:
        skill = replace(skill, id=0, forked_from=skill.id)
    if not skill.id and len(own_skills(tx, shelf)) >= MOST_SKILLS:
        raise Refusal("too-many-skills", limit=MOST_SKILLS)
    return skills.put(tx, replace(skill, key=skill.key or f"skill-{secrets.token_hex(4)}"))


def remove_skill(tx: Tx, skill: Skill) -> None:
    """Removing a fork restores the default."""
    if skill.id < 0:
        raise Refusal("built-in-stays")
    skills.remove(tx, skill.id)


def cost(chosen: Iterable[Skill]) -> int:
    return sum(tokens_in(skill.prompt) for skill in chosen)


def conflict(chosen: Sequence[Skill]) -> tuple[Skill, Skill] | None:
    """One skill that holds the answer back, and another that gives it at once."""
    holding = [skill for skill in chosen if _WITHHOLDS.search(skill.prompt)]
    return next(
        ((a, b) for a in holding for b in chosen if b not in holding and _TELLS.search(b.prompt)), None
    )


def unhidden(tx: Tx, shelf: Shelf) -> list[Skill]:
    return [skill for skill in on_shelf(tx, shelf) if place_of_skill(skill) not in shelf.hidden]


def rearrange(tx: Tx, shelf: Shelf, specialist: str, skill: Skill, deed: Literal["on", "off", "up"]) -> Shelf:
    chosen = attached_to(tx, shelf, specialist)
    if skill not in chosen:
        if deed != "off":
            chosen.append(skill)
    elif deed == "off":
        chosen.remove(skill)
    elif deed == "up":
        position = chosen.index(skill)
        chosen.insert(max(0, position - 1), chosen.pop(position))
    return attach(tx, shelf, specialist, chosen)
