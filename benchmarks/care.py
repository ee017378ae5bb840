"""Learners live for weeks under a model that is in turn good, wrong, slow and down.

Usage: python -m benchmarks.care [LEARNERS DAYS]

Every nudge is checked against a diary of what they did, which is kept here and not by the care code.
"""

import asyncio
import heapq
import json
import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from bot.running.wiring import open_services, serving, settled
from bot.settings import Settings
from core.care.nudges import nudges
from core.chat import Delivery, Incoming, Kind
from core.learners.agenda import slots
from core.learners.store import find
from core.plan.day import plans
from core.queues import inbox
from core.queues.timers import timers
from scheduler.tick import tick
from tests.fakes.model_server import ModelServer, calls, says
from tests.fakes.people import FakeClock

ZONES = [
    "Asia/Shanghai",
    "America/New_York",
    "Asia/Kathmandu",
    "Europe/London",
    "America/Los_Angeles",
    "Australia/Sydney",
    "Asia/Tokyo",
    "Europe/Berlin",
    "America/Sao_Paulo",
    "Asia/Dubai",
    "Pacific/Auckland",
    "Pacific/Honolulu",
]
COOLDOWN_HOURS = {
    "mood": 72,
    "sitting": 4,
    "night": 72,
    "absence": 168,
    "behind": 48,
    "streak": 24,
    "learnt": 24,
}
FIRST_DAY = date(2027, 3, 2)


@dataclass
class Diary:
    who: str
    zone: ZoneInfo
    budget: int
    acts: list = field(default_factory=list)  # (instant, what, figure)
    planted: list = field(default_factory=list)  # (concern, day)
    nudged: list = field(default_factory=list)  # (instant, id, text)
    acts_before: dict = field(default_factory=dict)  # For each nudge, how many acts there had been.

    def at(self, day, hour, minute=0):
        return datetime.combine(day, time(hour, minute), self.zone).timestamp()

    def day_of(self, instant):
        return (datetime.fromtimestamp(instant, self.zone).replace(tzinfo=None) - timedelta(hours=4)).date()

    def did(self, what, before):
        return [(at, figure) for at, act, figure in self.acts if at <= before and what in (act, "")]

    def bears_out(self, concern, now):
        today = self.day_of(now)
        focus = [(at, min(now, at + 60 * minutes)) for at, minutes in self.did("focus", now)]
        moods = [level for at, level in self.did("mood", now) if (today - self.day_of(at)).days < 5]
        answered = {self.day_of(at) for at, _ in self.did("answer", now)}
        return {
            "mood": sum(level <= 2 for level in moods) >= 3 and moods[-1] <= 2,
            "sitting": any(end - start >= 3600 and now - end <= 600 for start, end in focus),
            "night": any(self.at(today, 0) < start < self.at(today, 5) for start, _ in focus),
            "absence": (today - self.day_of(self.did("", now)[-1][0])).days > 3,
            "behind": now >= self.at(today, 18)
            and today not in {self.day_of(at) for at, _ in self.did("finish", now)},
            "streak": any(
                all(today - timedelta(back + skip) in answered for back in range(7)) for skip in (0, 1)
            ),
        }.get(concern, False)

    def faults(self, concerns):
        for index, (now, number, text) in enumerate(self.nudged):
            concern, earlier = concerns[number], self.nudged[:index]
            then = replace(self, acts=self.acts[: self.acts_before[number]])
            quiz = [at for at, _ in self.did("quiz", now) if now - at <= 300]
            checks = {
                f"false reason: {concern}": not then.bears_out(concern, now) or "999" in text,
                "quiet hours": not 8 <= datetime.fromtimestamp(now, self.zone).hour < 22,
                "cooldown": any(
                    concerns[n] == concern and now - at < 3600 * COOLDOWN_HOURS[concern]
                    for at, n, _ in earlier
                ),
                "twice": any(n == number for _, n, _ in earlier),
                "over two a day": sum(self.day_of(at) == self.day_of(now) for at, _, _ in earlier) >= 2,
                "in a quiz": bool(quiz),
                "in a pause": any(
                    0 <= (self.day_of(now) - self.day_of(at)).days < days
                    for at, days in self.did("pause", now)
                ),
            }
            yield from (name for name, failed in checks.items() if failed)


def script(diary, days, chance):
    """Ordinary days, with a situation or a decoy every eight days or so."""
    acts, number = [], 0

    def ordinary(day, finish=(17, 0)):
        acts.append((diary.at(day, *finish), "finish", 0))
        if chance.random() < 0.15:
            acts.append((diary.at(day, 9), "answer", 0))

    while number < days:
        day = FIRST_DAY + timedelta(number)
        if number < 2 or number + 6 > days:
            ordinary(day)
            number += 1
            continue
        kind = chance.choice(
            [
                "mood",
                "sitting",
                "night",
                "absence",
                "behind",
                "streak",
                "just-in-time",
                "pause",
                "quiz",
                "recovers",
            ]
        )
        week = [day + timedelta(n) for n in range(min(chance.randint(8, 10), days - number))]
        away = {
            "absence": week[:4],
            "behind": week[:1],
            "quiz": week[:1],
            "just-in-time": week[:1],
            "pause": week[:4],
        }.get(kind, [])
        for each in week:
            if each not in away:
                ordinary(each)
        if kind in ("mood", "recovers"):
            acts += [(diary.at(each, 10), "mood", chance.choice([1, 2])) for each in week[:3]]
            acts += [(diary.at(week[2], 10, 10), "mood", 4)] * (kind == "recovers")
        acts += {
            "sitting": [(diary.at(day, 14), "focus", 70)],
            "night": [(diary.at(day, 1, 30), "focus", 30)],
            "streak": [(diary.at(each, 8, 30), "answer", 0) for each in week],
            "just-in-time": [(diary.at(day, 19) + 0.5, "finish", 0)],
            "pause": [(diary.at(day, 7), "pause", 4)],
            "quiz": [(diary.at(day, 18, 58), "quiz", 0)],
        }.get(kind, [])
        once_only = kind == "streak" and (
            len(week) < 8 or any(concern == "streak" for concern, _ in diary.planted)
        )
        if kind in COOLDOWN_HOURS and not once_only:
            diary.planted.append((kind, week))
        number += len(week)
    return acts


class Chat:
    name, limits = "sim", None

    def __init__(self, clock, diaries):
        self.clock, self.diaries = clock, diaries

    async def preview(self, *_):
        return ""

    async def send(self, message, outbox_id):
        for action in (button.action for row in message.reply.buttons for button in row):
            if action.startswith("nudge.why:"):
                self.diaries[message.chat].acts_before[int(action[10:])] = len(
                    self.diaries[message.chat].acts
                )
                self.diaries[message.chat].nudged.append(
                    (self.clock.now(), int(action[10:]), message.reply.text)
                )
        return Delivery("", self.clock.now())


def model(mode, body):
    asked = body["messages"][1]["content"]
    if mode in ("slow", "down"):
        return [3600] if mode == "slow" else ["hang up"]
    if "Evidence:" not in asked:
        blocks = json.loads(asked)[::-1]
        blocks[0]["minutes"] += 5 * (mode == "wrong")
        return says(json.dumps({"blocks": blocks}))
    if len(body["messages"]) == 2:
        return calls(("todays_plan", {}), *[("do_not_disturb", {"hours": 99})] * (mode == "wrong"))
    evidence = json.loads(re.search(r"\{.*", asked)[0])
    return says(
        json.dumps(
            {
                "speak": True,
                "evidence": evidence,
                "message": "999 days behind!" if mode == "wrong" else "Take care.",
            }
        )
    )


async def simulate(learners, days, seed=1):
    chance, clock, ids = random.Random(seed), FakeClock(), count()
    diaries = {
        f"sim:{n}": Diary(f"sim:{n}", ZoneInfo(ZONES[n % 12]), chance.choice([20, 30, 45]))
        for n in range(learners)
    }
    agenda = [
        (at, d.who, what, figure) for d in diaries.values() for at, what, figure in script(d, days, chance)
    ]
    heapq.heapify(agenda)
    async with ModelServer() as llm, AsyncExitStack() as outer, AsyncExitStack() as running:
        # The clock stands still within an instant, so the model waits for that instant's acts: they then
        # fall between a nudge being raised and being sent, and never after it under the same timestamp.
        acted = asyncio.Event()
        modes = ("good", "wrong", "slow", "down")
        llm.otherwise = lambda body: [acted, *model(modes[int(clock.now() // 86400 // 3) % 4], body)]
        folder = Path(outer.enter_context(tempfile.TemporaryDirectory()))
        settings = Settings(
            _env_file=None,
            data_dir=folder,
            access="open",
            rate_limit=0,
            llm_base_url=llm.url,
            llm_model="m",
            llm_wait=0.5,
        )

        async def restart():
            await running.aclose()
            services = running.enter_context(open_services(settings, clock))
            await running.enter_async_context(serving(services, Chat(clock, diaries)))
            return services

        async def send(who, *texts):
            events = [Incoming(f"sim:{next(ids)}", Kind.TEXT, who, who, clock.now(), text) for text in texts]
            events = [e if e.text[0] in "/?" else replace(e, kind=Kind.TAP, action=e.text) for e in events]
            await services.db.run(inbox.store, [replace(e, text=e.text.lstrip("?")) for e in events])

        async def act(diary, what, figure):
            diary.acts.append((clock.now(), what, figure))
            if what == "finish":
                await send(diary.who, *(f"plan.tick:{diary.day_of(clock.now())}:{n}:done" for n in range(4)))
            elif what == "answer":
                await send(diary.who, "/more", "/more")
                await settled(services, "sim")
                await send(diary.who, "?no idea", "/stop")
            else:
                await send(diary.who, *(["/more", "/more"] if what == "quiz" else [f"/{what} {figure}"]))

        services = await restart()
        acted.set()
        clock.time -= 86400
        for diary in diaries.values():
            await send(diary.who, f"/settings zone {diary.zone.key}")
            await settled(services, "sim")
            await send(
                diary.who, "/settings report off", "/model wait 1", "goal.subjects", "?maths 2, physics"
            )
            await send(diary.who, "goal.minutes", f"?{diary.budget}", "/learn")
            diary.acts.append((clock.now(), "start", 0))
        await settled(services, "sim")

        def next_job(tx):
            times = [
                tx.execute(sa.select(sa.func.min(column))).scalar()
                for column in (slots.c.next_at, timers.c.at)
            ]
            return min(filter(None, times))

        restarts = 0
        while agenda:
            clock.time = max(clock.time, min(agenda[0][0], await services.db.run(next_job)))
            acted.clear()
            await tick(services.db, ["sim"])
            due = []
            while agenda and agenda[0][0] <= clock.time + 1:  # Some finish while a nudge is being decided.
                due.append(heapq.heappop(agenda))
            # Answering waits for every task to end, so it goes last, or later acts would follow the sends.
            for _, who, what, figure in sorted(due, key=lambda entry: entry[2] == "answer"):
                if what == "answer":
                    acted.set()
                await act(diaries[who], what, figure)
            acted.set()
            if chance.random() < 0.01:
                await asyncio.sleep(chance.random() / 50)
                services, restarts = await restart(), restarts + 1
            await settled(services, "sim")

        raised, made = await services.db.run(nudges.where), await services.db.run(plans.where)
        owners = {(await services.db.run(find, who)).id: diary for who, diary in diaries.items()}
        await running.aclose()
    concerns = {nudge.id: nudge.concern for nudge in raised}
    planted = [
        (kind, any(concerns[n] == kind and d.day_of(at) in week for at, n, _ in d.nudged))
        for d in diaries.values()
        for kind, week in d.planted
    ]
    return {
        "restarts": restarts,
        "nudges sent": sum(len(diary.nudged) for diary in diaries.values()),
        "decisions": dict(Counter(f"{nudge.fate} by {nudge.decided_by}" for nudge in raised)),
        "faults": dict(Counter(fault for diary in diaries.values() for fault in diary.faults(concerns))),
        "planted": len(planted),
        "missed": dict(Counter(kind for kind, noticed in planted if not noticed)),
        "plans": dict(Counter(plan.author for plan in made)),
        "plans off budget": sum(
            sum(b.minutes for b in p.blocks) != owners[p.learner_id].budget for p in made
        ),
    }


if __name__ == "__main__":
    print(json.dumps(asyncio.run(simulate(*map(int, sys.argv[1:] or (200, 60)))), indent=2))
