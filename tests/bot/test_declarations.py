"""What a feature declares is reached, and what it offers is declared."""

import ast
import re
import sys
from collections import Counter
from pathlib import Path

import pytest

from bot.features import CATALOGUE, FEATURES
from bot.routing import forms
from bot.routing.payloads import Payload, Signal
from bot.routing.routes import Feature, Routes
from bot.wording import LANGUAGES, files_in, wording
from core.agent.specialists import GENERAL, SPECIALISTS
from core.agent.tools import Role
from core.care.deciding import LOOKS_AT
from core.db.records import Records

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "bot" / "features").rglob("*.py"))
SOURCE = "".join(path.read_text("utf-8") for path in FILES)
TABLES = ("buttons", "forms", "tasks", "timers", "readings")
DECLARED = {name for table in TABLES for name in getattr(CATALOGUE, table)}


def module_of(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return sys.modules.get(".".join(part for part in parts if part != "__init__"))


def test_every_folder_is_listed():
    folders = {path.parent.name for path in FILES if path.parent.name != "features"}
    assert sorted(folders) == sorted(FEATURES)


def test_every_modules_routes_are_in_the_catalogue():
    left_out = []
    for path in FILES:
        routes = getattr(module_of(path), "routes", None)
        if module_of(path) is None:
            left_out.append(path)
        elif isinstance(routes, Routes):
            folder = (path.parent / "__init__.py").read_text("utf-8")
            left_out += [] if f"{path.stem}.routes" in folder else [path]
    assert left_out == []


def test_every_payload_and_signal_has_a_handler():
    classes = [kind for kind in Payload.__subclasses__() if kind.__module__.startswith("bot.")]
    names = {kind.name for kind in classes} | set(re.findall(r'Signal\("([\w.-]+)"\)', SOURCE))
    assert len(names) > 100
    assert names - DECLARED == set()


def test_a_button_that_stands_for_a_command_names_one():
    named = set(re.findall(r'(?<![.\w])command\("([^"]+)"', SOURCE))
    assert named and named <= CATALOGUE.commands.keys()


def test_no_feature_reads_a_payload_by_position():
    assert re.findall(r"turn\.(?:part|number)\(|\.action\.split\(", SOURCE) == []


def test_the_router_spells_no_features_name():
    spelled = {
        node.value.partition(":")[0]
        for path in (ROOT / "bot" / "routing").glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    its_own = forms.routes.readings.keys()
    assert {name for name in (DECLARED - its_own) & spelled if "." in name} == set()


def test_no_handler_touches_a_table():
    held = [
        f"{path.name}: {name}"
        for path in FILES
        for name, value in vars(module_of(path)).items()
        if isinstance(value, Records)
    ]
    assert held == []


def test_every_write_can_be_undone_and_every_tool_is_described():
    for tool in CATALOGUE.tools.values():
        assert tool.description and tool.schema, tool.name
        assert (tool.undo is not None) == tool.writes, tool.name


def test_specialists_and_nudges_name_what_exists():
    assert SPECIALISTS.keys() == {*Role, GENERAL}
    assert all(not CATALOGUE.tools[name].writes for name in LOOKS_AT)


@pytest.mark.parametrize("language", LANGUAGES)
def test_forms_have_their_wording_and_no_two_folders_share_a_key(language):
    questions = re.findall(r'routes\.form\(\s*\w+,\s*"([\w-]+)"', SOURCE)
    labels = [form.modal for form in CATALOGUE.forms.values() if form.modal]
    assert [key for key in questions + labels if not wording(language).has(key)] == []
    keys = re.findall(r"(?m)^([\w-]+) =", "".join(path.read_text("utf-8") for path in files_in(language)))
    assert [key for key, count in Counter(keys).items() if count > 1] == []


def test_two_features_cannot_declare_one_name():
    one, other = Routes(), Routes()
    one.command("twin")(print)
    other.button(Signal("twin"))(print)
    with pytest.raises(ValueError, match="twin is declared twice"):
        Feature(one, other)


async def test_a_model_is_shown_the_tools_that_read_before_those_that_write(llm, pupil):
    await pupil.say("/ask go")
    writes = [CATALOGUE.tools[tool["function"]["name"]].writes for tool in llm.requests[-1]["tools"]]
    assert set(writes) == {False, True} and writes == sorted(writes)
