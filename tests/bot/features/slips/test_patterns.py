from collections import Counter
from datetime import timedelta

from core.cards.model import MEND
from core.language.patterns import Finding, Pattern
from core.marking.prompts import Ask
from core.review.store import study_cards
from core.slips import filing, lessons
from core.slips.rates import Tally, Trend
from core.slips.store import Slip, Source
from tests.fakes.scenes import LATE, REPLIES, play

MISSING = Pattern.ARTICLE_MISSING


async def filed(person):
    learner = await person.learner()
    written = await person.world.db.run(filing.with_errors, learner.id, learner.day(0))
    return [
        (each.source, finding.pattern) for each in written for slip in each.slips for finding in slip.findings
    ]


async def write(person, *, sound=0, faulty=0):
    learner = await person.learner()
    slips = [
        Slip(f"We need plan {n}.", f"We need a plan {n}.", (Finding(MISSING, "plan", "a plan"),))
        for n in range(faulty)
    ]
    right = [f"We have a plan {n}." for n in range(sound)]
    await person.world.db.run(filing.file, learner, Source.DRAFT, right, slips)


async def test_errors_from_a_quiz_a_scene_and_a_draft_recur_and_come_back(world, learner, with_models):
    await learner.say("/quiz")
    await learner.answer_rightly()
    await learner.say("I'm still waiting for feedback from client.")
    await learner.say("/stop")
    await learner.say(LATE)
    await play(learner, [*REPLIES[:3], "Could you find engineer to help me?"])
    assert "One minute" not in str(learner.last.buttons)
    world.clock.time += 60
    await learner.say("/check Falcon have new problem with the server.")
    assert {source for source, pattern in await filed(learner) if pattern == MISSING} == set(Source)
    told = await learner.tap("One minute: Missing article")
    assert "Could you find an engineer" in told and "Fresh ones to come this week: 3" in told
    assert "That's it" in await learner.tap("B") and "other one" in await learner.tap("A")

    mine = await learner.learner()
    to_mend = [s for s in await world.db.run(study_cards, mine.id) if s.card.kind == MEND]
    today = mine.day(world.clock.time)
    assert [s.progress.due_day - today for s in to_mend] == [timedelta(days) for days in (1, 2, 4, 7)]
    await learner.tap("One minute")
    assert len([s for s in await world.db.run(study_cards, mine.id) if s.card.kind == MEND]) == 4

    await world.wait(86400)
    await learner.say("/review")
    while (prompt := await learner.prompt()).ask != Ask.MEND:
        await learner.answer_rightly()
    assert prompt.cue == to_mend[0].card.text
    told = await learner.say(prompt.cue)
    assert "❌" in told and "One countable thing" in told


async def test_a_sentence_from_a_draft_returns_private_and_with_only_that_error(learner, with_models):
    await learner.say("/check Falcon have new problem with the server.")
    await learner.say("/patterns")
    await learner.tap("Missing article")
    studied = await learner.card("Falcon")
    assert (studied.card.text, studied.card.private) == ("Falcon has new problem with the server.", True)


async def test_the_lesson_follows_a_quiz_by_itself(learner):
    await write(learner, faulty=3)
    await learner.say("/quiz")
    assert "One minute: Missing article" in await learner.finish()


async def test_an_answer_that_is_taken_back_takes_its_error_with_it(learner):
    await learner.say("/quiz")
    await learner.say("We're on track to finish in Friday.")
    assert await filed(learner) == [(Source.QUIZ, Pattern.PREPOSITION_WRONG)]
    await learner.say("/undo")
    assert await filed(learner) == []


async def test_the_report_gives_errors_per_100_words_and_what_has_improved(world, learner):
    await write(learner, sound=4, faulty=2)
    assert "too few words for a rate" in await learner.say("/patterns")
    await world.wait(86400)
    await write(learner, sound=8, faulty=8)
    await world.wait(7 * 86400)
    await write(learner, sound=19, faulty=1)
    told = await learner.say("/report")
    assert "Missing article 1 (×1), before 10" in told and "Improved: Missing article 10 → 1" in told


def test_a_fall_that_chance_explains_is_no_improvement():
    def improved(before, now):
        return Trend(Tally(200, Counter({MISSING: now})), Tally(200, Counter({MISSING: before}))).improved

    assert (improved(3, 1), improved(8, 1), improved(1, 8)) == ([], [MISSING], [])


async def test_me_agrees_with_its_evidence_and_says_how_sure_it_is(learner):
    await write(learner, sound=13, faulty=8)
    await learner.say("/quiz")
    await learner.answer_rightly()
    told = await learner.say("/me")
    assert "Articles 62% (13/21 right, probably 44–77%)" in told
    assert "Too few answers for a figure: Status update 1/1" in told


async def test_an_archive_carries_errors_lessons_and_their_cards(world, learner):
    await write(learner, sound=2, faulty=3)
    await learner.press((learner.last, f"pattern.teach:{MISSING}"))
    await learner.say("/settings language zh-hant")
    await learner.say("/export json")
    other = world.on_telegram(2)
    await other.send_file("mynah.json", learner.last.file)
    assert await filed(other) == await filed(learner) != []
    assert await world.db.run(lessons.owed, await other.learner()) is None
    assert (await other.card("We need plan")).card.kind == MEND
    cards = [(await person.card("on track to finish")).card for person in (learner, other)]
    assert cards[0] == cards[1] and (await other.learner()).language == "zh_Hant"
