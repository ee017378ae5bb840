"""Someone who plays a round of words, and knows each but those named."""

from core.words import rounds
from core.words.store import Stage


async def on_screen(person):
    """The open round and its card, which stand in for the learner's memory."""

    def read(tx, learner):
        round_ = rounds.current(tx, learner)
        return round_, round_ and rounds.card_of(tx, round_).card

    return await person.world.db.run(read, await person.learner())


async def tap_option(person, round_, option):
    message = next(each for each in reversed(person.seen()) if round_.options[option] in each.buttons)
    return await person.press((message, message.buttons[round_.options[option]]))


async def play(person, misses=lambda card: False, seconds=0, until=None):
    """Returns the stage of each tap."""
    stages = []
    while (shown := await on_screen(person))[0] and shown[0].steps[0].stage != until:
        round_, card = shown
        person.world.clock.time += seconds
        stages.append((step := round_.steps[0]).stage)
        if step.stage == Stage.MEET:
            await person.tap("▶")
        else:
            is_missed = misses(card) and not step.misses
            await tap_option(person, round_, (round_.right[0] + is_missed) % len(round_.options))
    return stages
