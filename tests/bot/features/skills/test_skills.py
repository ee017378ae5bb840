import json

import pytest

from core.plan.journal import journal
from core.teaching import skills
from tests.fakes.model_server import calls, says


def file_of(*entries, **changes):
    listed = [
        {"id": key, "name": key.title(), "description": "", "promptFragment": text, "sourceLanguage": "en-US"}
        | changes
        for key, text in entries
    ]
    return json.dumps(
        {"$schema": "openmaic.skill.v1", "exportedAt": "2027-01-01T00:00:00Z", "skills": listed}
    )


def system(llm):
    return llm.requests[-1]["messages"][0]["content"]


async def test_attach_reorder_fork_and_restore(llm, person):
    await person.onboard()
    await llm.connect(person)
    await person.say("/skills")
    await person.tap("Questions")
    await person.tap("➕ Socratic")
    told = await person.tap("➕ Direct")
    assert "holds the answer back" in told and "tokens a turn" in told
    assert "Direct instruction → Socratic" in await person.tap("⬆ Direct")
    await person.say("explain articles")
    assert system(llm).index("Give the answer first") < system(llm).index("Lead with questions")
    await person.say("/skills")
    await person.tap("All skills")
    await person.tap("Socratic")
    assert "Delete" not in person.last.buttons
    await person.tap("Prompt")
    await person.say("Only **riddles**.")
    restore = person.button("Restore default")
    await person.say("explain articles")
    assert "Only **riddles**." in system(llm) and "Lead with" not in system(llm)
    await person.press(restore)
    await person.tap("Yes")
    await person.say("explain articles")
    assert "Lead with questions" in system(llm)


async def test_again_as_is_tagged_and_repeats_no_write(world, llm, pupil):
    note = calls(("save_note", {"text": "articles"}))
    llm.will(note, says("First way."), note, says("Second way."))
    await pupil.say("explain articles, keeping a record")
    await pupil.tap("Again as")
    assert await pupil.tap("Socratic") == "🎓 Socratic\n\nSecond way."
    assert "Lead with questions" in system(llm) and "First way" not in json.dumps(llm.requests[-1])
    assert len(await world.db.run(journal.where)) == 1


async def test_translate_hide_and_export(llm, pupil):
    await pupil.say("/skills")
    await pupil.tap("All skills")
    await pupil.tap("Socratic")
    await pupil.tap("Hide")
    await pupil.tap("Translated copy")
    llm.will(says('{"name": "提问式", "description": "", "prompt": "用提问引导。"}'))
    assert "用提问引导" in await pupil.say("中文")
    await pupil.tap("Export")
    [copy] = json.loads(pupil.last.file)["skills"]
    assert (copy["promptFragment"], copy["sourceLanguage"]) == ("用提问引导。", "zh")
    await pupil.say("/skills")
    await pupil.tap("Questions")
    assert "➕ Socratic" not in pupil.last.buttons and "➕ 提问式" in pupil.last.buttons


async def test_clashes_are_settled_before_anything_is_written(world, learner):
    assert "3 added" in await learner.say(file_of(("a", "1"), ("b", "1"), ("c", "1")))
    second = file_of(("a", "2"), ("b", "2"), ("c", "2"), ("d", "2"))
    assert "is taken" in await learner.send_file("x.maic-skill.json", second.encode("utf-16"))
    await learner.tap("Overwrite")
    assert len(await world.db.run(skills.skills.where)) == 3
    await learner.tap("Keep all")
    held = {skill.key: skill.prompt for skill in await world.db.run(skills.skills.where)}
    assert held == {"a": "1", "b": "1", "c": "1", "b-2": "1", "c-2": "1", "d": "1"} | dict.fromkeys(
        ("a", "b-2", "c-2", "d"), "2"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (file_of(("fine", "1"), ("wordy", "x" * 10_000)), "“Wordy” is too long"),
        (file_of(("fine", "1")).ljust(1_000_000), "x.maic-skill.json is too big"),
        (file_of(("fine", "1"), name=7), "“name”"),
        (file_of(("a", "1"), ("a", "2")), "twice"),
        (file_of(("fine", "1"))[:-2], "valid JSON"),
        ("[]", "$schema"),
    ],
    ids=range(6),
)
async def test_a_bad_file_changes_nothing(world, learner, content, cause):
    assert cause in await learner.send_file("x.maic-skill.json", content.encode())
    assert await world.db.run(skills.skills.where) == []


async def test_a_group_has_its_own_skills(world, llm, pupil):
    world.api.admins.add(pupil.id)
    await pupil.in_group.say("/skills")
    assert "this group" in pupil.last.text
    await pupil.tap("Questions")
    stranger = world.on_telegram(2)
    assert "/group setup" in await stranger.press(pupil.button("➕ Socratic"))
    await pupil.tap("➕ Socratic")
    await pupil.in_group.say("@mynah_test_bot explain articles")
    assert "Lead with questions" in system(llm)
    await pupil.say("explain articles")
    assert "Lead with questions" not in system(llm)
