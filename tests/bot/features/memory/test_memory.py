import asyncio
import json
from dataclasses import replace
from datetime import date

import pytest

from bot.settings import Settings
from core.memory import history, procedures, recall
from core.memory.history import exchanges
from core.memory.store import Evidence, Life, Memory, Sort, keep, of_sort
from core.teaching.depth import depth_for
from tests.fakes.model_server import calls, says

FIRST = "We're on track to finish by Friday."
DAY = 86400


def prompt(llm):
    return json.dumps(llm.requests[-1]["messages"], ensure_ascii=False)


async def night(world, count=1):
    for _ in range(count):
        await world.wait_until("04:15")
        await world.wait(3 * 3600)


async def test_thirty_days(world, llm, pupil):
    said = {
        2: ["I work in logistics, so give me a shipping example", "I live in Chengdu"],
        3: ["I love pineapple pizza"],
        5: ["I work in logistics. What is a waybill?", "I live in Chengdu, by the way"],
        9: ["I did 30 cards today"],
        10: ["I did 30 cards today"],
    }
    for day in range(1, 30):
        for text in said.get(day, ["Give me a phrase"]):
            await pupil.say(text)
        if day == 6:
            told = await pupil.say("/memory")
            assert "1. Lives in Chengdu" in told and "Mar 2 I work in logistics" in told and "Mar 5" in told
            await pupil.tap("1")
            await pupil.tap("Forget it")
        if day in (12, 14):
            await pupil.say("I live in Chengdu")
        await night(world)
    await pupil.say("Give me an example about where I live, and pizza")
    assert "Works in logistics" in prompt(llm)
    assert not any(gone in prompt(llm) for gone in ("pineapple", "Chengdu", "30 cards"))
    llm.will(calls(("search_history", {"words": "pineapples"})))
    await pupil.say("what was it?")
    assert "I love pineapple pizza" in llm.results[0]

    other = world.on_telegram(2)
    await llm.connect(other)
    await other.say("/ask where do I work?")
    assert "logistics" not in prompt(llm) and "out of date" in await other.press(
        (other.last, "memory.item:1")
    )
    await pupil.in_group.say("@mynah_test_bot explain a waybill for my job")
    assert "logistics" not in prompt(llm)


async def test_a_told_fact_counts_at_once_and_retires_its_rival(learner):
    await learner.say("remember that I work in logistics")
    assert "Works in 银行" in await learner.say("记住我在银行工作")
    assert "logistics" not in await learner.say("/memory")
    assert "no longer true" in await learner.tap("Archive")
    await learner.tap("Undo")
    assert "logistics" in await learner.say("what do you remember about me?")
    await learner.tap("1")
    await learner.tap("Edit")
    await learner.say("我负责海关申报")
    assert "海关申报" in await learner.say("/memory 海关") and "logistics" not in await learner.say("/memory")
    assert "day to day" in await learner.say("remember that I did thirty cards")


async def test_rules_distil_facts_from_reviews(world, learner):
    await learner.say("/decks")
    await learner.tap("Workplace")
    await learner.say("/add It will affect sales. | 这会影响销量。")
    for _ in range(3):
        await learner.say("/learn")
        await learner.say("/more")
        if await learner.prompt():
            await learner.say("It will effect sales.")
        await night(world)
    told = await learner.say("/memory")
    assert "Confuses “affect” with “effect”" in told and "one day only" not in told


async def test_a_models_fact_needs_the_learners_own_words(world, llm, pupil):
    for _ in range(2):
        await pupil.say("my forklift crew is waiting")
        found = [
            {"relation": "works-in", "about": "a warehouse", "quote": "my forklift crew"},
            {"relation": "likes", "about": "golf", "quote": "I play golf"},
            7,
        ]
        llm.will(says(json.dumps({"facts": found})))
        await night(world)
    told = await pupil.say("/memory")
    assert "Works in a warehouse" in told and "golf" not in told and "one day only" not in told


async def test_working_memory_keeps_to_its_budget_and_keeps_what_matters(world, llm, pupil):
    await pupil.say("I passed my interview")
    llm.otherwise = says("A deadline is the last moment for a piece of work. " * 15)
    for number in range(12):
        await pupil.say(f"tell me about topic {number}")
    held = await world.db.run(history.working, 1)
    assert sum(e.tokens for e in held) <= history.BUDGET and held[0].request == "I passed my interview"
    rolled = sum(len(e.request + e.reply) for e in await world.db.run(exchanges.where) if not e.in_working)
    assert 0.1 <= sum(len(m.text) for m in await world.db.run(of_sort, 1, Sort.SUMMARY)) / rolled <= 0.2
    assert "topic 0" in llm.requests[-1]["messages"][0]["content"]


async def test_embeddings_find_an_episode_and_shortlist_tools(world, llm, pupil):
    await world.restart(embedding_model=Settings.model_fields["embedding_model"].default)
    assert await asyncio.to_thread(world.services.recollection.encoder.load)
    for text in ("I passed my driving test", "My first presentation to the board went badly"):
        await pupil.say(text)
    await night(world, 5)
    await pupil.say("还记得我考驾照的事吗")
    assert "driving test" in prompt(llm) and "board" not in prompt(llm)
    llm.will(calls(("dictionary", {"word": "late"})))
    await pupil.say("I'd rather get the daily reminder later in the evening")
    first, second = ({tool["function"]["name"] for tool in r["tools"]} for r in llm.requests[-2:])
    assert "change_time" in first and first < second and "senses" in llm.results[0]


async def test_what_sinks_is_archived(world, learner):
    old = Memory(
        0, 1, Sort.EPISODE, "An old moment", world.clock.time - 400 * DAY, (Evidence(date(2026, 1, 1), ""),)
    )
    for memory in (old, replace(old, text="A much used one", uses=20)):
        await world.db.run(keep, memory)
    await world.db.run(recall.archive_sunken, 1)
    assert [m.text for m in await world.db.run(of_sort, 1, Sort.EPISODE, Life.ARCHIVED)] == ["An old moment"]


@pytest.mark.parametrize(
    ("text", "specialist", "lacks"),
    [
        ("check my homework: he go", "Marking", "set_goal"),
        ("我压力好大", "Support", "add_card"),
        ("what is my level?", "Assessment", "add_card"),
        ("接下来学什么", "Planning", "log_mood"),
    ],
)
async def test_a_specialist_is_chosen_and_traced(llm, pupil, text, specialist, lacks):
    await pupil.say(text)
    assert lacks not in json.dumps(llm.requests[-1]["tools"]) and specialist in await pupil.say("/trace")


async def test_explanations_follow_mastery_and_later_answers_score_them(world, llm, pupil):
    await pupil.say(f"Why “by” in {FIRST}")
    assert "give a hint" in prompt(llm)
    await pupil.tap("Show answer")
    assert "in full now" in prompt(llm) and "Show answer" not in pupil.last.buttons
    await world.wait(60)
    await pupil.say("/quiz")
    await pupil.finish()
    await night(world)
    assert (await world.db.run(procedures.of, 1))[0].worked == 1


def test_depths():
    assert [depth_for(mastery) for mastery in (0.29, 0.3, 0.69, 0.7)] == [
        "basics",
        "guided",
        "guided",
        "brief",
    ]


async def test_a_failing_way_is_retired_and_a_good_one_is_used(llm, pupil):
    for _ in range(4):
        await pupil.say("explain articles")
        told = await pupil.tap("👎")
    assert "Scaffolding" in told
    await pupil.tap("Try it")
    for _ in range(3):
        llm.will(calls(("dictionary", {"word": "scope"})))
        await pupil.say("explain scope")
        await pupil.tap("👍")
    assert "Split the task" in prompt(llm) and "dictionary have helped them 2 times" in prompt(llm)
    await pupil.say("/memory")
    assert "helped 0 of 4 (retired; next: Scaffolding)" in await pupil.tap("What works")
