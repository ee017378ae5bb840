"""Imported by a fork server, so that its children start with everything slow already loaded."""

import importlib
import os
import sys

from bot.cli.app import app
from bot.wording import LANGUAGES, wording
from core.errors import SetupError
from core.marking.grader import grade

COULD_NOT_START = 78

for module in ("adapters.telegram.platform", "bot.cli.main", "bot.console.server", "scheduler.cluster"):
    importlib.import_module(module)
grade(["warm up"], "warm it"), grade(["两个"], "三个"), [wording(language) for language in LANGUAGES]


def run_mynah(environment, command="run"):
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        app([command])
    except SetupError as fault:
        print(fault, file=sys.stderr)
        sys.exit(COULD_NOT_START)
