"""Members who play a group's round. The stored question stands in for their memory."""

from core.groups import questions, rounds, solo
from core.groups.store import groups
from core.learners.store import find

OFF_THE_POINT = (
    "My brother cooks noodles at home.",
    "The garden looks lovely in spring.",
    "She sold her old bicycle.",
    "Our neighbours feed their noisy dogs.",
    "He swims across the lake.",
    "They painted the kitchen green.",
)


async def live_question(world):
    def read(tx):
        round_ = rounds.open_round(tx, groups.first(tx))
        return round_ and questions.asked_at(tx, round_, round_.position)

    return await world.db.run(read)


async def own_question(member):
    def read(tx):
        learner = find(tx, member.who)
        return solo.next_question(tx, solo.todays_round(tx, groups.first(tx), learner.id), learner.id, "")

    return await member.world.db.run(read)


def rightly(asked):
    return asked.right_letter if asked.choices else asked.prompt.accepted[0]


def wrongly(asked):
    """An honest miss."""
    return (
        min(asked.choices.keys() - {asked.right_letter}) if asked.choices else OFF_THE_POINT[asked.position]
    )


def typing(text):
    """The same words for every question that takes any, and a miss for the others."""
    return lambda asked: wrongly(asked) if asked.choices else text


async def tap_letter(member, letter):
    message = next(seen for seen in reversed(member.seen()) if letter in seen.buttons)
    return await member.press((message, message.buttons[letter]))


async def give(member, asked, way):
    """On Discord."""
    if asked.choices:
        return await tap_letter(member, way(asked))
    message = next(seen for seen in reversed(member.seen()) if {"Answer", "作答"} & seen.buttons.keys())
    await member._press(message, *message.buttons.values())
    return await member._act(member.submit(way(asked)))


async def play_live(world, ways, seconds=45):
    """To the end of the open round, each member in their way. Returns the questions."""
    seen = []
    while asked := await live_question(world):
        seen.append(asked)
        for member, way in ways.items():
            await give(member, asked, way)
        if await live_question(world) == asked:
            await world.wait(seconds)
    return seen


async def play_alone(member, way):
    """Returns all that they were told."""
    told = [await member.say("/group solo")]
    while asked := await own_question(member):
        told.append(await give(member, asked, way))
    return "\n\n".join(told)
