"""A scene's file: its turns, the moves that fit each, and the goals that they meet."""

import tomllib
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from core.language.script import in_script_of

FEWEST_TURNS = 4
MOST_TURNS = 8
LARGEST_FILE = 100_000

SceneKind = Literal[
    "stand-up",
    "scope",
    "bad-news",
    "one-to-one",
    "interview",
    "questions",
    "small-talk",
    "incident",
    "negotiation",
    "meeting",
]
KINDS: tuple[SceneKind, ...] = get_args(SceneKind)

NAME = "[a-z0-9-]{1,32}"
Name = Annotated[str, StringConstraints(pattern=f"^{NAME}$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]


class _Part(BaseModel):
    # A misspelt field would otherwise be dropped in silence.
    model_config = ConfigDict(frozen=True, extra="forbid")


class Worded(_Part):
    en: Words
    zh: str = ""

    def read_in(self, language: str) -> str:
        return self.en if language == "en" else in_script_of(language, self.zh) or self.en


class Move(_Part):
    """One kind of reply. Its first example is the model answer."""

    does: Words
    examples: tuple[Words, ...] = Field(min_length=3, max_length=20)
    goal: Name | None = None
    reaction: str = ""
    next: Name | None = None  # With none, the scene ends on the reaction.


class Beat(_Part):
    """One turn: the counterpart's line, and what the learner might do with it."""

    says: Words
    harder: str = ""
    clarify: Words
    hint: Worded
    moves: tuple[Move, ...] = Field(min_length=1, max_length=6)


class Scene(_Part):
    key: Name
    kind: SceneKind
    title: Worded
    counterpart: Worded
    setting: Worded
    themes: tuple[str, ...] = ()
    goals: dict[Name, Worded] = Field(min_length=2, max_length=3)
    turns: dict[Name, Beat] = Field(min_length=FEWEST_TURNS, max_length=24)

    @property
    def opening(self) -> str:
        return next(iter(self.turns))

    @cached_property
    def examples(self) -> tuple[str, ...]:
        return tuple(text for beat in self.turns.values() for move in beat.moves for text in move.examples)

    def _moves(self) -> Iterator[tuple[str, Move]]:
        return ((name, move) for name, beat in self.turns.items() for move in beat.moves)

    def _check_names(self) -> None:
        for name, move in self._moves():
            if move.next and move.next not in self.turns:
                raise ValueError(f'a move in "{name}" leads to "{move.next}", which is no turn')
            if move.goal and move.goal not in self.goals:
                raise ValueError(f'a move in "{name}" meets "{move.goal}", which is no goal')
            if not (move.next or move.reaction):
                raise ValueError(f'a move in "{name}" ends the scene, so it needs a reaction')

    def _check_lengths(self) -> None:
        reached = set()
        at = {self.opening}
        for number in range(1, MOST_TURNS + 1):
            reached |= at
            for name in sorted(at):
                if number < FEWEST_TURNS and not all(move.next for move in self.turns[name].moves):
                    raise ValueError(f'it can end at "{name}", in fewer than {FEWEST_TURNS} turns')
            at = {move.next for name in at for move in self.turns[name].moves if move.next}
        if at:
            raise ValueError(f'it can reach "{min(at)}" after {MOST_TURNS} turns, or goes round in a circle')
        if unreached := self.turns.keys() - reached:
            raise ValueError(f'no move leads to "{min(unreached)}"')

    def model_path(self) -> Iterator[Move]:
        """The first move of each turn, which is the one that a hint points to."""
        name: str | None = self.opening
        while name:
            move = self.turns[name].moves[0]
            yield move
            name = move.next

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        self._check_names()
        self._check_lengths()
        if unmet := self.goals.keys() - {move.goal for move in self.model_path()}:
            raise ValueError(f'taking the first move of each turn does not meet the goal "{min(unmet)}"')
        return self


_PLAIN_REASONS = {
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
    "too_short": "it needs at least {min_length}, and has {actual_length}",
    "too_long": "it may have at most {max_length}",
    "string_too_short": "it is empty",
    "string_too_long": "it is longer than {max_length} characters",
    "string_pattern_mismatch": "a name has up to 32 lower-case letters, digits and hyphens",
    "model_type": 'it should be a table, such as {{ en = "…", zh = "…" }}',
}


class BadScene(ValueError):
    pass


def parse(key: str, text: str) -> Scene:
    try:
        return Scene.model_validate(tomllib.loads(text) | {"key": key})
    except (tomllib.TOMLDecodeError, RecursionError) as failure:
        raise BadScene(f"it is not TOML: {failure}") from None
    except ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        plain = _PLAIN_REASONS.get(first["type"], "").format(**first.get("ctx", {}))
        reason = plain or first["msg"].removeprefix("Value error, ")
        raise BadScene(f"{place}: {reason}" if place else reason) from None
