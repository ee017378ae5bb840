"""Logging that never prints a secret."""

import logging
from collections.abc import Sequence
from urllib.parse import quote


class Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [form for secret in secrets for form in (secret, quote(secret))]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


def configure_logging(level: str, secrets: Sequence[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    # Libraries log URLs and message text below this level.
    logging.basicConfig(
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level.upper()]), handlers=[handler]
    )
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    for package in ("adapters", "bot", "core", "scheduler"):
        logging.getLogger(package).setLevel(level.upper())
