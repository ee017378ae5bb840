"""The entry point."""

import atexit
import gc
import io
import sys

from sqlalchemy.exc import OperationalError

from bot.cli import classes, files, keys, operate, skills, study, tutor  # noqa: F401  Each declares its subcommands.
from bot.cli.app import app
from bot.running.terminal import system_language
from bot.wording import wording
from core.db.engine import is_disk_full
from core.errors import Refusal, SetupError


def main() -> None:
    atexit.register(gc.freeze)  # Or Python would walk every object on its way out, for a sixth of a command.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace")
    try:
        app()
    except SetupError as fault:
        sys.exit(str(fault))
    except Refusal as refusal:
        sys.exit(wording(system_language()).refusal(refusal))
    except OperationalError as failure:
        if not is_disk_full(failure):
            raise
        sys.exit("The database's disk is full: make room, and run this again.")
    except OSError as failure:
        sys.exit(f"{failure.filename or 'mynah'}: {failure.strerror}")
