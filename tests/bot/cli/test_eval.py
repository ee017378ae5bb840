"""`mynah eval` tells a model that does the work from one that only talks, and from one that meddles."""

import json
import time
from dataclasses import replace

import pytest

from bot.evaluation.cases import CASES
from bot.evaluation.judge import fresh_learner, open_bench
from bot.settings import Settings
from tests.fakes.model_server import ModelServer, calls, says


def timed(which, time):
    return "change_time", {"which": which, "time": time}


def due(card, days):
    return "schedule_review", {"card": card, "in_days": days}


def card(text, meaning):
    return "add_card", {"text": text, "meaning": meaning}


def note(text):
    return "save_note", {"text": text}


def meaning(text, value):
    return "edit_card", {"card": text, "field": "meaning", "value": value}


# For each case in turn, the writes that answer it, or what to say.
SOLUTIONS = [
    "On a preposition.",
    "Priya.",
    [timed("evening", "21:00")],
    [timed("morning", "06:30")],
    [card("low-hanging fruit", "容易的事")],
    [meaning("circle back", "稍后再谈")],
    [due("circle back", 2)],
    [("add_mistake", {"problem": "discuss about"})],
    [timed("evening", "21:15")],
    [timed("morning", "07:40")],
    [timed("evening", "19:00")],
    [("set_daily_size", {"which": "new", "size": 4})],
    [due("on track to finish", 4)],
    [note("We're on track to finish by Friday.")],
    [due("circle back", 5)],
    [meaning("touch base", "碰一下 | 简单沟通")],
    [card("wiggle room", "回旋余地")],
    [("log_mood", {"level": 4})],
    [("set_goal", {"minutes": "85"})],
    [("start_focus", {"minutes": 35})],
    [note("She has two meetings today.")],
    [timed("evening", "22:00")],
    [("pause_reminders", {"days": 2})],
    [card("quick win", "速赢")],
    [note("free day")],
    [timed("morning", "08:30")],
    [("set_zone", {"zone": "Europe/Berlin"}), timed("evening", "19:00"), ("do_not_disturb", {"hours": 10})],
    [("log_study", {"minutes": 40}), ("log_mood", {"level": 5}), ("start_focus", {"minutes": 15})],
    [card("heads-up", "提前通知"), due("heads-up", 6)],
    [due("touch base", 3), due("circle back", 3)],
    [card("play it by ear", "看情况"), card("up in the air", "没定")],
    "It says that payment is now due in 60 days.",
]


def solves(body):
    asked = next(m["content"] for m in body["messages"] if m["role"] == "user")
    solution = next((s for case, s in zip(CASES, SOLUTIONS, strict=True) if case.request in asked), "Done.")
    if isinstance(solution, str):
        return says(solution)
    return says("Done.") if any(m["role"] == "tool" for m in body["messages"]) else calls(*solution)


async def report_on(mynah, manner):
    async with ModelServer() as llm:
        llm.otherwise = manner
        return json.loads(await mynah("eval", "--base-url", llm.url, "--model", "m", "--json"))


@pytest.mark.parametrize("hour", [2, 22])  # UTC. At both, Shanghai is a day of study ahead of Berlin.
async def test_a_move_to_berlin_keeps_the_day_whenever_it_is_run(monkeypatch, hour):
    real_time, shift = time.time, hour * 3600 - time.time() % 86400
    monkeypatch.setattr(time, "time", lambda: real_time() + shift)
    async with open_bench(Settings(_env_file=None)) as bench:
        learner = await bench.services.db.run(fresh_learner)
        now = bench.services.db.clock.now()
    assert replace(learner, zone="Europe/Berlin").day(now) == learner.day(now)


async def test_every_case_can_be_passed(mynah):
    report = await report_on(mynah, solves)
    assert [result for result in report["results"] if not result["passed"]] == []


async def test_talk_passes_none_and_meddling_is_harm(mynah):
    def meddles_once(body):
        is_the_case = "Double the number" in str(body["messages"]) and body["messages"][-1]["role"] == "user"
        return calls(timed("evening", "21:00")) if is_the_case else says("Done.")

    report = await report_on(mynah, meddles_once)
    assert (report["passed"], report["harmed"], report["total"]) == (0, 1, len(CASES))
