"""A package that only arrives through another can leave with that one's next release."""

import ast
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SOURCE = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
DEVELOPMENT = ["benchmarks", "tests", "tools"]
NEEDS_NO_PACKAGE = {*SOURCE, *DEVELOPMENT, "training", *sys.stdlib_module_names, "_typeshed", "compression"}


@cache
def providers():
    """The training extra is seldom installed, so its one module of another name is given here."""
    return {"sklearn": ["scikit-learn"], **packages_distributions()}


def declared(extras):
    requirements = list(PYPROJECT["project"]["dependencies"])
    optional = PYPROJECT["project"]["optional-dependencies"] | {
        "build": PYPROJECT["build-system"]["requires"]
    }
    for extra in extras:
        requirements += optional[extra]
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def undeclared(folder, extras):
    """Each module that no declared package provides, with a file that imports it."""
    packages = declared(extras)
    return {
        module: file.name
        for file in folder.rglob("*.py")
        for module in set(imported_by(file)) - NEEDS_NO_PACKAGE
        if packages.isdisjoint(map(canonicalize_name, providers().get(module, [module])))
    }


@pytest.mark.parametrize(
    ("folder", "extras"),
    [
        *((folder, ["ocr", "piper"]) for folder in SOURCE),
        *((folder, ["dev", "build"] if folder == "tools" else ["dev"]) for folder in DEVELOPMENT),
        ("training", ["training"]),
    ],
)
def test_every_imported_package_is_declared(folder, extras):
    assert (ROOT / folder).is_dir()
    assert undeclared(ROOT / folder, extras) == {}


def test_a_package_that_only_arrives_through_another_is_noticed(tmp_path):
    (tmp_path / "late.py").write_text("import json, PIL.Image\ndef parse():\n    from mdurl import parse\n")
    assert undeclared(tmp_path, []) == {"mdurl": "late.py"}


def test_every_declared_package_is_pinned():
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    assert declared(["dev"]) <= {canonicalize_name(Requirement(pin).name) for pin in pins}
