import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.decks.lines import lines_of
from adapters.decks.reading import read_deck
from core.errors import Refusal


@given(
    st.lists(st.sampled_from(["a,b", "", ",", '"",""', " ", "\t", "文"])),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_every_line_with_content_keeps_its_number(rows, ending):
    numbers, texts = lines_of(ending.join(rows))
    assert numbers == sorted(set(numbers))
    assert all(text == [*rows, ""][number - 1] for number, text in zip(numbers, texts, strict=True))
    assert {n for n, row in enumerate(rows, 1) if row in ("a,b", "文")} <= set(numbers)


@pytest.mark.parametrize("empty", ["\n", ",\n", ",,,\r\n", '"",""\n', " \t\n"])
@pytest.mark.parametrize("head", ["", "#separator:comma\n"])
def test_millions_of_empty_rows_cost_little_and_count_for_nothing(empty, head):
    count = 19_000_000 // len(empty)
    content = f"{head}scope,范围\n{empty * count}budget,预算\n{empty * 9}".encode()
    tracemalloc.start()
    rows = read_deck(content, {})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [(row.line - bool(head), row.card.text) for row in rows] == [(1, "scope"), (count + 2, "budget")]
    assert peak < 15 * len(content)


def test_a_quoted_cell_may_hold_many_blank_lines():
    rows = read_deck(f'scope,"范围{chr(10) * 9}"\nbudget,预算\n'.encode(), {})
    assert [(row.line, row.card.meaning) for row in rows] == [(1, "范围"), (11, "预算")]


def test_endless_separators_on_one_line_are_dropped():
    [row] = read_deck(("scope,范围" + "," * 5_000_000).encode(), {})
    assert row.card.meaning == "范围"


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("\n" * 19_000_000, "empty-file"),
        ("a,b\n" * 200_000, "too-many-rows"),
        ("a," * 2_000_000, "line-too-long"),
    ],
    ids=["blank", "many", "wide"],
)
def test_what_is_refused_and_why(content, why):
    with pytest.raises(Refusal, match=why):
        read_deck(content.encode(), {})


def test_json_lines_may_begin_with_a_comment():
    [row] = read_deck('# Exported today\n\n{"text": "scope", "meaning": "范围"}\n'.encode(), {})
    assert (row.line, row.card.text, row.card.meaning) == (3, "scope", "范围")
