"""A question bank means the same however it was laid out or saved."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.banks.reading import read_bank
from core.errors import Refusal
from tests.fakes.word_lists import word_file

ROWS = [
    ["题号", "题干", "选项A", "选项B", "选项C", "正确答案", "知识点", "难度"],
    ["1", "She ___ it yesterday.", "send", "sent", "sends", "B", "时态", "易"],
    ["2", "It is ___ hour late.", "an", "a", "the", "a", "Articles, a and an；冠词", "3"],
    ["3", "We depend ___ you.", "", "", "", "on / upon", "", ""],
]
READ = [
    ("choice", "She ___ it yesterday.", ("sent", "send", "sends"), ("时态",), 1),
    ("choice", "It is ___ hour late.", ("a", "an", "the"), ("Articles, a and an", "冠词"), 3),
    ("short", "We depend ___ you.", ("on", "upon"), ("Unit 1",), 2),
]


def read(content):
    entries = read_bank(content.encode() if isinstance(content, str) else content, "Unit 1").entries
    return [
        (q.format, q.text, q.answers, q.concepts, q.level) if (q := entry.question) else entry.problem.key
        for entry in entries
    ]


def as_text(rows, delimiter=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in (["期中题库"], [], *rows):
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        as_text,
        lambda rows: as_text(rows, ";", "gbk"),
        lambda rows: as_text(rows, "\t", "utf-16"),
        as_workbook,
        lambda rows: word_file(["期中题库"], rows),
    ],
)
def test_a_table_is_read_however_it_was_saved(save):
    assert read(save(ROWS)) == READ
    assert read_bank(save(ROWS), "Unit 1").unused == ["题号"]


@pytest.mark.parametrize(
    ("answer", "problem"),
    [("", "question-has-no-answer"), ("E", "answer-is-no-option"), ("AB", "several-right-options")],
)
def test_a_row_that_is_no_question_says_why_and_spoils_no_other(answer, problem):
    assert read(as_text([*ROWS, ["4", "Choose.", "one", "two", "three", answer, "", ""]])) == [*READ, problem]


@pytest.mark.parametrize("content", [b"", b"word,meaning\nship,send\n", "这是一封信。".encode()])
def test_a_file_with_no_questions_is_refused(content):
    with pytest.raises(Refusal):
        read(content)


def test_sections_that_count_from_one_again_take_their_own_answers():
    paper = """一、选择\n1. Pick.\nA. one B. two\n二、填空\n1. We depend ___ you.\n2. Wait ___ me.
    参考答案\n一、\n1. B\n二、\n1. on 2. for"""
    assert [question[2] for question in read(paper)] == [("two", "one"), ("on",), ("for",)]


def test_a_key_that_does_not_fit_the_paper_is_never_shifted_onto_it():
    paper = "1. First\nA. one B. two\n2. Second\nA. one B. two\n3. Third\nA. one B. two\n答案\n1-3 AB"
    assert read(paper) == ["question-has-no-answer"] * 3


@pytest.mark.parametrize(
    "heading",
    ["参考答案及解析", "答案与解析", "期中测试卷参考答案", "【参考答案及评分标准】", "Unit 3 Answer Key"],
)
def test_a_key_is_found_under_any_usual_heading(heading):
    paper = f"""一、选出正确答案\n1. Pick.\nA. one B. two\n2. Again.\nA. one B. two\n{heading}
    一、1.B 【解析】见 2. 段\n2.【答案】A\n解析：细节题"""
    questions = [entry.question for entry in read_bank(paper.encode(), "Unit 1").entries]
    assert [(q.answers[0], q.explanation) for q in questions] == [
        ("two", "见 2. 段"),
        ("one", "细节题"),
    ]


def test_a_question_brings_its_passage_or_its_instruction():
    first = "The goods left the port on Monday, and they will reach the customer by the end of the week."
    second = "Our office is closed on Friday, so please send __2__ your orders to us by Thursday."
    paper = f"""一、阅读理解（每题 2 分）\nA\n{first}\n1. When did they leave?\nA. Monday B. Friday
    B\n{second}\n2. A. all B. every
    二、改错（共 4 分）\n3. He have many informations.\n4. It is what it is.\n三、书面表达\n5. Write.
    答案\n1. A 2. A\n3. have→has; many informations→much information\n4. is→was\n5. 略"""
    assert [each if isinstance(each, str) else each[1:3] for each in read(paper)] == [
        (f"{first}\nWhen did they leave?", ("Monday", "Friday")),
        (f"{second}\n(2)", ("all", "every")),
        ("改错\nHe have many informations.", ("He has much information.",)),
        "change-not-placed",
        "question-is-writing",
    ]


WORDS = st.sampled_from(
    ["ship", "will ship", "has shipped", "a delay", "I do", "3.5 days", "so, then", "U.S."]
)
QUESTIONS = st.lists(
    st.lists(WORDS, min_size=2, max_size=4, unique=True).flatmap(
        lambda options: st.tuples(st.just(options), st.integers(0, len(options) - 1))
    ),
    min_size=1,
    max_size=6,
)


@given(
    QUESTIONS,
    st.sampled_from(["{}. ", "{}、", "{}．", "{}) "]),
    st.sampled_from(["{}. ", "{}．", "（{}）", "{}、", "{}) "]),
    st.sampled_from(["\n", "   ", "\t"]),
    st.sampled_from(["答案：{}", "【答案】{}", "Answer: {}", "in the key", "in a run"]),
)
def test_any_layout_of_a_paper_gives_the_same_questions(questions, numbering, lettering, between, answering):
    lines = ["期中考试"]
    letters = ["ABCD"[right] for _, right in questions]
    for number, (options, right) in enumerate(questions, 1):
        lines.append(f"{numbering.format(number)}We ___ order {number}.")
        lines.append(between.join(lettering.format(a) + b for a, b in zip("ABCD", options, strict=False)))
        if "{}" in answering:
            lines += [answering.format("ABCD"[right]), "解析：考查时态。"]
    if answering == "in the key":
        lines += ["参考答案", "  ".join(f"{number}. {letter}" for number, letter in enumerate(letters, 1))]
    if answering == "in a run":
        lines += [f"Answer key: 1-{len(letters)} {''.join(letters)}"]
    assert [(text, answers[0], set(answers)) for _, text, answers, *_ in read("\n".join(lines))] == [
        (f"We ___ order {number}.", options[right], set(options))
        for number, (options, right) in enumerate(questions, 1)
    ]
