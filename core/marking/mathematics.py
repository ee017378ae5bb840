"""Marking a formula by its value."""

import json
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from core.language.formulas import Formula, formula_in
from core.language.normalise import compatible
from core.language.verdicts import Grade, Verdict

SECONDS = 2.0
_SECONDS_TO_START = 30.0
_WORKER = Path(__file__).parent.parent / "language" / "algebra.py"


class _Worker:
    """SymPy cannot be interrupted, so it runs in a process that is killed when it takes too long."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def _reply(self, process: "subprocess.Popen[bytes]", question: bytes, seconds: float) -> bytes:
        assert process.stdin and process.stdout
        deadline = threading.Timer(seconds, process.kill)
        deadline.start()
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(question)
            return process.stdout.readline()
        finally:
            deadline.cancel()

    def same_value(self, one: Formula, other: Formula) -> bool | None:
        with self._turn:
            if self._process is None or self._process.poll() is not None:
                command = [sys.executable, "-P", str(_WORKER)]
                pipe = subprocess.PIPE
                self._process = subprocess.Popen(
                    command, 0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
                )
                self._reply(self._process, b"", _SECONDS_TO_START)
            reply = self._reply(self._process, f"{json.dumps([one.parts, other.parts])}\n".encode(), SECONDS)
            if not reply:
                self._process.communicate()
            same: bool | None = json.loads(reply or "null")
            return same


_worker = _Worker()


def _pairs(accepted: Sequence[str], answer: str) -> list[tuple[str, Formula, Formula]]:
    """Phones capitalise, so case counts only where the card has one letter in both."""
    pairs = []
    for wording in accepted:
        has_both = any(letter.swapcase() in wording for letter in re.findall("[A-Z]", wording))
        meant = formula_in(wording if has_both else wording.lower())
        if meant and meant.has_operator and (given := formula_in(answer if has_both else answer.lower())):
            pairs.append((wording, meant, given))
    return pairs


def as_written(accepted: Sequence[str], answer: str) -> Grade | None:
    """None if this is not mathematics. Unsure where only `by_value` can tell."""
    pairs = _pairs(accepted, answer)
    for wording, meant, given in pairs:
        if meant.parts == given.parts:
            return Grade(Verdict.CORRECT, wording)
    return Grade(Verdict.UNSURE, pairs[0][0]) if pairs else None


def _is_copied(given: Formula, cue: str) -> bool:
    """What is to be factorised or solved has the value of its answer."""
    stretches = re.split(r"[A-Za-z]{5,}|[^\x00-\x7f²³√π×÷≤≥−]|[:,?]", re.sub("（(.*?)）", r"(\1)", cue))
    formulas = (
        formula_in(compatible(stretch.strip(" =")) if stretch.isascii() else stretch) for stretch in stretches
    )
    return any(
        formula and formula.parts == given.parts and not given.parts[0][1:-1].isdigit()
        for formula in formulas
    )


def by_value(accepted: Sequence[str], answer: str, cue: str = "") -> Grade:
    """Too slow for a transaction."""
    verdict = Verdict.WRONG
    for wording, meant, given in _pairs(accepted, answer):
        same = False if _is_copied(given, cue.lower()) else _worker.same_value(meant, given)
        if same:
            return Grade(Verdict.CORRECT, wording, reworded=True)
        verdict = Verdict.UNSURE if same is None else verdict
    return Grade(verdict, accepted[0])
