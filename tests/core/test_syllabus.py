from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Refusal
from core.plan import blocks, contents, problem_details
from core.plan.blocks import Block, Tick
from core.plan.goal import parse_subjects
from core.plan.problem_details import Details
from core.plan.syllabus import Task


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("极限、导数，积分 3小时", [("极限", 120), ("导数", 120), ("积分", 180)]),
        ("Limits, 6h, Series (tests, sums) 90 min", [("Limits", 360), ("Series (tests, sums)", 90)]),
        ("1. Sets, maps\n2) Limits (1.5 hours)", [("Sets, maps", 120), ("Limits", 90)]),
        ("目录\n第一章 函数 ……… 1\n第二章 导数......23", [("第一章 函数", 120), ("第二章 导数", 120)]),
        (
            "- 2010 年真题\n- 做题两个半小时\n- 背诵 半小时",
            [("2010 年真题", 120), ("做题两个半小时", 120), ("背诵", 30)],
        ),
        ("1.1 Sets\nExercises\nExercises", [("1.1 Sets", 120), ("Exercises", 120), ("Exercises (2)", 120)]),
        (
            "第一章 函数 5小时\n  1.1 映射 1h\n  1.2 数列\n  1.3 连续\n第二章 导数\n第一节 定义\n刷题 3天",
            [
                ("1.1 映射", 60),
                ("1.2 数列", 120),
                ("1.3 连续", 120),
                ("第二章 第一节 定义", 120),
                ("刷题", 360),
            ],
        ),
        ("✅ 极限\n[x] 导数\n积分（已完成）\n级数", [("极限", 0), ("导数", 0), ("积分", 0), ("级数", 120)]),
    ],
)
def test_chapters_are_read_as_they_are_typed_or_pasted(text, tasks):
    assert [(task.title, task.left) for task in contents.parse(text)] == tasks


@pytest.mark.parametrize(
    "text", ["", "- \n…", "\n".join(f"task {n}" for n in range(201)), "Limits 900 hours"]
)
def test_a_list_past_a_limit_is_refused(text):
    with pytest.raises(Refusal, match="bad-task"):
        contents.parse(text)


BLOCKS = st.lists(st.builds(Block, st.sampled_from("ab"), st.integers(1, 45)), max_size=12)
TASKS = st.lists(st.integers(5, 200), max_size=6).map(
    lambda lengths: [Task(0, 0, "a", f"t{n}", m) for n, m in enumerate(lengths)]
)


@given(BLOCKS, TASKS)
def test_tasks_fill_blocks_in_order_and_none_gets_more_than_it_needs(day, tasks):
    filled = blocks.with_work(day, {"a": tasks})
    given_to = blocks.work_done([replace(block, tick=Tick.DONE) for block in filled])
    assert all(sum(work.minutes for work in block.work) <= block.minutes for block in filled)
    minutes = [given_to["a", task.title] for task in tasks if given_to["a", task.title]]
    assert minutes[:-1] == [task.left for task in tasks[: len(minutes)]][:-1]
    assert all(given_to["a", task.title] <= task.left for task in tasks)
    assert bool(minutes) == bool(tasks and any(block.subject == "a" for block in day))


@given(BLOCKS, TASKS, st.lists(st.integers(1, 100), max_size=5))
def test_no_focused_minute_is_lost_or_counted_twice(day, tasks, pomodoros):
    day, spent = blocks.with_work(day, {"a": tasks}), Counter()
    for minutes in pomodoros:
        day = blocks.with_focus(day, minutes, "a")
        spent = blocks.work_done(day)
        day = blocks.with_work(day, {"a": [replace(task, spent=spent["a", task.title]) for task in tasks]})
        assert +blocks.work_done(day) == +spent
    assert sum(block.done for block in day) == min(sum(pomodoros), sum(block.minutes for block in day))
    assert all(spent["a", task.title] <= task.minutes for task in tasks)


@pytest.mark.parametrize(
    ("caption", "details"),
    [
        ("错题 数学 答案：B，错因：粗心", Details("", "B", "数学", "", "粗心")),
        ("物理第3题，我选了A，答案是D，单位看错了", Details("第3题", "D", "物理", "", "我选了A，单位看错了")),
        ("答案 ACD 漏了C", Details("", "ACD", cause="漏了C")),
        ("答案 x=1，y=2", Details("", "x=1，y=2")),
        ("不会做，选B", Details("不会做", "B")),
        ("加到错题本，线代 第12题 答案是 2", Details("第12题", "2", "线代")),
        ("这道题做错了，正确答案选C", Details("", "C")),
        ("/mistakes x = 3 | maths | equations", Details("", "x = 3", "maths", "equations")),
        (
            "add this to my mistake book. answer: 4, solution: so the answer is 2+2",
            Details("", "4", solution="so the answer is 2+2"),
        ),
        (
            "错题\n答案：|x|\n解析：先平方，\n答案是 |x|\n错因：漏了绝对值",
            Details("", "|x|", "", "", "漏了绝对值", "先平方，\n答案是 |x|"),
        ),
    ],
)
def test_a_caption_is_read(caption, details):
    assert problem_details.is_for_the_book(caption)
    assert problem_details.of_caption(caption, []) == details


@pytest.mark.parametrize(
    "caption", ["", "这道题怎么做？", "答案是B，为什么？", "is there a mistake in this?", "帮我看看有没有错"]
)
def test_a_question_about_a_photo_is_not_for_the_book(caption):
    assert not problem_details.is_for_the_book(caption)


def test_a_problems_own_words_are_no_label():
    text = "If the answer is 5, what is x? | 2"
    assert problem_details.details_in(text) == Details("If the answer is 5, what is x?", "2")
    assert problem_details.details_in("下列答案是正确的吗 | 是") == Details("下列答案是正确的吗", "是")


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("数学 英语 专业课408", [("数学", 1), ("英语", 1), ("专业课408", 1)]),
        ("数学 3 英语 2", [("数学", 3), ("英语", 2)]),
        ("数学150，考研 英语100", [("数学", 150), ("考研 英语", 100)]),
        ("linear algebra 2", [("linear algebra", 2)]),
    ],
)
def test_spaces_part_chinese_subjects(text, subjects):
    assert [(each.name, each.weight) for each in parse_subjects(text)] == subjects
