"""Install Mynah into a new environment, and run the daily loop and the console from outside the checkout.

Usage: python -m tools.check_install wheel|git
"""

import os
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1].resolve()


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs, pip = (
            folder / "venv/bin",
            [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check"],
        )
        venv.create(folder / "venv")
        if source == "wheel":
            subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
        package = next(folder.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
        subprocess.run(
            [
                *pip,
                "--python",
                programs / "python",
                "install",
                "--no-compile",
                "-c",
                ROOT / "constraints.txt",
                package,
            ],
            check=True,
        )
        environment = {
            k: v
            for k, v in os.environ.items()
            if not k.startswith(("MYNAH_", "PYTHON", "TELEGRAM_", "DISCORD_"))
        }
        environment |= {
            "MYNAH_DATA_DIR": str(folder / "data"),
            "MYNAH_HTTP_PORT": "0",
            "MYNAH_LOCAL_ONLY": "1",
            "LC_ALL": "C",
        }
        there = {"cwd": folder, "env": environment, "text": True}
        for arguments, typed, expected in (
            ("learn", "", "We're on track"),
            ("test --limit 1", "We're on track to finish by Friday.\n", "1 right"),
            ("review", "", "Nothing is due"),
            ("export cards.apkg", "", "200 cards"),
            ("import cards.apkg", "", "200 rows"),
            ("chat", "/placement\n/report\n", "week.png"),
        ):
            said = subprocess.check_output([programs / "mynah", *arguments.split()], input=typed, **there)
            assert expected in said, said
        with subprocess.Popen([programs / "mynah", "demo"], stdout=subprocess.PIPE, **there) as demo:
            try:
                link = next(line.strip() for line in demo.stdout if line.startswith("http"))
                browser = urllib.request.build_opener(
                    urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({})
                )
                browser.open(link)
                for page, expected in (("classes/1", "Pupil 18"), ("console.css", ".heat")):
                    assert expected in browser.open(link.partition("enter")[0] + page).read().decode()
            finally:
                demo.terminate()
    print(f"Installed from {source}: the daily loop and the console work.")


if __name__ == "__main__":
    main(sys.argv[1])
