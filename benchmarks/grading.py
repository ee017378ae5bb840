"""`mynah grade` on answers in a learner's own words, with and without its models.

Usage: python -m benchmarks.grading DATA_FOLDER [tuning]

Each set has a half that thresholds and rules were worked out on, and one that is only for measuring.
"""

import asyncio
import json
import random
import sys
import time
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import quantiles

from bot.cli.grade import grade_row
from bot.services.text_models import TextModels
from bot.settings import Settings
from core.language.normalise import simplified

OWN_WORDS = Path(__file__).parent / "own_words"
# These load the word lists.
SETTINGS = {
    "Default settings": {},
    "On a small host": {"small_host": True},
    "Without models": {"grading_model": "off"},
}
WARMING_UP = {"我们今天开会": "咱们今天碰头", "We meet at the office": "We gathr at work"}


def read(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def chinese_near_misses(data: Path) -> list[dict]:
    """Tatoeba sentences of one length that differ in one or two neighbouring characters, and in their
    English."""
    english = defaultdict(set)
    for line in (data / "decks/tatoeba-cmn-eng.tsv").read_text("utf-8-sig").strip().split("\n"):
        english[simplified(line.split("\t")[1])].add(line.split("\t")[0])
    alike, pairs = defaultdict(list), set()
    for text in english:
        for place in range(len(text) - 2) if len(text) > 5 else ():
            alike[text[:place], text[place + 2 :]].append(text)
    for texts in alike.values():
        pairs |= {(a, b) for a, b in pairwise(texts) if not english[a] & english[b]}
    drawn = random.Random(8).sample(sorted(pairs), 400)
    return [{"kind": "near-miss-zh", "prompt": min(english[a]), "expected": a, "answer": b} for a, b in drawn]


def sets_of(data: Path, *, tuning: bool) -> dict[str, list[dict]]:
    half = 0 if tuning else 1
    reworded = read(data / "writing/reworded.jsonl")
    cards = list(dict.fromkeys(row["expected"] for row in reworded))[half::2]
    return {
        "Own words": read(OWN_WORDS / ("tuning.jsonl" if tuning else "held_out.jsonl")),
        "Reworded": [row for row in reworded if row["expected"] in cards],
        "Answers": [*read(data / "answers/answers.jsonl"), *chinese_near_misses(data)][half::2],
    }


def shares(verdicts: Counter) -> str:
    parts = (
        f"{100 * verdicts[v] / verdicts.total():.1f}% {v}" for v in ("correct", "partial", "wrong", "unsure")
    )
    return f"{verdicts.total()} rows: {', '.join(parts)}"


async def measure(name: str, rows: list[dict], models: TextModels) -> None:
    verdicts = defaultdict(Counter)
    seconds = []
    for row in rows:
        started = time.perf_counter()
        verdict = (await grade_row(row, None, models, Path()))["verdict"]
        seconds.append(time.perf_counter() - started)
        verdicts[row["kind"]][verdict] += 1
    slow = quantiles(seconds, n=20)[-1] * 1000
    print(f"  {name}, {shares(sum(verdicts.values(), Counter()))}; p95 {slow:.0f} ms")
    for kind, counted in sorted(verdicts.items()):
        print(f"    {kind}, {shares(counted)}")


async def main(data: Path, *, tuning: bool) -> None:
    for title, changes in SETTINGS.items():
        models = TextModels.of(Settings(_env_file=None, **changes))
        assert all(model.load() for model in models.switched_on)
        for expected, answer in WARMING_UP.items():
            await grade_row({"expected": expected, "answer": answer}, None, models, Path())
        print(title)
        for name, rows in sets_of(data, tuning=tuning).items():
            await measure(name, rows, models)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), tuning=sys.argv[2:] == ["tuning"]))
