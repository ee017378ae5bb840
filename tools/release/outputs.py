"""What programs read from this checkout: the keys of its JSON, its metrics and its routes."""

import asyncio
import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from adapters.language.encoder import Encoder
from bot.cli.grade import grade_row
from bot.console.server import listening, web_app
from bot.evaluation import judge
from bot.running.logs import Redacting
from bot.services import Services
from tools.release.running import PerfectListener, mynah

# Its keys are the mistakes of the week before the real date.
_KEYED_BY_DATA = "stats --json: .errors"


def _paths(path: str, value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _paths(f"{path}[]", item)
    elif isinstance(value, dict) and path != _KEYED_BY_DATA:
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from _paths(f"{path}.{key}", item)


def _keys(source: str, *documents: str) -> set[str]:
    return {path for document in documents for path in _paths(f"{source}: ", json.loads(document))}


def _graded_speech(folder: Path) -> str:
    (folder / "note.ogg").write_bytes(b"a voice note")
    row = {"expected": "touch base", "audio": "note.ogg"}
    return json.dumps(asyncio.run(grade_row(row, PerfectListener(), Encoder("off"), folder)))


def _log_line() -> str:
    failure = (ValueError, ValueError(), None)
    return Redacting([], as_json=True).format(logging.LogRecord("bot", logging.ERROR, "", 0, "", (), failure))


def cli_keys(folder: Path, user: int) -> set[str]:
    """`folder / "data"` holds a recorded database, in which `user` has used everything."""

    def printed(command: str, typed: str = "") -> str:
        return mynah(folder, "--learner", f"telegram:{user}", *command.split(), typed=typed)

    def written(name: str) -> str:
        printed(f"export {name}")
        return (folder / name).read_text("utf-8-sig")

    (folder / "answers.csv").write_text("pupil,q1,q2\nAnn,1,0\nBob,0,1\nCai,1,1\n")
    (folder / "needs.csv").write_text("item,tense,article\nq1,1,0\nq2,0,1\n")
    rows = '{"prompt": "", "expected": "one", "alternatives": ["1"], "answer": "1"}\n{}\n'
    right, faulty = printed("grade -", rows).splitlines()
    with patch.object(judge, "CASES", judge.CASES[:1]):  # One shows every key.
        evaluated = printed("eval --json")
    whole = ("stats --json", "trace --json", "doctor --json", "skills export -")
    return set().union(
        *(_keys(command, printed(command)) for command in whole),
        _keys("eval --json", evaluated),
        _keys("diagnose --json", printed("diagnose answers.csv needs.csv --json")),
        _keys("grade", right),
        _keys("grade, of a bad line", faulty),
        _keys("grade, of audio", _graded_speech(folder)),
        _keys("export -", *printed("export -").splitlines()),
        _keys("export .json", written("cards.json")),
        (f"export .csv: {heading}" for heading in written("cards.csv").splitlines()[0].split(",")),
        _keys("log line", _log_line()),
    )


async def http_surface(services: Services) -> set[str]:
    async with listening(services), aiohttp.ClientSession(services.console_url) as http:
        health, metrics = [await (await http.get(path)).text() for path in ("/healthz", "/metrics")]
    ours = [family for family in text_string_to_metric_families(metrics) if family.name.startswith("mynah_")]
    return set().union(
        (
            f"{method} {re.sub('{.*?}', '{}', route.path)}"
            for route in web_app(services).routes
            for method in route.methods
        ),
        _keys("/healthz", health),
        (f"/metrics: {family.name}" for family in ours),
        (
            f"/metrics: {sample.name} {label}={value}"
            for family in ours
            for sample in family.samples
            for label, value in sample.labels.items()
        ),
    )
