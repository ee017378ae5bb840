import pytest

from tests.fakes.model_server import calls


@pytest.fixture
async def student(world):
    """With 90 minutes a day, and ten days to go."""
    person = world.on_telegram()
    for text in ("/start", "Shanghai", "/goal 11 March"):
        await person.say(text)
    await person.tap("Minutes")
    await person.say("90")
    await person.say("/syllabus maths\nLimits 1h\nDerivatives\nIntegrals 3h")
    return person


async def test_each_block_names_its_work_and_no_open_one_looks_done(student):
    told = await student.say("/plan")
    assert (
        "⬜ 1. maths · 45 min\n      Limits\n⬜ 2. maths · 45 min\n      Limits (finish it), Derivatives"
        in told
    )
    assert "🟢 maths 0/3: finished around Mar 4, 7 days before the exam" in told
    assert "✅" not in told + "".join(student.last.buttons)


async def test_what_was_not_done_is_carried_over(world, student):
    await student.say("/plan")
    await student.tap("Done: 1")
    await world.wait(86400)
    told = await student.say("/plan")
    assert "↪ Limits (finish it), Derivatives (carried over)" in told and "around Mar 5" in told
    assert "maths 1/3" in await student.tap("Done: 1")
    assert "maths 0/3" in await student.tap("Reopen")


async def test_a_syllabus_that_will_not_fit_says_what_it_needs(student):
    told = await student.say("/syllabus maths: Series 10h, Past papers 4h")
    assert "not finished by the exam" in told and "34 min more a day" in told
    await student.tap("4")
    assert "🟢 maths 1/5" in student.last.text


async def test_finishing_a_chapter_early_moves_the_days_blocks_on(student):
    await student.say("/plan")
    await student.say("/syllabus maths")
    await student.tap("1")
    assert "Limits" not in await student.say("/plan") and "Derivatives" in student.last.text


async def test_focus_counts_towards_the_plan(world, student):
    assert "In today's plan: maths · Limits" in await student.say("/focus")
    await world.wait(25 * 60)
    assert "25 of 90 min done" in student.last.text
    assert "⬜ 1. maths · 25/45 min" in await student.tap("Today's plan")
    await student.say("/focus 60")
    await world.wait(30 * 60)
    await student.tap("Stop early")
    told = await student.say("/plan")
    assert "55 of 90" in told and "✅ 1. maths · 45 min" in told and "⬜ 2. maths · 10/45 min" in told
    await world.wait(86400)
    assert "Limits · 5 min left" in await student.say("/syllabus maths")


async def test_focus_goes_to_the_subject_that_is_named_and_outlasts_a_new_plan(world, student):
    await student.say("/syllabus 政治：马原、史纲")
    assert "政治 · 马原" in await student.say("/focus 政治 20分钟")
    await world.wait(20 * 60)
    await student.say("/goal 12 March")
    assert "政治 · 20/" in await student.say("/plan")
    assert "马原 · 1 h 40 min left" in await student.say("/syllabus 政治")


async def test_a_pasted_table_of_contents_is_noticed(student):
    assert "Which subject" in await student.say("第一章 行列式\n第二章 矩阵\n第三章 向量")
    assert "线代 0/3" in await student.say("线代")
    assert "线代 0/3" in await student.say("考前学得完吗")


async def test_the_tutor_can_add_chapters_and_that_can_be_undone(llm, pupil):
    llm.will(
        calls(("add_chapters", {"subject": "maths", "chapters": ["Sets, maps 2h"]})),
        calls(("syllabus_outlook", {})),
    )
    await pupil.say("go")
    assert "Sets, maps" in llm.results[-1]
    await pupil.tap("Undo")
    assert "no chapters yet" in await pupil.say("/syllabus")


async def test_one_paste_may_hold_several_subjects(student):
    told = await student.say("/syllabus 高等数学\n极限 2h\n导数 3h\n政治\n马原 20小时")
    assert "高等数学 0/2" in told and "政治 0/1" in told


async def test_some_tasks_can_be_removed(student):
    await student.tap("Remove some")
    assert "such as" in await student.say("4")
    told = await student.say("1-2")
    assert "1. Integrals" in told and "Limits" not in told


async def test_saying_that_a_chapter_is_finished_ticks_it(student):
    await student.say("/syllabus 政治：第一章 物质、第二章 实践")
    assert "Finished" not in await student.say("第一章学完了吗")
    assert "政治 1/2" in await student.say("政治第一章已经学完了")
    assert "maths 1/3" in await student.say("I've finished derivatives")


async def test_study_told_in_words_counts_for_its_subject_and_can_be_undone(student):
    assert "60 of 90" in await student.say("I just studied maths for 60 minutes")
    await student.tap("Undo")
    assert "0 of 90" in await student.say("/plan") and "maths 0/3" in student.last.text
    assert "of 90" not in await student.say("I studied maths for 60 minutes yesterday")


async def test_a_subject_may_be_named_for_short(student):
    await student.say("/syllabus 线性代数：矩阵、向量")
    assert "线性代数 · 矩阵" in await student.say("/focus 线代 20")


async def test_a_pomodoro_alone_counts_no_people(world, student):
    await student.say("/settings language zh")
    await student.say("/focus 1")
    await world.wait(60)
    assert "专注完成" in student.last.text
