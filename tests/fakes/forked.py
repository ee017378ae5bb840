"""Imported by a fork server, so that its children start with everything slow already loaded."""

import os

import apscheduler.schedulers.asyncio  # noqa: F401
import httpcore  # noqa: F401
import sqlalchemy.dialects.sqlite  # noqa: F401

import adapters.telegram.platform  # noqa: F401
from bot.cli.main import app
from bot.wording import LANGUAGES, wording
from core.grading.grader import grade

grade(["warm up"], "warm it"), grade(["两个"], "三个"), [wording(language) for language in LANGUAGES]


def run_mynah(environment):
    os.environ.update(environment)
    app(["run"])
