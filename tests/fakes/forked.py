"""Imported by a fork server, so that its children start with everything slow already loaded."""

import importlib
import os

from bot.cli.app import app
from bot.wording import LANGUAGES, wording
from core.marking.grader import grade

for module in ("adapters.telegram.platform", "bot.cli.main", "bot.console.server", "scheduler.cluster"):
    importlib.import_module(module)
grade(["warm up"], "warm it"), grade(["两个"], "三个"), [wording(language) for language in LANGUAGES]


def run_mynah(environment, command="run"):
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    app([command])
