"""Logging that never prints a secret."""

import json
import logging
import sys
import traceback
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote


class Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str], *, as_json: bool = False) -> None:
        super().__init__()
        self._secrets = [form for secret in secrets for form in (secret, quote(secret))]
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = {
            "time": at,
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info and (failure := record.exc_info[1]):
            # Where it happened, but not what it says: an exception often quotes its input.
            frames = (
                f"{Path(frame.filename).name}:{frame.lineno}"
                for frame in traceback.extract_tb(record.exc_info[2])
            )
            code = getattr(getattr(failure, "orig", None), "sqlite_errorname", "")
            fields |= {"error": f"{type(failure).__name__} {code}".strip(), "trace": " > ".join(frames)}
        line = json.dumps(fields, ensure_ascii=False) if self._as_json else " ".join(fields.values())
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


def configure_logging(level: str, secrets: Sequence[str], form: str | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets, as_json=form == "json" if form else not sys.stderr.isatty()))
    # Libraries log URLs and message text below this level.
    logging.basicConfig(
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level.upper()]), handlers=[handler]
    )
    for library in ("apscheduler", "procrastinate", "psycopg"):
        logging.getLogger(library).setLevel(logging.ERROR)
    for package in ("adapters", "bot", "core", "scheduler"):
        logging.getLogger(package).setLevel(level.upper())
