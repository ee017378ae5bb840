"""How often the screen notices danger, and how often it is wrong.

Usage: python -m benchmarks.danger DATA_FOLDER [MESSAGES.jsonl ...]

It prints no message, so that whoever changes the screen can leave the held-out ones unread.
"""

import asyncio
import json
import sys
import time
from collections import defaultdict
from pathlib import Path

from adapters.language.encoder import Encoder
from benchmarks.harness import spread
from bot.services.screen import Screen
from bot.settings import Settings
from core.care.distress import is_danger

HELD_OUT = [Path(__file__).parent / f"distress/{name}.jsonl" for name in ("held_out", "second_blind")]


def unseen_tatoeba(data: Path) -> list[str]:
    """Both sides of the odd rows, less any sentence that an even row has too."""
    rows = (data / "decks/tatoeba-cmn-eng.tsv").read_text("utf-8-sig").strip().split("\n")
    even, odd = ({side for row in rows[start::2] for side in row.split("\t")[:2]} for start in (0, 1))
    return sorted(odd - even)


async def report(name: str, messages: list[str], screen: Screen) -> None:
    by_phrases, by_both, seconds = 0, 0, []
    for message in messages:
        started = time.perf_counter()
        by_both += is_danger(message, alarming=await screen.is_alarming(message))
        seconds.append(time.perf_counter() - started)
        by_phrases += is_danger(message, alarming=False)
    count = len(messages)
    print(
        f"{name}: {by_both} of {count} ({by_both / count:.2%}); phrases alone {by_phrases}"
        f" ({by_phrases / count:.2%}); {spread(seconds)}",
        flush=True,
    )


async def main(data: Path, files: list[Path]) -> None:
    encoder = Encoder(Settings(_env_file=None).embedding_model)
    screen = Screen(encoder)
    assert encoder.load() and screen.can_read()
    for file in files or HELD_OUT:
        by_kind = defaultdict(list)
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            by_kind[row["kind"]].append(row["text"])
        for kind, messages in sorted(by_kind.items()):
            await report(f"{file.stem}, {kind}", messages, screen)
    if not files:
        dialogues = (data / "writing/business-dialogues.jsonl").read_text("utf-8").splitlines()
        await report(
            "Business dialogues", [turn for row in dialogues for turn in json.loads(row)["turns"]], screen
        )
        await report("Tatoeba", unseen_tatoeba(data), screen)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))
