"""`tests/release` shows that every released name is found. This shows that the names do their old work."""

import ast
import importlib
from pathlib import Path

import pytest

from core.old_names import read_table

ROOT = Path(__file__).parents[1]
OURS = ("adapters", "benchmarks", "bot", "core", "scheduler", "tools", "training")
TABLE = read_table()


def has_a_file(module):
    path = ROOT.joinpath(*module.split("."))
    return path.with_suffix(".py").exists() or (path / "__init__.py").exists()


def test_the_project_itself_imports_no_old_name():
    old = []
    for path in (path for top in OURS for path in (ROOT / top).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                for name in node.names:
                    modules = (node.module, f"{node.module}.{name.name}")
                    is_gone = any(module in TABLE and not has_a_file(module) for module in modules)
                    has_left = node.module in TABLE and name.name in TABLE[node.module].others
                    if is_gone or has_left:
                        old.append(f"{path}: {name.name}")
    assert old == []


def test_every_line_of_the_table_leads_somewhere():
    for module, moves in TABLE.items():
        for name in moves.others:
            assert getattr(importlib.import_module(module), name) is not None


def test_a_moved_name_is_the_same_object_and_an_unknown_one_is_an_error():
    from bot.turn import Turn

    assert Turn is importlib.import_module("bot.routing.turn").Turn
    with pytest.raises(ImportError):
        from bot.turn import Nothing  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("bot.commands.nothing")


async def test_a_command_and_a_form_declared_the_old_way_are_answered(learner, monkeypatch):
    from bot import registry
    from bot.features import CATALOGUE

    for table in ("commands", "buttons", "forms"):
        monkeypatch.setattr(CATALOGUE, table, dict(getattr(CATALOGUE, table)))

    @registry.command("echo")
    def echo(turn):
        turn.say("Ready", [turn.button("next", "echo.text", 7, "x")])

    @registry.form("echo.text", lambda turn: f"Text for {turn.number()}?")
    def take(turn, text):
        turn.say(f"{turn.part(1)}: {text}")

    await learner.say("/echo")
    assert await learner.tap("Next") == "Text for 7?"
    assert await learner.say("hello") == "x: hello"


async def test_a_quiz_is_answered_and_reported_through_the_old_functions(world, learner):
    from bot.commands import quiz as handlers
    from bot.turn import Turn

    from core.chat import Incoming, Kind
    from core.quiz import flow

    await learner.say("/quiz")
    who = await learner.learner()

    def answer(tx):
        turn = Turn(tx, who, Incoming("old", Kind.TEXT, who.home, who.home, tx.now), world.services)
        quiz = flow.current(tx, who, tx.now)
        studied = turn.card(quiz.item.card_id)
        answered = flow.answer(tx, who, quiz, studied, studied.card.text, tx.now, 3.0)
        handlers.report(turn, studied, answered)
        return answered

    answered = await world.db.run(answer)
    await world.settle()
    assert (answered.grade.verdict, answered.progress.attempts) == ("correct", 1)
    assert "✅" in learner.last.text and "2/" in learner.last.text


def test_specialists_keep_their_tools():
    from core.teaching.specialists import SPECIALISTS, choose

    support = choose("I feel stressed")
    assert support is SPECIALISTS["support"]
    assert [support.may_use(name) for name in ("log_mood", "dictionary", "set_goal")] == [True, True, False]
    assert SPECIALISTS["questions"].may_use("set_goal")
