"""Mathematics, signs, spellings, dates and a dictionary's senses."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.language.formulas import formula_in
from core.language.normalise import language_of
from core.language.variants import MONTHS, american
from core.marking import mathematics
from core.marking.mark import mark
from core.marking.prompts import Ask, Prompt
from core.marking.readers import NO_READERS


def verdict(expected, answer, cue="", ask=Ask.RECALL):
    prompt = Prompt(ask, cue, (expected,), language_of(expected))
    return mark(prompt, answer, load_readers=lambda language: NO_READERS).verdict


@pytest.mark.parametrize("ask", [Ask.RECALL, Ask.PROBLEM])
@pytest.mark.parametrize(
    ("expected", "answer"),
    [
        ("1/2", "0.5"),
        ("1/2", "二分之一"),
        ("-3", "负三"),
        ("0.75", "75%"),
        ("3/2", "1½"),
        ("1 1/4", "1.25"),
        ("1,500", "1.5e3"),
        ("x>2", "2 < X"),
        ("x ≥ 3", "2x-6>=0"),
        ("-1<x≤4", "4>=x>-1"),
        ("a^2+2ab+b^2", "(a+b)²"),
        ("y=2x+1", "2x-y+1=0"),
        ("x=3", "3"),
        ("x=2 or x=-2", "x=±2"),
        ("x=1，x=5", "x=5或x=1"),
        (r"\frac{\sqrt{2}}{2}", "1/√2"),
        ("2πr", "2*pi*r"),
        ("sin(2x)", "2 sin x cos x"),
        ("12", "3 x 4"),
        ("１／４", ".25"),
    ],
)
def test_mathematics_is_right_by_value(expected, answer, ask):
    assert verdict(expected, answer, ask=ask) == "correct"


@pytest.mark.parametrize(
    ("expected", "answer"),
    [
        ("x>2", "x<2"),
        ("x>2", "x>=2"),
        ("x>2", "-x>-2"),
        ("a^2+2ab+b^2", "a^2-2ab+b^2"),
        ("1/3", "0.33"),
        ("x=2", "y=2"),
        ("x=±2", "x=2"),
        ("2^3", "2*3"),
        ("a/b+1", "a/(b+1)"),
        ("R-r", "r-R"),
        ("a-b", "a+b"),
        ("-5", "5"),
        ("(1,2)", "(2,1)"),
        ("[0,1)", "(0,1]"),
        ("5!", "5"),
        ("C++", "C#"),
        ("C", "C++"),
        ("We use C++ here.", "We use C here."),
        ("It holds when x > 2.", "It holds when x < 2."),
        ("当 x>2 时成立", "当 x<2 时成立"),
        ("It costs €5.", "It costs £5."),
        ("他还没来。", "他也没来。"),
        ("我才到。", "我又到。"),
        ("March 3", "March 4th"),
        ("3 pm", "03:00"),
        ("3 pm", "16:00"),
    ],
)
def test_what_is_exact_is_wrong_when_it_differs(expected, answer):
    assert verdict(expected, answer) == "wrong"


def test_copying_the_question_does_not_answer_it():
    assert verdict("(x+1)(x-1)", "x^2-1", "因式分解 x²-1") == "wrong"
    assert verdict("(x+1)(x-1)", "(x-1)(x+1)", "Factorise x^2-1") == "correct"
    assert verdict("x=2", "2x=4", "Solve 2x = 4") == "wrong"
    assert verdict("x=2", "2", "Solve x + 2 = 4, given 2") == "correct"


def test_an_answer_is_never_run(tmp_path):
    witness = tmp_path / "ran"
    for answer in (
        f"open('{witness}','w')",
        f"__import__('os').mkdir('{witness}')",
        "x.__class__",
        "exit(1)",
    ):
        assert verdict("x+1", answer) != "correct"
    assert not witness.exists()


def test_a_formula_that_takes_too_long_is_left_to_the_learner(monkeypatch):
    assert verdict("x+1", "9^9^9^9") == "unsure"
    monkeypatch.setattr(mathematics, "SECONDS", 0.2)
    assert verdict("x+1", "(a+b+c+d+x+y+z)^999") == "unsure"
    monkeypatch.undo()
    assert verdict("x+1", "1+x") == "correct"


@settings(max_examples=40)
@given(
    st.fractions(-50, 50, max_denominator=40), st.fractions(-50, 50, max_denominator=40), st.integers(2, 9)
)
def test_fractions_agree_exactly_when_they_are_equal(one, other, factor):
    def written(value, by=1):
        return f"{value.numerator * by}/{value.denominator * by}"

    assert verdict(written(one), written(one, factor)) == "correct"
    assert (verdict(written(one), written(other)) == "correct") == (one == other)


@given(st.text("0123456789xy+-*/^()=<>±√., '\"_\\{}|%e", max_size=30) | st.text(max_size=20))
def test_any_text_is_a_formula_or_is_not(text):
    formula = formula_in(text)
    assert formula is None or "__" not in "".join(formula.parts)


@pytest.mark.parametrize(
    ("expected", "answer"),
    [
        ("The call was canceled.", "The call was cancelled."),
        ("I learned a lot.", "I learnt a lot."),
        ("We realised the colour was off.", "We realized the color was off."),
        ("The center is traveling to the program.", "The centre is travelling to the programme."),
        ("It is due on March 3.", "It is due on March 3rd."),
        ("It is due on March 3.", "It is due on the third of March."),
        ("It is due on 21 September.", "It is due on Sept. 21st"),
        ("Let's meet at 3 pm.", "Let's meet at 15:00."),
        ("Let's meet at 9:30 a.m.", "Let's meet at 09:30"),
        ("Let's meet at 3 pm.", "Let's meet at three in the afternoon."),
        ("Let's meet at noon.", "Let's meet at 12 pm."),
        ("3 pm", "15:00"),
        ("It costs €5.", "It costs five euros."),
        ("Thanks a lot.", "Thanks a lot ^_^"),
    ],
)
def test_another_way_to_write_it_is_right(expected, answer):
    prompt = Prompt(Ask.RECALL, "", (expected,), "en")
    given = mark(prompt, answer).grade
    assert (given.verdict, given.typo) == ("correct", False)


@pytest.mark.parametrize(
    "word", ["filled", "four", "hour", "advise", "promise", "acre", "called", "tour", "rise"]
)
def test_a_word_that_only_looks_british_is_kept(word):
    assert american(word) == word


@given(
    st.sampled_from(MONTHS), st.integers(1, 28), st.integers(1, 28), st.integers(13, 23), st.integers(0, 59)
)
def test_dates_and_times_agree_exactly_when_they_are_equal(month, day, other, hour, minute):
    card = f"We ship on {month.title()} {day} at {hour - 12}:{minute:02} pm."
    answer = f"We ship on {other} {month} at {hour}:{minute:02}"
    assert (verdict(card, answer) == "correct") == (day == other)


@pytest.mark.parametrize(
    ("entry", "right"),
    [
        ("v. 获取 n. 接近，入口", ["获取", "接近", "入口", "入口，获取", "n. 入口", "获取 接近"]),
        ("vt.&vi.放弃；[计]中止 a.无拘无束的", ["放弃", "中止", "无拘无束的"]),
        ("n. 1.账户 2.理由，解释说明", ["账户", "理由", "解释说明"]),
        ("adj. （对…）有把握的，使...确信", ["有把握的", "使确信"]),
    ],
)
def test_any_one_sense_is_right(entry, right):
    assert [verdict(entry, answer, ask=Ask.MEANING) for answer in right] == ["correct"] * len(right)
    assert verdict(entry, f"{right[0]}，香蕉", ask=Ask.MEANING) != "correct"
    assert verdict(entry, "香蕉", ask=Ask.MEANING) == "wrong"
