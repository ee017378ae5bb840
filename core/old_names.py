"""Keeps the Python names of a release working after they move, by the table in `old_names.txt`."""

import importlib
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, cast

_STEP = re.compile(r"\[(?P<key>[^\]]+)\]|(?P<attribute>\w+)")


@dataclass
class Moves:
    """Where one module's names have gone."""

    most: str = ""
    others: dict[str, str] = field(default_factory=dict)


def read_table() -> dict[str, Moves]:
    table: dict[str, Moves] = {}
    moves = Moves()
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        old, _, new = line.strip().partition(" -> ")
        if line.startswith(" "):
            moves.others[old] = new
        elif old and not old.startswith("#"):
            moves = table[old] = Moves(new)
    return table


def _follow(module: str, moves: Moves, name: str) -> Any:
    target = moves.others.get(name, moves.most)
    if not target or name.startswith("__"):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, path = target.partition(":")
    found: Any = importlib.import_module(home)
    for step in _STEP.finditer(path or name):
        found = found[step["key"]] if step["key"] else getattr(found, step["attribute"])
    return found


class _StillThere(SourceFileLoader):
    """A module that some names have left."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_follow, module.__name__, _TABLE[module.__name__])


class _Gone:
    """A module that is no longer there."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_follow, module.__name__, _TABLE[module.__name__])


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _TABLE:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # A folder that holds only old bytecode has no origin.
            return ModuleSpec(name, cast(Any, _Gone()), is_package=True)
        spec.loader = _StillThere(name, spec.origin)
        return spec


_TABLE = read_table()


def install() -> None:
    sys.meta_path.insert(0, _Finder())
    for name in _TABLE.keys() & sys.modules.keys():  # The one whose import has brought this in.
        vars(sys.modules[name])["__getattr__"] = partial(_follow, name, _TABLE[name])
