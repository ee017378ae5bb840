import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.classroom import rubrics
from core.classroom.store import Basis, Piece
from core.errors import Refusal

ESSAY = "I am sorry for the delay. However, we will ship on Friday. Then I will call you."


def draft(*rubric, text=ESSAY, slips=(), **spoken):
    return rubrics.drafted(rubric, [Piece(0, 0, 0, text, **spoken)], slips, None)


@pytest.mark.parametrize(
    ("line", "basis", "score"),
    [
        ("道歉: sorry / apologise", Basis.WORDS, 1),
        ("用上 however 和 in addition", Basis.WORDS, 0.5),
        ("使用 however 或 in addition", Basis.WORDS, 1),
        ("Use the word 'unfortunately'", Basis.WORDS, 0),
        ("Use at least two linking words (however, then, finally)", Basis.WORDS, 1),
        ("至少使用三个连接词，如 however, then", Basis.TEACHER, 0),
        ("不要用 I think", Basis.TEACHER, 0),
        ("At least 34 words", Basis.LENGTH, 0.5),
        ("不超过 60 词", Basis.LENGTH, 1),
        ("10-20 words (2 marks)", Basis.LENGTH, 1),
        ("语法正确", Basis.GRAMMAR, 1),
        ("结构清晰", Basis.TEACHER, 0),
        ("发音清楚", Basis.TEACHER, 0),
    ],
)
def test_a_point_is_judged_by_what_it_asks_for(line, basis, score):
    [point] = draft(line)
    assert (point.basis, point.score) == (basis, score)


def test_grammar_that_was_not_checked_earns_no_mark():
    assert draft("Grammar", slips=None)[0].basis == draft("Grammar", text="Sorry.")[0].basis == Basis.TEACHER


def test_a_recording_is_judged_by_its_sound_and_pace():
    assert [point.score for point in draft("发音", "流利度", seconds=20.4, sound=80)] == pytest.approx(
        [0.8, 0.5]
    )


def test_the_mark_weighs_the_points_that_were_judged():
    assert rubrics.mark_of(draft("语法 3分", "用上 unfortunately（1分）", "结构 6分")) == 0.75


@pytest.mark.parametrize("scores", [None, [1], [1, 2], ["1", 1], {"0": 1}])
def test_a_malformed_opinion_changes_nothing(scores):
    points = draft("结构清晰", "At least 34 words")
    assert rubrics.with_opinion(points, scores) == points


def test_an_opinion_never_overrules_a_count():
    judged = rubrics.with_opinion(draft("结构清晰", "At least 34 words"), [0.8, 1])
    assert [(point.basis, point.score) for point in judged] == [(Basis.MODEL, 0.8), (Basis.LENGTH, 0.5)]


PARTS = [
    "用上",
    "use",
    "'so'",
    "(a, b)",
    "at least",
    "0",
    "7",
    "words",
    "分",
    "%",
    ":",
    "/",
    "语法",
    "发音",
    " ",
    "\n",
    "；",
]


@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join), st.sampled_from([ESSAY, "Hi there", "…"]))
def test_any_rubric_is_refused_or_gives_a_mark_within_bounds(typed, text):
    try:
        rubric = rubrics.checked(typed)
    except Refusal as refusal:
        assert refusal.key == "bad-rubric"
        return
    points = draft(*rubric, text=text)
    assert [point.text for point in points] == list(rubric)
    assert all(0 <= score <= 1 for score in (rubrics.mark_of(points), *(point.score for point in points)))
