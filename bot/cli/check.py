"""`mynah check`: find and correct the errors in English sentences, one to a line."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from adapters.decks.cells import decode
from core.correcting.checker import LONGEST_TEXT, check
from core.correcting.tags import Tagger
from core.language.normalise import language_of


def check_lines(content: bytes, tagger: Tagger | None) -> Iterator[dict[str, Any]]:
    """One result for each line that is not empty. A bad line gives an `error`, and the rest go on."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", decode(content)), 1):
        if not (text := line.strip()):
            continue
        unchecked: dict[str, Any] = {"text": text, "corrected": text, "errors": [], "findings": []}
        if len(text) > LONGEST_TEXT:
            yield unchecked | {"error": f"line {number}: longer than {LONGEST_TEXT} characters"}
        elif language_of(text) != "en":
            yield unchecked | {"error": f"line {number}: only English can be checked"}
        else:
            checked = check(text, tagger)
            findings = [asdict(finding) for finding in checked.findings]
            yield {
                "text": text,
                "corrected": checked.corrected,
                "errors": checked.errors,
                "findings": findings,
            }
