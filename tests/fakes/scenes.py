"""One scene, and a learner's way through it, for tests to share."""

import json

from core.scenes.store import rehearsals
from tests.fakes.model_server import says

LATE = "/rehearse Stand-up: running late"
REPLIES = (
    "No, we are running two days late.",
    "The payments API keeps failing.",
    "I can finish it by next Tuesday.",
    "Could you find another engineer to help me?",
)


async def play(person, replies=REPLIES):
    return [await person.say(reply) for reply in replies][-1]


async def latest(person):
    mine = rehearsals.c.learner_id == (await person.learner()).id
    return await person.world.db.run(rehearsals.first, mine, order=[rehearsals.c.id.desc()])


def writes(**fields):
    return says(json.dumps(fields))


def line(say, over=False, **quotes):
    return writes(say=say, over=over, met=[{"goal": goal, "quote": quote} for goal, quote in quotes.items()])
