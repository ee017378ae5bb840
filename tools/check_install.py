"""Install Mynah into a new environment, and use it from outside the checkout: in the terminal, in the
console, and for a day on the Telegram stand-in, by text and by voice.

Usage: python -m tools.check_install wheel|git [PYTHON ...]
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from benchmarks.harness import Chats, environment_for
from tests.fakes.bot_api import BotApi
from tests.fakes.speech import spoken

ROOT = Path(__file__).parents[1].resolve()
UV = [sys.executable, "-m", "uv", "-q"]
FIRST_CARD = "We're on track to finish by Friday."


def install(source: str, python: str, folder: Path) -> Path:
    if source == "wheel":
        subprocess.run([*UV, "build", "--wheel", "--python", python, "-o", folder, ROOT], check=True)
    package = next(folder.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run([*UV, "venv", "--no-project", "--python", python, folder / "venv"], check=True)
    into = ["--python", folder / "venv/bin/python", "-c", ROOT / "constraints.txt"]
    subprocess.run([*UV, "pip", "install", *into, package], check=True)
    return folder / "venv/bin/mynah"


def environment_in(folder: Path) -> dict[str, str]:
    ours = ("MYNAH_", "PYTHON", "TELEGRAM_", "DISCORD_")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
        "MYNAH_DATA_DIR": str(folder / "data"),
        "MYNAH_HTTP_PORT": "0",
        "MYNAH_LOCAL_ONLY": "1",
        "MYNAH_STT_MODEL": "openai/whisper-base",
        "LC_ALL": "C",
    }


def use_the_terminal(mynah: Path, folder: Path) -> None:
    for arguments, typed, expected in (
        ("learn", "", "We're on track"),
        ("test --limit 1", f"{FIRST_CARD}\n", "1 right"),
        ("review", "", "Nothing is due"),
        ("export cards.apkg", "", "600 cards"),
        ("import cards.apkg", "", "600 rows"),
        ("chat", "/rehearse Stand-up: running late\nNo, we are two days late.\n/stop\n", "Goals 1/3"),
        ("chat", "/placement\n/report\n", "week.png"),
    ):
        said = subprocess.check_output(
            [mynah, *arguments.split()], input=typed, cwd=folder, env=environment_in(folder), text=True
        )
        assert expected in said, said


def use_the_console(mynah: Path, folder: Path) -> None:
    browser = urllib.request.build_opener(
        urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({})
    )
    with subprocess.Popen(
        [mynah, "demo"], stdout=subprocess.PIPE, cwd=folder, env=environment_in(folder), text=True
    ) as demo:
        try:
            link = next(line.strip() for line in demo.stdout if line.startswith("http"))
            browser.open(link)
            for page, expected in (("classes/1", "Pupil 18"), ("console.css", ".heat")):
                assert expected in browser.open(link.partition("enter")[0] + page).read().decode()
        finally:
            demo.terminate()


async def use_telegram(mynah: Path, folder: Path) -> None:
    note = spoken(FIRST_CARD)
    async with BotApi() as api:
        chats = Chats(api)
        environment = environment_in(folder) | environment_for(api, folder / "telegram")
        bot = await asyncio.create_subprocess_exec(
            mynah, "run", cwd=folder, env=environment, stdout=subprocess.DEVNULL
        )
        try:
            await chats.say(1, "/settings zone Shanghai", "Shanghai")
            await chats.say(1, "/learn", FIRST_CARD)
            await chats.say(1, "/quiz", "1/5")
            api.write(1, voice=api.upload(note) | {"duration": 3})
            if "Getting my ears ready" in (told := await chats.reply(1)):
                told = await chats.reply(1)
            assert "I heard" in told and "Right!" in told and "2/5" in told, told
            assert "❌" in await chats.say(1, "I don't know")
        finally:
            bot.terminate()
            await bot.wait()


def main(source: str, *pythons: str) -> None:
    for python in pythons or [sys.executable]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            mynah = install(source, python, folder)
            use_the_terminal(mynah, folder)
            use_the_console(mynah, folder)
            asyncio.run(use_telegram(mynah, folder))
        version = subprocess.check_output([python, "--version"], text=True).strip()
        print(
            f"Installed from {source} on {version}: the console and the daily loop work, by text and voice."
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
