"""Record what this checkout stores and offers, in tests/release/<commit>/.

Usage, in a checkout of the release: python -m tools.release
"""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import bot
import tests.conftest  # noqa: F401  Takes this machine's settings out of the environment.
from bot.features import CATALOGUE
from tools.release import declared, outputs
from tools.release.python_names import PACKAGES, public_names
from tools.release.recording import ARCHIVE, BACKUP, DATABASE, MASTER_KEY, RELEASES, Recording
from tools.release.requests import Request, buttons_sent, rehearsing, working_requests
from tools.release.rows import rows_in
from tools.release.running import mynah, running
from tools.release.school import live_a_day

ROOT = RELEASES.parents[1]


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


async def _record_stored(recording: Recording, folder: Path) -> list[Request]:
    """Returns the buttons that were sent on the way."""
    async with running(folder) as world:
        scene = await live_a_day(world)
    data = folder / "data"
    if empty := [table for table, rows in rows_in(data / DATABASE).items() if not rows]:
        sys.exit(f"Nothing was stored in {', '.join(empty)}: have tools/release/school.py use them.")
    await asyncio.to_thread(mynah, folder, "--learner", f"telegram:{scene['teacher']}", "export", ARCHIVE)
    await asyncio.to_thread(mynah, folder, "backup", BACKUP)
    for file in (data / DATABASE, data / MASTER_KEY, folder / ARCHIVE, folder / BACKUP):
        if any(bytes(path) in file.read_bytes() for path in (folder, ROOT)):
            sys.exit(f"{file.name} holds a path of this machine.")
        recording.pack(file)
    recording.write_scene(scene)
    return buttons_sent(world.api, scene["pupil"])


async def _record_served(recording: Recording, folder: Path, sent: list[Request]) -> None:
    scene = recording.scene
    recording.install(folder / "data")
    async with running(folder, scene) as world:
        await world.settle()
        recording.write_list("http", await outputs.http_surface(world.services))
        with rehearsing(world) as rehearsal:
            users = [scene["teacher"], scene["pupil"], scene["quiz"]["user"]]
            recording.write_list("requests", await working_requests(rehearsal, users, sent))


def _record(recording: Recording, scratch: Path) -> None:
    sent = asyncio.run(_record_stored(recording, scratch / "school"))
    asyncio.run(_record_served(recording, scratch / "served", sent))
    recording.install(scratch / "cli" / "data")
    recording.write_list("json", outputs.cli_keys(scratch / "cli", recording.scene["teacher"]))
    recording.write_list("chat", declared.chat_names())
    recording.write_list("cli", declared.cli_usage())
    recording.write_list("settings", declared.settings())
    recording.write_list("python", set(public_names()))


def main() -> None:
    if not Path(bot.__file__).is_relative_to(ROOT) or _git("status", "--porcelain", "--", *PACKAGES):
        sys.exit("The code that would be recorded is not this checkout's last commit.")
    target = RELEASES / _git("rev-parse", "--short=7", "HEAD")
    if target.exists():
        sys.exit(f"{target.relative_to(ROOT)} is recorded already.")
    with tempfile.TemporaryDirectory() as scratch:
        (draft := Path(scratch) / "recording").mkdir()
        _record(Recording(draft), Path(scratch))
        shutil.copytree(draft, target)
    tried = {Request.parse(line).content.partition(":")[0] for line in Recording(target).listed("requests")}
    print(f"Recorded {target.relative_to(ROOT)}.")
    print(
        "Buttons held by name alone:",
        ", ".join(sorted(CATALOGUE.buttons.keys() - CATALOGUE.commands.keys() - tried)),
    )


if __name__ == "__main__":
    main()
