"""How well fitted parameters predict a real log, and a simulated year at the default day's size.

Usage: python -m benchmarks.intervals DATA_FOLDER
"""

import asyncio
import bisect
import csv
import math
import random
import sys
import tempfile
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean

import sqlalchemy as sa

from bot.running.wiring import open_services
from bot.settings import Settings
from core.cards.store import cards, own_deck
from core.collection.editing import new_card
from core.db.engine import Tx
from core.language.verdicts import Grade, Verdict
from core.learners import preferences, store
from core.learners.model import Intervals, Learner
from core.lesson import morning, selection
from core.marking.prompts import Ask
from core.review import fitting, log, rules
from core.review.log import record
from core.review.model import Review
from core.review.store import progress, reviews
from tests.fakes.people import FakeClock


def prediction(data: Path) -> None:
    with (data / "reviews/anki-review-log.csv").open() as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["review_time"])
    log = []
    for row in rows:
        at, rated = datetime.fromisoformat(row["review_time"]), int(row["review_rating"])
        verdict, seconds = (
            Verdict.WRONG if rated == 1 else Verdict.CORRECT,
            float(row["review_duration"] or 0) / 1000,
        )
        log.append(
            Review(
                str(len(log)),
                1,
                int(row["card_id"]),
                at.timestamp(),
                at.date(),
                "UTC",
                "",
                "",
                "",
                verdict,
                thinking=seconds,
                rating=rated,
            )
        )
    plain = replace(rules.memory_model(rules.DEFAULT_FSRS), timed=False, is_fitted=True)
    listed = fitting.histories(log, plain)
    cut = int(0.7 * len(listed))
    seen = log[
        : bisect.bisect_left(range(len(log)), cut, key=lambda n: len(fitting.histories(log[:n], plain)))
    ]
    recalled = mean(h[-1][0] > 1 for h in listed[:cut])
    print(
        f"A constant: {mean(-math.log(recalled if h[-1][0] > 1 else 1 - recalled) for h in listed[cut:]):.4f}"
    )
    print(f"FSRS defaults: {fitting.log_loss(plain.weights, listed[cut:]):.4f}")
    chosen = rules.memory_model(fitting.better_fit(seen, rules.DEFAULT_FSRS))
    print(
        f"Mynah's fit (thinking time kept: {chosen.timed}): "
        f"{fitting.log_loss(chosen.weights, fitting.histories(log, chosen)[cut:]):.4f}"
    )
    for timed in (False, True):
        each = fitting.histories(log, replace(plain, timed=timed))
        print(
            f"  Five epochs, thinking time {timed}: "
            f"{fitting.log_loss(fitting.trained(each[:cut], 5), each[cut:]):.4f}"
        )


class Pupil:
    """Forgets exponentially, which is not FSRS's own model. A hard-won recall strengthens the most."""

    def __init__(self, seed):
        self.chance, self.half_lives = random.Random(seed), {}

    def recall(self, card_id, day):
        half_life, last = self.half_lives[card_id]
        return 0.5 ** (max(0.5, day - last) / half_life)

    def answers(self, card_id, day):
        self.half_lives.setdefault(card_id, (self.chance.lognormvariate(2, 0.6), day))
        recall, (half_life, last) = self.recall(card_id, day), self.half_lives[card_id]
        right = self.chance.random() < recall
        growth = 1 + min(4, 25 * (1 - recall)) if right else 0.5
        self.half_lives[card_id] = (max(6, half_life * growth) if day > last or right else half_life, day)
        return right, self.chance.lognormvariate(1.3 + 2 * (1 - recall), 0.4)


def live_a_day(tx: Tx, learner: Learner, pupil: Pupil, day: int) -> None:
    def sit(chosen):
        for studied in chosen:
            right, thinking = pupil.answers(studied.id, day)
            grade = Grade(Verdict.CORRECT if right else Verdict.WRONG, "")
            record(
                tx,
                studied.progress,
                replace(
                    log.new_review(learner, studied.id, tx.now, Ask.RECALL, studied.card.text, grade),
                    thinking=thinking,
                ),
            )

    sit(selection.review_cards(tx, learner, learner.day(tx.now)))
    morning.unlock(tx, learner)
    morning.lesson(tx, learner)
    sit(selection.full_quiz(tx, learner, learner.day(tx.now)))


async def year(
    intervals: Intervals, days: int = 365, away: range = range(0), seed: int = 1
) -> dict[str, float]:
    """The morning review, the lesson and the evening quiz, every day, and never More."""
    clock, pupil = FakeClock(), Pupil(seed)
    with tempfile.TemporaryDirectory() as folder, open_services(Settings(data_dir=folder), clock) as services:

        def enrol(tx):
            learner = preferences.choose(tx, store.register(tx, "telegram:1", "", "en"), intervals=intervals)
            cards.add_many(
                tx,
                (new_card(f"word {n}", f"词{n}") for n in range(1000)),
                {"deck_id": own_deck(tx, learner.id).id},
            )
            return learner

        def live(tx, day):
            live_a_day(tx, learner, pupil, day)
            return len(pupil.half_lives), selection.overdue(
                tx, learner.id, learner.day(tx.now) + timedelta(1)
            )

        learner, diary = await services.db.run(enrol), []
        for day in range(days):
            diary.append(diary[-1] if day in away else await services.db.run(live, day))
            clock.time += 86400
    return {
        "met": diary[-1][0],
        "met in the last 90 days": diary[-1][0] - diary[-90][0],
        "remembered": round(sum(pupil.recall(card_id, days) for card_id in pupil.half_lives)),
        "most left over": max(left for _, left in diary),
        "left over at the end": diary[-1][1],
    }


async def main(data: Path) -> None:
    prediction(data)
    for intervals in Intervals:
        print(intervals, await year(intervals))
    lateness = (
        sa.select(sa.func.max(reviews.c.at)).scalar_subquery() - progress.c.last_seen
    ) / progress.c.stability
    orders = {
        "longest overdue (Mynah's)": selection.BACKLOG_ORDER,
        "lowest mastery": [progress.c.mastery],
        "best remembered": [lateness],
        "most at risk": [lateness.desc()],
    }
    for name, order in orders.items():
        selection.BACKLOG_ORDER = order
        runs = [await year(Intervals.FSRS, 290, range(200, 260), seed) for seed in (4, 5, 6)]
        print(
            f"Remembered a month after 60 days away, {name} first: {mean(r['remembered'] for r in runs):.0f}"
        )


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
