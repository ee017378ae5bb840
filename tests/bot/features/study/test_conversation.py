"""One suite, run on every platform."""

import csv
import io

from core.review.rules import standing

FIRST = "We're on track to finish by Friday."


async def test_first_card_is_two_taps_away(person):
    assert "time zone" in await person.say("/start")
    offer = await person.tap("Beijing")
    assert "08:00" in offer and "20:30" in offer
    cards = await person.tap("Starter pack")
    assert cards.count("🆕") == 5 and FIRST in cards and "finish by ___." in cards


async def test_a_whole_day_and_the_next(world, person):
    await person.onboard()
    await world.wait_until("20:30")
    assert "5 questions" in person.last.text
    assert "1/5" in await person.tap("Start")
    correction = await person.say("We're on track to finish in Friday")
    assert "Almost (preposition)" in correction and "Back tomorrow" in correction and "2/5" not in correction
    await person.tap("Next")
    both = await person.answer_rightly()
    assert "Right!" in both and "3/5" in both and "Right!" in person.last.text
    assert "4 right, 1 almost" in await person.finish()

    await world.wait_until("08:00")
    assert "review of 1 card" in person.last.text
    assert "🆕" not in await person.say("/learn")
    await person.tap("Start the review")
    await person.say("I don't know")
    assert "Once more" in await person.tap("Next")
    cards = await person.say("I don't know")
    assert "Today: scope · 5 cards" in cards and cards.count("🆕") == 2 and FIRST in cards
    assert (await person.card(FIRST)).progress.attempts == 3


async def test_hint_skip_stop_resume_and_undo(person):
    await person.onboard()
    await person.say("/quiz")
    assert "t____" in await person.tap("Hint")
    await person.answer_rightly()
    assert (await person.card(FIRST)).progress.mastery == 1.5
    assert "1/5" in await person.say("/undo")
    state = (await person.card(FIRST)).progress
    assert (state.mastery, state.attempts, state.stability) == (1, 0, None)
    assert "2/5" in await person.tap("Skip")
    answer = (await person.prompt()).accepted[0]
    assert "Stopped" in await person.say("/stop")
    assert "paused" in await person.say(answer)
    assert "2/5" in await person.say("/resume")
    assert "4 right, 1 skipped" in await person.finish()
    assert len(standing(await person.reviews())) == 4


async def test_unsure_changes_nothing_until_it_is_marked(world, person):
    await person.onboard()
    await person.say("/quiz")
    before = await person.card(FIRST)
    told = await person.say("We're on course to finish by Friday")
    assert "may be right" in told and FIRST in told
    assert await person.card(FIRST) == before
    assert "2/5" in await person.tap("I was right")
    after = await person.card(FIRST)
    assert after.progress.mastery == 2 and "We're on course to finish by Friday" in after.texts
    assert "already marked" in await person.tap("I was right")
    await person.say("/undo")
    assert await person.card(FIRST) == before


async def test_cards_are_added_found_edited_and_deleted(person):
    told = await person.say("/add <b>*bold*</b> @everyone | 粗体\nno bar\n碰一下｜touch base")
    assert (
        "Added: <b>*bold*</b> @everyone" in told and "Line 2 skipped" in told and "Added: touch base" in told
    )
    assert (await person.card("touch base")).utility == 4
    assert "Added a meaning" in await person.say("/add Touch base | 联系")
    assert "1–1 of 1" in await person.say("/cards 联系")
    await person.tap("1")
    await person.tap("Edit")
    await person.tap("Utility")
    assert "from 1 to 5" in await person.say("nine")
    assert "Utility: 2" in await person.say("2")
    assert "never go to an outside" in await person.tap("Make private")
    await person.tap("Suspend")
    assert "touch base" not in await person.say("/learn")
    await person.tap("Delete")
    await person.tap("Delete")
    assert "No card matches" in await person.say("/cards touch")


async def test_a_file_is_imported_and_exported(person):
    content = "My words\n\n中文;English\n风险;risk\n危险;risk\n;scope\n求和;=SUM(A1)\n".encode("gb18030")
    assert "I read it as GB18030" in await person.send_file("words.csv", content)
    told = await person.tap("Yes, import")
    assert "2 added, 1 merged, 2 skipped" in told and "Line 6 skipped: the meaning is empty" in told
    assert "0 added, 0 merged" in await person.send_file("words.csv", content.decode("gb18030").encode())
    await person.say("/export")
    exported = person.last.file
    rows = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    assert [(row["text"], row["other_meanings"]) for row in rows] == [("risk", "危险"), ("'=SUM(A1)", "")]
    assert "0 added, 0 merged, 2 skipped" in await person.send_file("again.csv", exported)
    assert "damaged" in await person.send_file("deck.csv", b"PK\x03\x04rest")


async def test_slot_and_used_today(person):
    await person.onboard()
    await person.tap("Make it yours")
    await person.tap("on track")
    assert "We're on track to finish by next week." in await person.say("next week")
    await person.say("/add touch base | 碰一下")
    await person.say("/settings cards 6")
    await person.say("/learn")
    for _ in range(2):
        await person.tap("Used one today")
        await person.tap("touch base")
    assert (await person.card("touch base")).utility == 5
    assert await person.reviews() == []


async def test_settings_and_language(person):
    await person.say("/settings")
    await person.tap("Evening")
    assert "can't read" in await person.say("25:00")
    assert "Evening: 21:15" in await person.say("9:15pm")
    await person.tap("Daily size")
    assert "20 cards (10 new)" in await person.tap("Exam")
    assert "设置" in await person.tap("中文")
    assert "今日主题：风险 · 20 张" in await person.say("/learn 风险")


async def test_forgetme_leaves_nothing(world, person):
    await person.onboard()
    await person.say("/add my secret project | 机密")
    await person.say("/quiz")
    await person.answer_rightly()
    await person.say("/forgetme")
    assert "deleted" in await person.tap("Delete everything")
    assert await person.learner() is None
    await world.db.flush_log()
    assert not any(b"secret project" in path.read_bytes() for path in (world.folder / "data").glob("*.db*"))


async def test_the_large_deck_carries_the_daily_loop(world, person, shared):
    await person.say("/settings zone Shanghai")
    told = await person.send_file("tatoeba.tsv", (shared / "decks/tatoeba-cmn-eng.tsv").read_bytes())
    assert "29,155 rows" in told
    assert '"Look," she said.' in await person.say('/cards "Look," she')
    assert (await person.say("/learn")).count("🆕") == 5
    await person.say("/quiz")
    await person.say("banana")
    await person.tap("Next")
    assert "4 right, 1 missed" in await person.finish()
    await world.wait_until("20:00")
    await world.wait_until("08:00")
    await person.tap("Start the review")
    assert (await person.finish()).count("🆕") == 2
