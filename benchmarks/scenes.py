"""How often a reply takes the right branch of a scene, and how often an irrelevant one meets a goal.

Usage: python -m benchmarks.scenes
"""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from adapters.scene_files import built_in
from benchmarks.harness import share, spread
from bot.services.text_models import TextModels
from bot.settings import Settings
from core.marking.readers import Likeness
from core.scenes import matching, play
from core.scenes.matching import Matcher
from core.scenes.script import Beat
from core.scenes.store import Part, Rehearsal
from core.scenes.words import is_gibberish, own_words

HELD_OUT = Path(__file__).with_name("scene_replies") / "held_out.jsonl"


@dataclass(frozen=True)
class Row:
    scene: str
    turn: str
    move: int | None  # Counted from 1. An irrelevant reply has none.
    kind: str
    reply: str

    @property
    def beat(self) -> Beat:
        return built_in()[self.scene].turns[self.turn]

    @property
    def own_words(self) -> str:
        """As a scene has it: empty for gibberish, and without what was pasted."""
        brief = play.brief_of(built_in()[self.scene], "en")
        rehearsal = Rehearsal(0, 0, 0, 0, self.scene, brief, self.turn, self.beat.says, Part.SOLO)
        own = own_words(self.reply, *play.on_screen(rehearsal, self.beat))
        return "" if is_gibberish(own) else own


def rows_in(file: Path) -> list[Row]:
    return [Row(**json.loads(line)) for line in file.read_text(encoding="utf-8").splitlines()]


def usual_likeness() -> Likeness:
    models = TextModels.of(Settings(_env_file=None))
    models.embedding.open_or_raise()
    likeness = models.likeness_at_hand()
    assert likeness
    return likeness


def move_for(row: Row, likeness: Likeness | None, matcher: Matcher | None = None) -> int | None:
    found = matching.move_made(row.own_words, row.beat, likeness, matcher) if row.own_words else None
    return None if found == matching.ASKS_AGAIN else found


def report(rows: Sequence[Row], made: Sequence[int | None]) -> None:
    fitting = [(row.move - 1, move) for row, move in zip(rows, made, strict=True) if row.move]
    irrelevant = [(row, move) for row, move in zip(rows, made, strict=True) if not row.move]
    print("  Right branch:", share([move == wanted for wanted, move in fitting]))
    print("  Wrong branch:", share([move not in (wanted, None) for wanted, move in fitting]))
    print(
        "  Irrelevant, met a goal:",
        share([m is not None and bool(r.beat.moves[m].goal) for r, m in irrelevant]),
    )
    print("  Irrelevant, took any branch:", share([move is not None for _, move in irrelevant]))


def main() -> None:
    rows = rows_in(HELD_OUT)
    for title, likeness in (("With the embedding model", usual_likeness()), ("By words alone", None)):
        made, seconds = [], []
        for row in rows:
            started = time.perf_counter()
            made.append(move_for(row, likeness))
            seconds.append(time.perf_counter() - started)
        print(f"{title}: {spread(seconds)}")
        report(rows, made)


if __name__ == "__main__":
    main()
