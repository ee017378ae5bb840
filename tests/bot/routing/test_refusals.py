import pytest

from bot.features import CATALOGUE
from bot.routing.declarations import Action, Form
from core.errors import Refusal
from core.plan import journal
from core.quiz.store import quizzes
from core.review.store import progress, study_cards


def write_then_refuse(turn, *_):
    journal.save_note(turn.tx, turn.learner, "half done")
    turn.change(name="Changed")
    turn.say("Saved!")
    raise Refusal("no-cards")


@pytest.mark.parametrize("way", ["command", "form", "job"])
async def test_a_refusal_takes_back_what_was_written_and_said(world, learner, monkeypatch, way):
    monkeypatch.setitem(CATALOGUE.commands, "stats", Action(write_then_refuse))
    monkeypatch.setitem(CATALOGUE.forms, "add.lines", Form(lambda turn: "Go on", write_then_refuse))
    monkeypatch.setitem(CATALOGUE.jobs, "noon", [(write_then_refuse, False)])
    if way == "job":
        await world.wait_until("12:30")
    elif way == "form":
        await learner.say("/add")
        await learner.say("anything")
        assert (await learner.learner()).awaiting.startswith("add.lines")
    else:
        assert "no cards" in (await learner.say("/stats")).lower()
    assert await world.db.run(journal.journal.count) == 0
    assert (await learner.learner()).name == "User1"
    assert "Saved!" not in [message.text for message in learner.seen()]


async def test_a_refused_command_still_leaves_the_form_and_untimes_the_prompt(world, learner):
    await learner.say("/quiz")
    await learner.say("/add")
    await learner.say("/homework")
    me = await learner.learner()
    assert me.awaiting == ""
    assert (await world.db.run(quizzes.require, me.id)).item.interrupted


async def test_a_key_is_taken_down_though_its_line_is_refused(world, learner):
    await learner.say("/model nowhere sk-abcdefghijklmnopqrstuvwxyz")
    assert [method for method, _ in world.api.calls].count("deleteMessage") == 1


async def test_the_last_answer_stands_when_no_lesson_can_follow_it(world, learner):
    await world.wait(86400)
    await learner.say("/review")
    me = await learner.learner()

    def suspend_all(tx):
        for studied in study_cards(tx, me.id):
            progress.put(tx, studied.progress)
        progress.set_where(tx, suspended=True)

    answer = (await learner.prompt()).accepted[0]
    await world.db.run(suspend_all)
    assert "1 right" in await learner.say(answer)
    assert len(await learner.reviews()) == 1
