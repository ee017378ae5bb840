"""`mynah grade`: the quiz's grader, over JSON Lines."""

import json
import re
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from adapters.decks.cells import check_size, decode
from adapters.language.encoder import Encoder
from adapters.language.tagger import GrammarModel
from adapters.speech.listeners import LocalListener
from bot.services.text_models import TextModels
from bot.wording import wording
from core.errors import Refusal
from core.language.normalise import UNSPACED, language_of
from core.marking import explaining
from core.marking.mark import Mark, mark
from core.marking.prompts import Ask, Prompt
from core.ports import Listener
from core.speech.pronunciation import assess
from core.threads import in_thread


def _text(row: dict[str, Any], name: str) -> str:
    value = row.get(name)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f'"{name}" is missing, or is not text')
    return str(value)


def _audio(name: str, folder: Path) -> bytes:
    """A relative path is tried from the working folder, then from the file that names it."""
    path = Path(name).expanduser()
    path = path if path.exists() else folder / path
    check_size(path.stat().st_size)
    return path.read_bytes()


def _prompt(row: Any) -> Prompt:
    if not isinstance(row, dict):
        raise ValueError("expected a JSON object")
    expected = _text(row, "expected")
    others = row.get("alternatives") or []
    if not expected.strip():
        raise ValueError('"expected" is empty')
    if not isinstance(others, list) or not all(isinstance(other, str) for other in others):
        raise ValueError('"alternatives" must be a list of text')
    language = language_of(expected)
    # A Chinese answer is the meaning of an English card.
    ask = Ask.MEANING if language in UNSPACED else Ask.RECALL
    return Prompt(ask, str(row.get("prompt") or ""), (expected, *others), language)


def _result(given: Mark) -> dict[str, Any]:
    corrected = explaining.corrected(given.sentence, given.grade)
    return {"verdict": given.verdict, "errors": given.grade.errors, "corrected": corrected}


async def grade_row(
    row: Any, listener: Listener | None, model: TextModels | Encoder, folder: Path
) -> dict[str, Any]:
    """An `Encoder` is the model that judges entailment, by itself."""
    prompt = _prompt(row)
    models = (
        model if isinstance(model, TextModels) else TextModels(model, Encoder("off"), GrammarModel("off"))
    )
    if row.get("audio") is None:
        return _result(mark(prompt, _text(row, "answer"), load_readers=models.fetched))
    if listener is None:
        raise Refusal("voice-off")
    audio = _audio(_text(row, "audio"), folder)
    if isinstance(listener, LocalListener):
        await in_thread(listener.load)  # Unlike a chat, a batch waits out a slow download.
        if prompt.language == "en":
            await in_thread(listener.sounds.load)
    heard = await listener.hear(audio, prompt.language, prompt.accepted)
    given = mark(prompt, heard, load_readers=models.fetched)
    score = assess(heard, given.grade.expected, prompt.language).score if heard.transcript else None
    card = prompt.accepted[0]
    words = [
        {"word": word.text, "score": word.score if heard.transcript else 0}
        for word in assess(heard, card, prompt.language).words
    ]
    return _result(given) | {"transcript": heard.transcript, "pronunciation": score, "words": words}


async def grade_lines(
    content: bytes, listener: Listener | None, model: TextModels | Encoder, folder: Path
) -> AsyncIterator[dict[str, Any]]:
    """One result for each line that is not empty. A bad line gives an `error`, and the rest go on."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", decode(content)), 1):
        if not line.strip():
            continue
        try:
            yield await grade_row(json.loads(line), listener, model, folder)
            continue
        except json.JSONDecodeError as failure:
            reason = f"not JSON ({failure.msg})"
        except Refusal as refusal:
            reason = wording("en").refusal(refusal)
        except (ValueError, OSError, RecursionError) as failure:
            reason = str(failure)
        yield {"verdict": None, "errors": [], "corrected": None, "error": f"line {number}: {reason}"}
