"""`mynah check` on learners' sentences, and on business English that it should leave alone.

Usage: python -m benchmarks.correcting DATA_FOLDER [tuning]

The threshold was chosen on the even sentences and dialogues. The odd ones are only for measuring.
"""

import sys
import time
from pathlib import Path
from statistics import mean, quantiles

from adapters.language.tagger import GrammarModel
from benchmarks.grading import OWN_WORDS, read
from bot.settings import Settings
from core.correcting.checker import check

NOT_GRAMMAR = ("Collocation", "Others", "Possessive")


def main(data: Path, *, tuning: bool) -> None:
    half = 0 if tuning else 1
    learners = read(data / "writing/learner-sentences.jsonl")[half::2]
    turns = (
        turn for talk in read(data / "writing/business-dialogues.jsonl")[half::2] for turn in talk["turns"]
    )
    own = read(OWN_WORDS / ("tuning.jsonl" if tuning else "held_out.jsonl"))
    sets = {
        "Learners' sentences": [
            (r["text"], r["corrected"]) for r in learners if r["type"] not in NOT_GRAMMAR
        ],
        "Business turns": [(turn, turn) for turn in turns if 5 <= len(turn.split()) <= 20],
        "Own words, faulty": [(r["answer"], r["corrected"]) for r in own if r["kind"] == "faulty-en"],
        "Own words, good": [(r["answer"], r["answer"]) for r in own if r["kind"] == "good-en"],
    }
    model = GrammarModel(Settings(_env_file=None).grammar_base)
    assert model.load()
    check("He have recieved a informations.", model.tag)  # Loads word lists.
    for title, tagger in {"Default settings": model.tag, "Without the model": None}.items():
        print(title)
        for name, pairs in sets.items():
            results = []
            seconds = []
            for text, _ in pairs:
                started = time.perf_counter()
                results.append(check(text, tagger))
                seconds.append(time.perf_counter() - started)
            flagged = mean(bool(result.findings) for result in results)
            exact = mean(result.corrected == right for result, (_, right) in zip(results, pairs, strict=True))
            slow = quantiles(seconds, n=20)[-1] * 1000
            print(f"  {name}, {len(pairs)} rows: {flagged:.1%} flagged, {exact:.1%} exact; p95 {slow:.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), tuning=sys.argv[2:] == ["tuning"])
