"""`mynah grade` on public answers, beside exact matching and character similarity.

Usage: python -m benchmarks.grading DATA_FOLDER

Rules and thresholds were worked out on the even rows. The odd rows were never read.
"""

import asyncio
import json
import random
import sys
import time
from collections import defaultdict
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean, quantiles

from rapidfuzz import fuzz

from adapters.language.encoder import Encoder
from bot.cli.grade import grade_row
from bot.settings import Settings
from core.language.normalise import simplified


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


async def main(data: Path) -> None:
    rows = [json.loads(line) for line in (data / "answers/answers.jsonl").read_text().splitlines()]
    rows += chinese_near_misses(data)
    model, none = Encoder(Settings(_env_file=None).grading_model), Encoder("off")
    assert model.load()

    async def exact(row):
        return "correct" if row["answer"] == row["expected"] else "wrong"

    async def similar(row):
        return "correct" if fuzz.ratio(row["answer"].lower(), row["expected"].lower()) >= 85 else "wrong"

    async def mynah(row, encoder=model):
        return (await grade_row(row, None, encoder, data))["verdict"]

    (
        await mynah({"expected": "你好", "answer": "您好"}),
        await mynah({"expected": "Hi there", "answer": "Hello there"}),
    )
    for name, grader in {
        "Mynah": mynah,
        "Without its model": partial(mynah, encoder=none),
        "Exact": exact,
        "Similarity 0.85": similar,
    }.items():
        verdicts, seconds = defaultdict(list), []
        for number, row in enumerate(rows):
            started = time.perf_counter()
            verdicts[row["kind"]].append((number % 2, await grader(row)))
            seconds.append(time.perf_counter() - started)
        print(f"{name}: p95 {quantiles(seconds, n=20)[-1] * 1000:.0f} ms")
        for kind, given in verdicts.items():
            shares = [
                f"{100 * mean(v == 'correct' for v in part):.1f}% correct, "
                f"{100 * mean(v in ('partial', 'wrong') for v in part):.1f}% partial or wrong"
                for part in ([v for _, v in given], [v for odd, v in given if odd])
            ]
            print(f"  {kind}: {shares[0]} (odd rows: {shares[1]})")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
