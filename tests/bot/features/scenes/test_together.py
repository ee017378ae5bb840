"""Two members in one scene, and a scene as homework."""

import re

import pytest

from core.accounts.erasing import forget
from core.groups.store import rounds
from tests.bot.features.groups.test_groups import open_group, public
from tests.fakes.classroom import open_class
from tests.fakes.scenes import LATE, REPLIES, latest, play
from tests.fakes.speech import spoken

pytestmark = pytest.mark.usefixtures("silent")
CUES = ("Morning! Is Friday still okay?", "Why is that?", "When will it be ready?", "Do you need anything?")


async def test_two_members_play_and_each_gets_a_private_debrief(world, server):
    await open_group(server)
    lead, partner, other = (server.person(name) for name in ("Lead", "Partner", "Other"))
    await lead.in_group.say(LATE)
    assert "someone else" in await lead.in_group.tap("take that part")
    await partner.in_group.tap("take that part")
    assert "taken" in await other.in_group.tap("take that part")
    assert "no part" in await other.in_group.fill("Type it", "Hello there.")
    assert "partner's turn" in await lead.in_group.fill("Type it", REPLIES[0])
    for number, (cue, reply) in enumerate(zip(CUES, REPLIES, strict=True)):
        await partner.in_group.fill("Type it", cue)
        if number == 1:
            await world.restart()
            await lead.say("This is only for Mynah.")
            assert "Name the cause" in await lead.in_group.tap("Hint")
        await lead.in_group.fill("Type it", reply)
    seen = public(server)
    assert f"Partner: {CUES[1]}" in seen and f"Lead: {REPLIES[3]}" in seen and "What's holding it up?" in seen
    assert not any(word in seen for word in ("Goals 3/3", "only for Mynah", "Name the cause"))
    mine, theirs = ("\n".join(message.text for message in person.seen()) for person in (lead, partner))
    assert (
        "Goals 3/3" in mine and "🎬 Stand-up" in theirs and "Goals" not in theirs and REPLIES[0] not in theirs
    )
    assert "Goals 3/3" in await lead.in_group.tap("My debrief") and await world.db.run(rounds.count) == 0
    assert CUES[0] not in str(await latest(lead))


async def test_on_telegram_a_line_is_a_reply_or_a_voice_note_and_either_may_end_it(world):
    lead = await open_class(world, 10, -100)
    partner = world.on_telegram(11)
    await lead.in_group.say(LATE)
    await partner.in_group.tap("take that part")
    told = await partner.in_group.send(text=CUES[0], reply_to_message=partner.in_group.last.source)
    assert "your reply" in told
    await lead.in_group.tap("Speak it")
    assert "post its words" in lead.last.text
    await lead.speak(spoken(REPLIES[0]))
    assert "days late" in lead.in_group.last.text and "holding it up" in lead.in_group.last.text
    assert "private debrief" in await partner.in_group.tap("Finish")
    assert "Goals 1/3" in lead.seen()[-2].text and "words a minute" in lead.seen()[-2].text


async def test_a_partner_who_is_forgotten_leaves_the_other_free(world):
    lead = await open_class(world, 10, -100)
    partner = world.on_telegram(11)
    await lead.in_group.say(LATE)
    await partner.in_group.tap("take that part")
    for person, text in ((partner, CUES[0]), (lead, REPLIES[0])):
        await person.in_group.send(text=text, reply_to_message=person.in_group.last.source)
    await world.db.run(forget, await partner.learner())
    assert (await latest(lead)).step == 1 and "Your goals" in await lead.say("/rehearse")
    assert "🗣" in lead.last.text


async def test_a_teacher_sets_a_scene_and_sees_the_goals(world, member, console):
    assert "Stand-up: running late" in await console("/homework")
    await console("/homework/scene", 400, scene="no-such-scene", due="2027-03-04")
    await console("/homework/scene", scene="stand-up-running-late", due="2027-03-04")
    await world.wait(60)
    assert "a scene to rehearse" in member.last.text

    await member.say(LATE)
    assert "handed in" not in await play(member)
    assert "Your teacher will see" in await member.tap("Start")
    await member.say(REPLIES[0])
    assert "once you play it to the end" in await member.tap("Finish")
    await member.tap("Start")
    told = await play(
        member, [*REPLIES[:3], "A second brain would be nice.", "No thanks, I can handle it myself."]
    )
    assert "handed in: 2 of 2" in told and "for your teacher to mark" in told
    assert "A second brain would be nice. / No thanks" in await console("/marks")
    assert re.search(r"2/2\s*<br><span[^>]*>1 to mark", await console("/homework/1"))
    assert "no homework" in await member.say("/homework")
    page = await console(f"/pupils/{(await member.learner()).id}")
    assert REPLIES[2] in page and REPLIES[1] not in page
    await console("")
