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
