"""The feature that docs/architecture.md adds, built from that page in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COPIED = ("adapters", "bot", "core", "scheduler", "tests", "tools")

USING_IT = """
import re

from core.wins.store import wins
from tests.fakes.model_server import calls


async def test_it(world, llm, pupil):
    assert "/wins" in await pupil.say("/help")
    await pupil.say("/wins")
    for said in ("Let's park that.", "I'll follow up."):
        assert "What did you say?" in await pupil.tap("Add one")
        await pupil.say(said)
    await pupil.tap("follow up")
    llm.will(calls(("recent_wins", {})))
    await pupil.say("Cheer me on")
    assert llm.results == ['["Let\\'s park that."]']

    await pupil.say("/export json")
    archive = pupil.last.file
    other = world.on_telegram(2)
    await other.onboard()
    for _ in range(2):
        await other.send_file("mine.json", archive)
    owners = [(await person.learner()).id for person in (pupil, other)]
    assert [(win.learner_id, win.text) for win in await world.db.read(wins.where)] == [
        (owner, "Let's park that.") for owner in owners
    ]

    code = re.search(r"/link (\\S+)", await pupil.say("/link"))[1]
    await other.say(f"/link {code}")
    assert [win.learner_id for win in await world.db.read(wins.where)] == [owners[0]] * 2
    await pupil.say("/forgetme")
    await pupil.tap("Delete everything")
    assert await world.db.read(wins.count) == 0
"""


def python(folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_two_folders_a_migration_and_a_line_make_a_feature(tmp_path):
    for name in COPIED:
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    files = dict(re.findall(r"(?s)```\w+\n# (\S+)\n(.*?)```", page))
    assert {Path(name).parent.as_posix() for name in files} == {"core/wins", "bot/features/wins"}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    listing = tmp_path / "bot" / "features" / "__init__.py"
    listing.write_text(listing.read_text().replace("FEATURES = (\n", 'FEATURES = (\n    "wins",\n'))
    python(tmp_path, "tools.new_migration", "keep wins")

    (tmp_path / "tests" / "test_wins.py").write_text(USING_IT)
    guards = ("tests/bot/test_declarations.py", "tests/bot/test_built_keys.py", "tests/core/test_tables.py")
    python(tmp_path, "pytest", "-q", "tests/test_wins.py", *guards)
