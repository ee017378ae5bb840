"""An answer earns the same mark in a quiz, a round and homework."""

import pytest

from core.cards.store import cards
from core.classroom.store import responses
from core.groups.store import answers, groups
from core.review.rules import standing
from tests.fakes.classroom import open_item

CUE = "如果延期，我们就缩小范围。"
CARD = "We will cut scope if it slips."
TWIN = "Any delay means fewer features."
SCORES = {"correct": 1, "partial": 0.5, "wrong": 0, "unsure": None}


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (CARD.upper(), "correct"),
        (TWIN, "correct"),
        ("We will cut scope if it slips, I'm afraid.", "unsure"),
        ("If it slips, we will cut scope.", "correct"),  # Only the closer look accepts it.
        ("We will cut scope if it slip.", "partial"),
        ("banana", "wrong"),
    ],
)
async def test_every_flow_gives_one_mark(world, teacher, member, console, answer, verdict):
    await console("/deck/copy", x="1")
    [group] = await world.db.run(groups.where)
    await world.db.run(cards.remove_where, cards.c.deck_id == group.deck_id)
    await console("/deck", text=CARD, meaning=CUE, concepts="risk")
    await console("/deck", text=TWIN, meaning=CUE)

    await member.say("/learn")
    await member.say("/quiz")
    assert (await member.prompt()).accepted[0] == CARD
    await member.say(answer)
    [in_quiz] = standing(await member.reviews())
    await member.say("/stop")

    await console("/homework", concepts="risk", count="3", due="2027-03-03")
    await world.wait(1)
    await member.tap("Start")
    while item := await open_item(member):
        await (member.tap("I don't know") if item.options else member.say(answer))
    in_markbook, in_homework = await world.db.run(responses.where, responses.c.answer == answer)
    assert (in_markbook.review_id, in_markbook.score) == (in_quiz.id, SCORES[verdict])

    await member.in_group.say("/group round")
    await member.in_group.tap("Start the round")
    await member.in_group.tap("Answer")
    await member.say(answer)
    [in_round] = await world.db.run(answers.where)

    assert (in_quiz.verdict, in_round.verdict, in_homework.score) == (verdict, verdict, SCORES[verdict])
