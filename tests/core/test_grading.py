import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards import starter
from core.chat import Style
from core.marking.correction import correction
from core.marking.grader import grade

CARDS = list(starter.read())
SLIP = "We may slip by two days unless we cut scope."


@pytest.mark.parametrize(
    ("expected", "answer"),
    [
        (SLIP, "ｗｅ may slip by 2\u00a0days, unless we cut sco\u200bpe"),
        (SLIP, "We may slip by two days unles we cut scope"),
        ("I can't go; it's late.", "I cannot go it is late"),
        ("He’s left, and I’d go too.", "he has left and i would go too"),
        ("I do not know", "i dont know"),
        ("Don't you agree?", "Do you not agree?"),
        ("It costs $1,500.", "it costs one thousand five hundred dollars"),
        ("We grew 25% in the 1st year", "we grew twenty-five percent in the first year"),
        ("Meet at 3:00.", "meet at three o'clock"),
        ("Meet at 3:30 p.m.", "meet at three thirty pm"),
        ("A follow-up e-mail", "a followup email"),
        ("We need a hundred.", "We need 100"),
        ("touch base", "touch\u200bbase"),
        ("我们可能会延期两天。", "我們可能會延期2天"),
        ("增长了百分之二十五", "增长了25%"),
        ("n. 风险；危险", "危险"),
        ("big; large", "large"),
        ("I received the document.", "I recieved the documnet"),
    ],
)
def test_what_makes_no_difference(expected, answer):
    assert grade([expected], answer).verdict == "correct"


@pytest.mark.parametrize(
    ("expected", "answer", "error"),
    [
        (SLIP, "We may slip for two days unless we cut scope", "preposition"),
        (SLIP, "We may slip by two day unless we cut scope", "other_grammar"),
        (SLIP, "We may sleep by two days unless we cut scope", "word_choice"),
        ("We fixed the bug.", "We fix the bug", "tense"),
        ("He went home.", "He goed home", "tense"),
        ("We fixed the bug.", "We fixed bug", "article"),
        ("She works here.", "She work here", "other_grammar"),
        ("I need more information.", "I need more informations", "other_grammar"),
        ("Tell me where it is.", "Tell me where is it", "word_order"),
        ("Could you please send it?", "Could you send it", "missing_nuance"),
        ("I am going to call them.", "I am gonna call them", "too_casual"),
        ("I got it from him.", "I got it form him", "word_choice"),
    ],
)
def test_errors_are_named(expected, answer, error):
    result = grade([expected], answer)
    assert (result.verdict, result.errors) == ("partial", (error,))


@pytest.mark.parametrize(
    ("expected", "answer"),
    [
        (SLIP, "We may slip by three days unless we cut scope"),
        (SLIP, "We may not slip by two days unless we cut scope"),
        ("I can go.", "I can't go"),
        ("It is 3.5", "It is 35"),
        ("It is -5 outside", "It is 5 outside"),
        ("我们会延期两天", "我们不会延期两天"),
        ("我们会延期两天", "我们会延期三天"),
        (SLIP, "banana"),
        (SLIP, "..."),
        ("我们会延期两天", "不知道"),
    ],
)
def test_what_is_wrong(expected, answer):
    assert grade([expected], answer).verdict == "wrong"


def test_a_meaning_that_merely_differs_is_unsure():
    assert grade(["他们直到明天才来"], "他们今天不会来", loose=True).verdict == "unsure"
    assert grade(["Let's get started."], "Shall we begin?", loose=True).verdict == "unsure"


def test_the_correction_marks_only_what_differs():
    marked = [
        (s.style, s.text)
        for s in correction("we may slip for 2 days unless we cut scope", SLIP)
        if s.style != "plain"
    ]
    assert marked == [(Style.STRIKE, "for"), (Style.BOLD, "by")]


@given(st.sampled_from(CARDS), st.data())
def test_an_added_negation_or_number_is_never_correct(card, data):
    words = card.text.split()
    words.insert(
        data.draw(st.integers(0, len(words))), data.draw(st.sampled_from(["not", "never", "no", "7"]))
    )
    assert grade([card.text], " ".join(words)).verdict != "correct"


@given(
    st.sampled_from(CARDS),
    st.sampled_from([str.upper, str.lower, str.title]),
    st.sampled_from("\u3000\u00a0 "),
)
def test_case_spaces_and_quotes_never_matter(card, recase, space):
    assert (
        grade([card.text], recase(card.text).replace(" ", space).replace("'", "’") + "！").verdict
        == "correct"
    )


TEXT = st.text(min_size=1, max_size=40) | st.text(
    "0123456789.:-$% 一二两十百千万亿零ab'", min_size=1, max_size=30
)


@given(TEXT, TEXT)
def test_any_text_can_be_graded_and_equals_itself(expected, answer):
    assert grade([expected], expected).verdict == "correct"
    correction(answer, grade([expected], answer).expected)
