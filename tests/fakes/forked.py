"""Imported by a fork server, so that its children start with everything slow already loaded."""

import os

import scheduler.cluster  # noqa: F401
from bot.cli.app import app
from bot.wording import LANGUAGES, wording
from core.grading.grader import grade

grade(["warm up"], "warm it"), grade(["两个"], "三个"), [wording(language) for language in LANGUAGES]


def run_mynah(environment, command="run"):
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    app([command])
