"""How long each page of the console takes for a large class at the end of a term.

Usage: python -m benchmarks.console [PUPILS [WEEKS]]
"""

import asyncio
import random
import re
import sys
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median

import aiohttp

from bot.console.server import listening
from bot.console.visit import PAGES
from bot.features.classes.teacher import console_link
from bot.running.wiring import open_services
from bot.settings import Settings
from core.cards.store import cards
from core.classroom import demo, digest, items, standings
from core.classroom.store import (
    Assignment,
    Homework,
    Response,
    assignments,
    homeworks,
    pupils,
    pupils_in,
    responses,
)
from core.language.patterns import Finding
from core.learners.store import register
from core.slips.drills import drills
from core.slips.store import Slip

DAY = 86400
QUIZ_DAYS_A_WEEK, QUIZ_ANSWERS, HOMEWORK_ITEMS = 5, 8, 10
TRIES = 5
FILTERS = ("pupil=2", "concept=risk", "result=unmarked", "pattern=agreement", "homework=1", "from=100000")


def term_of(tx, group, pupil, deck, given, weeks):
    chance = random.Random(pupil.learner_id)
    ability = chance.uniform(0.4, 0.95)
    began = tx.now - weeks * 7 * DAY

    def answer(at, **details):
        card = chance.choice(deck)
        is_right = chance.random() < ability
        pattern, (drill, *_) = chance.choice(list(drills().items()))
        slips = () if is_right else (Slip(drill.faulty, drill.mended[0], (Finding(pattern, ""),)),)
        said = card.text if is_right else drill.faulty
        about = (f"t{card.id}", items.concepts_of(card), at, card.meaning, said, float(is_right), 0.15)
        response = Response(0, pupil.learner_id, group.id, *about, right_answer=card.text, slips=slips)
        return replace(response, doubtful=chance.random() < 0.02, **details)

    for week, homework in enumerate(given):
        monday = began + week * 7 * DAY
        evenings = [monday + day * DAY for day in range(QUIZ_DAYS_A_WEEK)]
        quizzed = (
            answer(at + n, is_copy=True, review_id=f"{at}.{n}")
            for at in evenings
            for n in range(QUIZ_ANSWERS)
        )
        handed_in = [answer(monday + 5 * DAY + n, homework_id=homework.id) for n in range(HOMEWORK_ITEMS)]
        responses.add_many(tx, [*quizzed, *handed_in])
        keys = tuple(each.item for each in handed_in)
        assignments.add(tx, Assignment(homework.id, pupil.learner_id, keys, True, homework.due_day))
    pupils.change(tx, pupil, joined_at=began)
    standings.recount(tx, group.id, pupil.learner_id)


def build(tx, size, weeks):
    teacher = register(tx, "terminal:local", "Teacher", "en")
    group = demo.invent_class(tx, teacher, "Large class", [f"Pupil {number}" for number in range(size)])
    today = group.day(tx.now)
    given = [
        homeworks.add(
            tx, Homework(0, group.id, f"Week {week}", ("risk",), today - timedelta(7 * (weeks - week) - 6))
        )
        for week in range(weeks)
    ]
    deck = cards.where(tx, cards.c.deck_id == group.deck_id)
    for pupil in pupils_in(tx, group.id):
        term_of(tx, group, pupil, deck, given, weeks)
    return teacher, group, responses.count(tx)


async def timed(request):
    started = time.perf_counter()
    response = await request
    content = await response.read()
    assert response.status in (200, 303), (response.url, response.status)
    return time.perf_counter() - started, len(content)


async def measure(http, token, due):
    base = "/admin/classes/1"
    forms = {
        "/lessons": {},
        "/lessons/errors": {},
        "/marks/60": {"score": "50"},
        "/homework": {"concepts": "risk", "count": "10", "due": str(due)},
    }
    for path, form in forms.items():
        seconds, _ = await timed(http.post(base + path, data=form | {"token": token}, allow_redirects=False))
        print(f"{seconds:6.2f} s  POST {path}")
    pages = [
        path for path, method, _ in PAGES if method == "GET" and not re.search("export|recordings", path)
    ]
    addresses = [re.sub("{.*?}", "1", path.replace("{learner_id}", "2")) for path in pages]
    addresses += [f"{base}?sort=trend", *(f"{base}/answers?{query}" for query in FILTERS)]
    slowest = 0
    for address in addresses:
        seconds, sizes = zip(*[await timed(http.get(address)) for _ in range(TRIES)], strict=True)
        slowest = max(slowest, *seconds)
        print(f"{median(seconds):6.2f} s  at most {max(seconds):.2f}  {sizes[0] // 1000:4} kB  {address}")
    print(f"The slowest load of any page: {slowest:.2f} s")
    for name in ("mastery", "homework", "answers"):
        seconds, size = await timed(http.get(f"{base}/export/{name}.csv"))
        print(f"{seconds:6.2f} s  {size // 1000} kB  {name}.csv")


async def main(size=500, weeks=12):
    with (
        tempfile.TemporaryDirectory() as folder,
        open_services(Settings(_env_file=None).throwaway(Path(folder))) as services,
    ):
        teacher, group, answers = await services.db.run(build, size, weeks)
        print(f"{size} pupils, {weeks} weeks, {answers} answers")
        started = time.perf_counter()
        await services.db.read(digest.digest_of, group, ends_yesterday=True)
        print(f"{time.perf_counter() - started:6.2f} s  the digest")
        jar = aiohttp.CookieJar(unsafe=True)
        async with listening(services), aiohttp.ClientSession(services.console_url, cookie_jar=jar) as http:
            entered = await http.get(await services.db.run(console_link, services, teacher))
            token = re.search('name="token" value="(.*?)"', await entered.text())[1]
            await measure(http, token, group.day(time.time()))


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
