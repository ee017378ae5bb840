"""/check: what it changes in learners' and in business English, and its notes on tone.

Usage: python -m benchmarks.drafts DATA_FOLDER

It measures on the odd rows of the public sets, and on model-written sentences that nothing was fitted to.
"""

import sys
import time
from pathlib import Path

from benchmarks.correcting import NOT_GRAMMAR
from benchmarks.grading import read
from benchmarks.harness import share
from bot.services.text_models import TextModels
from bot.settings import Settings
from core.language.sentences import words_in
from core.work import drafts, tone


def main(data: Path) -> None:
    models = TextModels.of(Settings(_env_file=None))
    assert models.embedding.load() and models.grammar.load()
    learners = [
        row for row in read(data / "writing/learner-sentences.jsonl")[1::2] if row["type"] not in NOT_GRAMMAR
    ]
    mended = [(models.review(row["text"]), row["corrected"]) for row in learners]
    print(f"Learners' sentences: {share([bool(review.slips) for review, _ in mended])} changed")
    exact = [words_in(review.corrected) == words_in(right) for review, right in mended]
    print(f"  as the corpus corrects them: {share(exact)}")
    talks = read(data / "writing/business-dialogues.jsonl")[1::2]
    turns = [turn for talk in talks for turn in talk["turns"] if 5 <= len(turn.split()) <= 20]
    reviews = [models.review(turn) for turn in turns]
    print(f"Business turns: {share([bool(review.slips) for review in reviews])} changed")
    print(f"  with a note on tone: {share([bool(review.remarks) for review in reviews])}")
    sentences = read(Path(__file__).with_name("tone") / "held_out.jsonl")
    for title, embed in {"Tone": models.embed_at_hand(), "Tone without the embedding model": None}.items():
        print(title)
        for kind in (tone.BLUNT, tone.CASUAL, tone.FINE):
            remarks = [tone.remark_on(row["text"], embed) for row in sentences if row["tone"] == kind]
            print(f"  {kind}: {share([bool(remark) for remark in remarks])} get a note")
    long = " ".join(" ".join(row["text"] for row in learners).split()[: drafts.MOST_WORDS])
    started = time.perf_counter()
    models.review(long)
    print(f"{drafts.MOST_WORDS} words take {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
