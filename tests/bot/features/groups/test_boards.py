"""What earns a place on each board."""

from core.groups.store import groups
from core.lesson.store import days
from tests.bot.features.groups.test_groups import FIRST, joined, open_group, public
from tests.fakes.group_rounds import give, live_question, play_live, rightly, typing, wrongly


def echoing(asked):
    return wrongly(asked) if asked.choices else asked.prompt.cue


def lucky(asked):
    return rightly(asked) if asked.choices else f"xq{asked.position} zzkj the"


async def test_nonsense_scores_nothing_and_an_honest_miss_takes_part(world, silent, server):
    await open_group(server)
    await world.db.run(groups.set_where, round_length=4)
    honest, *others = await joined(server, 5)
    ways = dict(zip(others, (lucky, typing("Friday"), echoing, typing("I don't know")), strict=True))
    await honest.tap("Start the round")
    told = await give(others[0], await live_question(world), lucky)
    assert "No points for that" in told and FIRST not in told
    asked = await play_live(world, {honest: wrongly} | ways)
    assert [each.kind for each in asked] == ["translate", "mend", "choose", "translate"]

    assert "That's the round!\n1. Pupil0 — 0\n\n" in public(server)
    board = await honest.say("/group board")
    assert "1. Pupil0 — 10\n\n" in board and "together" not in board
    assert "played today's round" in await others[0].say("/group solo")
    learner = await others[0].learner()
    assert not any(day.round_decks for day in await world.db.run(days.where, days.c.learner_id == learner.id))

    await others[0].tap(
        "Start the round"
    )  # Having seen the answers, they can still earn the day, and no more.
    await give(others[0], await live_question(world), rightly)
    await play_live(world, {})
    assert "1. Pupil0 — 10\n1. Pupil1 — 10\n\n" in await honest.say("/group board")


async def test_focus_minutes_have_their_own_board(world, server):
    await open_group(server)
    ann, bob, hidden = await joined(server, 3)
    await hidden.tap("Hide my name")
    assert "No member has focused" in await ann.say("/group focus")
    await ann.say("/focus 20")
    await world.wait(300)
    for member in (bob, hidden, server.person("Visitor").in_group):
        await member.say("/focus")
    await world.wait(900)
    await bob.user.slash("focus", minutes="60")  # In private.
    await world.settle()
    await world.wait(3600)

    minutes = "Focus minutes, from Mar 1\n1. Pupil0 — 20\n2. Pupil1 — 15"
    assert (await ann.say("/group focus")).startswith(f"🍅 {minutes}\n\n")
    assert "🏆" not in await ann.say("/group board")
    await world.wait(7 * 86400 - 4800)
    await world.wait_until("08:00")
    assert server.in_channel()[-2].text.endswith(minutes)
    assert "No member has focused" in await ann.say("/group focus")
