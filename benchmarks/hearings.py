"""Every clip of the learner speech, heard once against its own text and altered ones."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from adapters.speech.audio import decode
from adapters.speech.whisper import Whisper
from benchmarks.altered_cards import alter, is_content
from core.speech.model import Hearing

_codec = TypeAdapter(Hearing)


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    accuracy: float
    total: float
    altered: dict[str, str]
    # Every other speaker, in order of id, is for tuning; the rest are only reported on.
    for_tuning: bool


def clips_in(data: Path) -> list[Clip]:
    folder = data / "learner-speech"
    rows = [
        json.loads(line)
        for name in ("index.jsonl", "more.jsonl")
        for line in (folder / name).read_text().splitlines()
    ]
    tuning = sorted({row["speaker"] for row in rows})[::2]
    vocabulary = sorted({word.lower() for row in rows for word in row["text"].split() if is_content(word)})
    clips = []
    for row in rows:
        # The corpus shouts some words, and a card would not.
        text = " ".join(word if word == "I" or "I'" in word else word.lower() for word in row["text"].split())
        altered = alter(text, vocabulary, random.Random(row["clip"]))
        clips.append(
            Clip(folder / row["clip"], text, row["accuracy"], row["total"], altered, row["speaker"] in tuning)
        )
    return clips


def hearing_of(clip: Clip, whisper: Whisper, cache: Path) -> Hearing:
    kept = cache / f"{clip.path.stem}.json"
    if not kept.exists():
        heard = whisper.hear(
            decode(clip.path.read_bytes()), "en", [clip.text, *clip.altered.values()], thorough=True
        )
        kept.write_bytes(_codec.dump_json(heard))
    return _codec.validate_json(kept.read_bytes())
