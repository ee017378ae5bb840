"""Public Python names, as `module:Class.method(parameters)`, and whether they still work here."""

import ast
import importlib
import inspect
import logging
from collections.abc import Iterator
from typing import Any, ParamSpec, TypeVar

from tools.release.signatures import breach_of, written

PACKAGES = ("adapters", "bot", "core", "scheduler")
# What a release offers to other Python code. The first release offered every module.
OFFERED = ("bot.settings", "core.chat", "core.errors", "core.ports")
_PLUMBING = (logging.Logger, TypeVar, ParamSpec)
_FIELD = object()


def _definitions(body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    """Read from the source, which leaves out what is imported, inherited or generated."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name in ast.walk(target):
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                        yield name.id, node


def _member(owner: Any, name: str) -> Any:
    """A field with no default is only an annotation on its class."""
    bases = owner.__mro__ if inspect.isclass(owner) else ()
    if not hasattr(owner, name) and any(name in inspect.get_annotations(base) for base in bases):
        return _FIELD
    return getattr(owner, name)


def _has_own_constructor(kind: type) -> bool:
    ours = (base for base in kind.__mro__ if base.__module__.startswith(PACKAGES))
    return not getattr(kind, "_is_protocol", False) and any(
        "__init__" in vars(base) or "_fields" in vars(base) for base in ours
    )


def _names_in(owner: Any, prefix: str, body: list[ast.stmt]) -> Iterator[str]:
    for name, node in _definitions(body):
        if name.startswith("_") or isinstance(value := _member(owner, name), _PLUMBING):
            continue
        if isinstance(node, ast.ClassDef):
            yield prefix + name + (written(value) if _has_own_constructor(value) else "")
            yield from _names_in(value, f"{prefix}{name}.", node.body)
        else:
            is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and callable(value)
            yield prefix + name + (written(value) if is_function else "")


def public_names() -> Iterator[str]:
    for name in OFFERED:
        yield name
        module = importlib.import_module(name)
        yield from _names_in(module, f"{name}:", ast.parse(inspect.getsource(module)).body)


def fault_in(line: str) -> str | None:
    """Found by importing, so a name that has moved passes as long as its old path leads to it."""
    path, bracket, parameters = line.partition("(")
    module, _, names = path.partition(":")
    try:
        found = importlib.import_module(module)
        for name in filter(None, names.split(".")):
            found = _member(found, name)
    except (ImportError, AttributeError) as failure:
        return str(failure)
    if not bracket:
        return None
    return breach_of(bracket + parameters, found) if callable(found) else "it cannot be called"
