import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.decks import export
from adapters.decks.table import read_rows
from core.errors import Refusal

PAIRS = [
    ("Well, it's late; go.", "嗯，很晚了；走吧。"),
    ('"Look," she said.', "“看啊！”她说。"),
    ("risk", "风险"),
]


def pairs_in(content):
    return [(row.card.text, row.card.meaning) for row in read_rows(content) if row.card]


@given(
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    header=st.sampled_from([None, ("Text", "Meaning"), ("英文", "中文释义"), ("Column A", "Column B")]),
    title=st.sampled_from([[], [["My deck"], []], [["我的单词表", ""], ["", ""]]]),
    swapped=st.booleans(),
    numbered=st.booleans(),
)
def test_however_it_was_saved(separator, encoding, ending, quoting, header, title, swapped, numbered):
    rows = [list(row[::-1] if swapped else row) for row in [header] * bool(header) + PAIRS]
    rows = [[number] * numbered + row for number, row in enumerate(rows)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(
        title + rows + [[]]
    )
    assert pairs_in(text.getvalue().encode(encoding)) == PAIRS


def test_quotes_are_text_in_a_file_that_does_not_quote():
    pairs = [*PAIRS, ('"Hello."', "你好"), ('"Unclosed', "没关"), ("last", "最后")]
    assert pairs_in("\n".join(map("\t".join, pairs)).encode()) == pairs


def test_other_encodings_and_languages():
    assert pairs_in("café;coffee\nété;summer\n".encode("cp1252")) == [("café", "coffee"), ("été", "summer")]
    assert pairs_in("risk,風險\nscope,範圍\nmeeting,會議\nplan,計畫\n".encode("cp950"))[0] == ("risk", "風險")


def test_cards_are_not_mistaken_for_a_header():
    assert len(pairs_in("risk,风险\nquestion,答案\nword,单词\n".encode())) == 3


def test_bad_rows_are_named_by_line():
    rows = read_rows('a,甲\n"b\nb",乙\nc, d,丙\ne,\nf,己\n'.encode())
    assert [(row.line, row.problem.key) for row in rows if row.problem] == [
        (4, "extra-cells"),
        (5, "no-meaning"),
    ]


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (b" \n", "empty-file"),
        (b"text,meaning\n", "only-a-header"),
        (b"meaning,tags\nrisk,work\n", "missing-column"),
        (b"a,b\nc\0d,e\n", "bad-encoding"),
        (b"one\ntwo\n", "one-column"),
        (b"a,b\n" * 100_002, "too-many-rows"),
        (b"a" * (20 * 2**20 + 1), "file-too-big"),
        (b"\x89PNG\r\n", "not-a-table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, key):
    with pytest.raises(Refusal, match=key):
        read_rows(content)


@given(st.binary(max_size=200) | st.text('a中,"\n\t;', max_size=60).map(str.encode))
def test_any_bytes_give_rows_or_a_reason(content):
    try:
        assert read_rows(content)
    except Refusal as refusal:
        assert refusal.key


@given(st.text("=+-@'1/a\",", min_size=1, max_size=8))
def test_exported_cells_stay_text_and_come_back(text):
    content = export.as_csv([{"text": text, "meaning": "意思"}])
    [_, [cell, _]] = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert cell[0] not in "=+-@" and not cell.isdigit()
    assert pairs_in(content) == [(text, "意思")]
