"""Runs `mynah` in a process of its own, forked from one that has done the imports."""

import asyncio
import multiprocessing
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

context = multiprocessing.get_context("forkserver")
PRELOADED = ["tests.fakes.forked"]
context.set_forkserver_preload(PRELOADED)
_STREAMS = ("stdin", "stdout", "stderr")


def _be_mynah(arguments, folder, environment, streams):
    from bot.cli.main import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["mynah", *arguments]
    for number, name in enumerate(_STREAMS):
        os.dup2(os.open(streams / name, os.O_RDWR | os.O_CREAT), number)
        # As under LC_ALL=C on a host that does not coerce it to UTF-8.
        setattr(sys, name, os.fdopen(number, "w" if number else "r", encoding="ascii", closefd=False))
    main()


async def run(arguments, typed, folder, environment):
    """The exit status, and what was written to each of the two streams."""
    with TemporaryDirectory() as scratch:
        streams = Path(scratch)
        (streams / "stdin").write_text(typed, "utf-8")
        process = context.Process(target=_be_mynah, args=(arguments, folder, environment, streams))
        await asyncio.to_thread(process.start)
        try:
            await asyncio.to_thread(process.join)
        finally:
            process.kill()
        return process.exitcode, *((streams / name).read_bytes().decode() for name in _STREAMS[1:])
