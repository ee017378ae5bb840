"""Drafts, expressions, masking, and sentences to mend, apart from any chat."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards.model import MEND, Card
from core.correcting.checker import Checked
from core.language import glossary
from core.language.patterns import Finding, Pattern
from core.marking import prompts
from core.review.model import Progress, StudyCard
from core.shares import Share
from core.slips.drills import drills
from core.work import drafts
from core.work.masking import masked

LINES = [
    "Hi Tom,",
    "",
    "It has a error in it. The rest is as it was.",
    "  - It has a error in the list",
    "2. See https://example.com/a_b?x=1 or ann@example.com for the 3.5% fee.",
    "> It has a error that is quoted.",
    "Subject: It has a error",
    "王经理说可以。",
    "Li Wei Zhang",
]


def mends_one_error(sentence):
    found = (Finding(Pattern.A_OR_AN, "a error", "an error"),) if "a error" in sentence else ()
    return Checked(sentence.replace("a error", "an error"), found)


@given(st.lists(st.sampled_from(LINES), max_size=8))
def test_a_draft_changes_only_where_it_is_corrected(lines):
    lines = [LINES[2], *lines, LINES[-1]]
    review = drafts.review_of("\n".join(lines), mends_one_error, lambda _: None)
    kept = (">", "Subject")
    assert review.corrected.split("\n") == [
        line if line.startswith(kept) else line.replace("a error", "an error") for line in lines
    ]


@pytest.mark.parametrize(
    "checked",
    [
        Checked("We owe 5 dollars to user_name.", (Finding(Pattern.GRAMMAR, "50", "5"),)),
        Checked("We owe 50 dollars to username.", (Finding(Pattern.SPELLING, "user_name", "username"),)),
        Checked("We owe 50 dollars at user_name.", (Finding(Pattern.GRAMMAR, "to", "at"),), chances=(0.3,)),
    ],
)
def test_a_correction_that_touches_a_fact_or_is_a_long_shot_is_only_pointed_out(checked):
    text = "We owe 50 dollars to user_name."
    review = drafts.review_of(text, lambda _: checked, lambda _: None)
    assert (review.corrected, review.doubtful, review.slips) == (text, [text], [])


def test_a_chinese_keyboards_marks_are_tidied():
    review = drafts.review_of("thanks，i will check it 。see you on Monday", Checked, lambda _: None)
    assert review.corrected == "Thanks, I will check it. See you on Monday"


@given(st.sampled_from(glossary.entries()))
def test_every_expression_is_found_whole_in_a_sentence(entry):
    written = entry.expression.replace("*", "our client")
    assert written in [
        f"Well, {written}, yes."[use.start : use.end] for use in glossary.uses_in(f"Well, {written}, yes.")
    ]


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("They rolled it out and kept us in the loop.", ["roll out", "keep … in the loop"]),
        ("She drew a circle back then.", []),
        ("We can roll, out of habit.", []),
    ],
)
def test_expressions_in_their_forms(sentence, found):
    assert [use.entry.shown for use in glossary.uses_in(sentence)] == found


@pytest.mark.parametrize(
    ("sentence", "blanked"),
    [
        ("Priya owes Acme Corp $4,500.50 by Friday.", "[name] owes [name] [number] by Friday."),
        ("Let's ask Mark's team for an ETA on Q3.", "Let's ask [name]'s team for an ETA on [number]."),
        ("Mark will mail 王伟 at wei@acme.com.", "[name] will mail [name] at [name]."),
        ("People say it costs two million.", "People say it costs [number]."),
        ("Sales fell, and I don't know why.", "Sales fell, and I don't know why."),
    ],
)
def test_names_and_figures_are_blanked(sentence, blanked):
    assert masked(sentence) == blanked


def verdict(faulty, mended, answer):
    card = Card(1, 1, faulty, mended[0], meaning_language="en", other_meanings=tuple(mended[1:]), kind=MEND)
    return prompts.judge(prompts.build(StudyCard(card, Progress(1, 1)), prompts.Ask.RECALL), answer)[
        0
    ].verdict


def test_every_drill_is_wrong_as_it_stands_and_right_once_mended():
    for drill in (drill for listed in drills().values() for drill in listed):
        assert verdict(drill.faulty, drill.mended, drill.faulty.lower()) == "wrong", drill
        assert all(verdict(drill.faulty, drill.mended, right) == "correct" for right in drill.mended), drill


@pytest.mark.parametrize(
    ("faulty", "mended", "answer", "is_right"),
    [
        ("He go to work.", "He goes to work.", "goes", True),
        ("He go to work.", "He goes to work.", "go 改成 goes", True),
        ("He go to work.", "He goes to work.", "to work", False),
        ("He go to work.", "He goes to work.", "He go to the work.", False),
        ("We discuss about it.", "We discuss it.", "discuss it", True),
        ("We discuss about it.", "We discuss it.", "discuss", False),
        ("We discuss about it.", "We discuss it.", "去掉 about", True),
        ("We discuss about it.", "We discuss it.", "remove it", False),
        ("I have question.", "I have a question.", "a question", True),
        ("I have question.", "I have a question.", "加 a", True),
    ],
)
def test_the_changed_words_are_enough(faulty, mended, answer, is_right):
    assert (verdict(faulty, [mended], answer) == "correct") == is_right


@given(st.integers(0, 200), st.integers(1, 200))
def test_a_share_lies_in_its_range_which_narrows_with_evidence(right, wrong):
    share, more = Share(right, right + wrong), Share(4 * right, 4 * (right + wrong))
    (low, high), (lower, higher) = share.range, more.range
    assert 0 <= low <= share.value + 1e-9 <= high <= 1 and higher - lower < high - low


@pytest.mark.parametrize(
    ("card", "answer", "is_right"),
    [
        ("launch", "to launch", True),
        ("heads-up", "A heads-up", True),
        ("Launch it.", "The launch it.", False),
    ],
)
def test_a_term_may_be_given_with_to_or_an_article(card, answer, is_right):
    prompt = prompts.Prompt(prompts.Ask.RECALL, "上线", (card,), "en")
    assert (prompts.judge(prompt, answer)[0].verdict == "correct") == is_right


def test_a_greeting_is_not_checked_as_part_of_the_sentence_after_it():
    seen = []
    draft = "Dear Tom, We regret that it will be late."
    review = drafts.review_of(draft, lambda text: seen.append(text) or Checked(text), lambda text: None)
    assert (seen, review.corrected) == (["We regret that it will be late."], draft)
