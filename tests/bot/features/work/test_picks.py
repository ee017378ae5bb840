import json

from tests.fakes.documents import FILES, SENTENCES, TEXT, own_cards
from tests.fakes.model_server import calls, says


async def test_ticked_picks_are_added_private_and_blanked_and_one_undo_takes_them_back(person):
    await person.onboard()
    await person.say("/add launch | 上线")
    told = await person.send_file("notes.docx", FILES["notes.docx"])
    assert "1. push back  提出异议；推迟" in told.replace("\\", "") and "since you have them: 1" in told
    await person.tap("✅ 3")
    assert "Priya" not in await person.tap("Blank names")
    add = person.button("Add the 2 ticked")
    assert "Added 2 cards" in await person.press(add)
    cards = await own_cards(person)
    assert cards.keys() == {"launch", "push back", "keep … in the loop"} and cards["push back"].private
    assert cards["push back"].examples == (
        "[name] said that we may need to push back the launch by [number] weeks.",
    )
    assert "Priya" not in repr(cards)
    await person.tap("Undo")
    assert (await own_cards(person)).keys() == {"launch"}


async def test_a_list_is_its_owners_and_is_added_once(world, learner):
    await learner.say(f"/phrases {TEXT}")
    add = learner.button("Add the")
    assert "out of date" in await world.on_telegram(2).press(add)
    await learner.press(add)
    assert "out of date" in await learner.press(add)
    assert "cards for all that I found" in await learner.say(f"/phrases {TEXT}")


async def test_a_pick_is_studied_with_its_sentence_and_undo_then_keeps_it(world, learner):
    await learner.say("/phrases Could you keep me in the loop on this?")
    await learner.tap("Add the")
    undo = learner.button("Undo")
    await learner.say("/quiz")
    await learner.finish()
    assert "“Could you keep me in the loop on this?”" in await learner.say("/more")
    await learner.say("/settings review 20")
    await world.wait(86000)
    await learner.say("/review")
    while "同步" not in (await learner.prompt()).cue:
        await learner.answer_rightly()
    assert "Could you ___ on this?" in learner.last.text
    assert "✅" in await learner.say("keep me in the loop")
    assert "but for the 1" in await learner.press(undo) and await own_cards(learner)


async def test_a_long_list_has_pages_and_only_what_was_seen_starts_ticked(learner):
    expressions = (
        "touch base, circle back, roll out, push back, loop in, ramp up, wrap up, sign off, kick off, go live"
    )
    assert "Worth learning: 10" in await learner.say(f"/phrases We will {expressions}.")
    assert "⬜ 10." in await learner.tap("Next")
    await learner.tap("⬜ 10")
    assert "Added 9 cards" in await learner.tap("Add the 9")


async def test_a_word_list_in_a_text_file_is_still_a_deck(learner):
    assert "2 added" in await learner.send_file("words.txt", "risk\t风险\nscope\t范围\n".encode())
    assert "Worth learning: 4" in await learner.send_file("mail.txt", FILES["mail.txt"])


async def test_the_tutor_picks_and_adds_as_one_write(llm, pupil):
    cards = ["push back | 推迟 | We may push back the date.", "circle back | 回头再谈"]
    llm.will(calls(("pick_phrases", {"text": TEXT})), calls(("add_cards", {"cards": cards})))
    assert "Added 2 cards" in await pupil.say("/ask go") and "keep … in the loop" in llm.results[0]
    assert all(card.private for card in (await own_cards(pupil)).values())
    await pupil.tap("Undo")
    assert await own_cards(pupil) == {}


async def test_a_model_refines_the_list_only_on_a_tap_and_only_from_the_text(llm, pupil):
    await pupil.say(f"/phrases {TEXT}")
    await pupil.tap("Blank names")
    offered = [
        ("push back", "push back", "推迟"),
        ("need to", "need to", "需要"),
        ("on hold", "on hold", "搁置"),
    ]
    picks = [dict(zip(("text", "used", "meaning"), each, strict=True)) for each in offered]
    llm.will(says(json.dumps({"picks": [*picks, 7, {"text": 1}]})))
    assert llm.requests == []
    told = await pupil.tap("Fit the meanings")
    assert "✅ 1. push back  推迟\n" in told and "⬜ 5. need to" in told and "on hold" not in told
    assert "Priya" not in llm.sent + told
    assert "as it was" in await pupil.tap("Fit the meanings")


async def test_after_check_a_short_text_file_is_a_draft_and_a_table_is_still_a_deck(learner):
    await learner.say("/check")
    assert "no errors" in await learner.send_file("message.txt", b"I will look at it today.")
    await learner.say("/check")
    assert "1 added" in await learner.send_file("words.csv", "the risk,风险\n".encode())


async def test_a_private_picks_sentence_is_kept_from_a_model_and_its_expression_is_not(llm, pupil):
    await pupil.say(f"/phrases {TEXT}")
    await pupil.tap("Add the")
    await pupil.say(f"/ask Is it rude to push back? {SENTENCES[0]}")
    assert "rude to push back" in llm.sent and "Priya" not in llm.sent
