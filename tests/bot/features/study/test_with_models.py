"""Marks and corrections with the real local models. benchmarks/ measures how often they are right."""

import json
from itertools import product

import pytest

from core.correcting.checker import check
from core.language.normalise import language_of
from core.marking import explaining
from core.marking.mark import mark
from core.marking.prompts import Ask, Prompt
from core.marking.readers import Readers
from core.review.rules import standing

CARD = "The client needs more time."
CHINESE = "我们比计划晚了大约两天。"


def graded(card, answer, load_readers):
    return mark(Prompt(Ask.RECALL, "", (card,), language_of(card)), answer, load_readers=load_readers).grade


@pytest.mark.parametrize(
    ("answer", "verdict", "errors"),
    [
        ("The client requires more time.", "correct", ()),
        ("The client will requires more time.", "partial", ("other_grammar",)),
        ("The client need more time.", "partial", ("other_grammar",)),
        ("The client needs less time.", "wrong", ("word_choice",)),
        ("The printer is out of paper.", "wrong", ("word_choice",)),
    ],
)
def test_meaning_and_form_are_judged_apart(models, answer, verdict, errors):
    result = graded(CARD, answer, models.fetched)
    assert (result.verdict, result.errors) == (verdict, errors)


@pytest.mark.parametrize(
    ("card", "answer", "is_reversed"),
    [
        ("The cost is within budget.", "The cost is outside budget.", True),
        ("Please reply by Monday.", "Please reply after Monday.", True),
        ("The camera is on.", "The camera is off.", True),
        ("We owe the vendor an apology.", "The vendor owes us an apology.", True),
        ("我们欠客户一份报告。", "客户欠我们一份报告", True),
        ("We paid the vendor.", "The vendor was paid by us.", False),
        ("I met the client.", "The client met me.", False),
        ("Please reply by Monday.", "Please reply in Monday.", False),
    ],
)
def test_an_opposite_preposition_or_swapped_roles_are_another_meaning(models, card, answer, is_reversed):
    assert (graded(card, answer, models.fetched).verdict == "wrong") == is_reversed


@pytest.mark.parametrize(
    ("verb", "verdict"), [("postpone", "correct"), ("defer", "correct"), ("cancel", "wrong")]
)
def test_a_synonym_at_work_is_no_contradiction(models, verb, verdict):
    card = "Let's push the review to Monday."
    assert graded(card, card.replace("push", verb), models.fetched).verdict == verdict


def test_a_wrong_fact_is_never_left_in_a_correction(models):
    card, answer = "We hired two engineers in March.", "In March our company has hire three new engineer."
    assert explaining.corrected(answer, graded(card, answer, models.fetched)) == card


def test_the_correction_keeps_their_words(models):
    answer = "The customer is asking for more times."
    result = graded(CARD, answer, models.fetched)
    assert explaining.corrected(answer, result) == "The customer is asking for more time."


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("我们的进度落后了两天左右", "correct"),
        ("我们比计划早了大约两天", "wrong"),
        ("我们比计划晚了大约三天", "wrong"),
        ("我们没有比计划晚两天", "wrong"),
        ("中午想吃牛肉面", "wrong"),
        ("啊啊啊呃呃", "wrong"),
        ("asdfgh", "wrong"),
    ],
)
def test_chinese_is_marked_by_meaning_and_guarded(models, answer, verdict):
    assert graded(CHINESE, answer, models.fetched).verdict == verdict


@pytest.mark.parametrize("kept", list(product([True, False], repeat=3)))
def test_any_of_the_models_may_be_missing(models, kept):
    every = vars(models.fetched("en")).values()
    readers = Readers(*(reader if is_kept else None for reader, is_kept in zip(every, kept, strict=True)))
    assert graded(CARD, "The client need more time.", lambda _: readers).verdict == "partial"
    assert graded(CARD, "The printer is out of paper.", lambda _: readers).verdict == "wrong"
    assert graded(CHINESE, "中午想吃牛肉面", lambda _: readers).verdict == "wrong"


@pytest.mark.parametrize(
    ("text", "corrected", "patterns"),
    [
        ("She work in the finance team.", "She works in the finance team.", ["agreement"]),
        (
            "We need discuss about the budget",
            "We need to discuss the budget",
            ["infinitive", "preposition_extra"],
        ),
        ("thanks for your advices", "thanks for your advice", ["uncountable"]),
        ("Although it is late, but we can finish.", "Although it is late, we can finish.", ["double_link"]),
        ("ok, i'll ping you after lunch", "ok, i'll ping you after lunch", []),
    ],
)
def test_errors_are_corrected_and_named(models, text, corrected, patterns):
    checked = check(text, models.grammar.tag)
    assert (checked.corrected, sorted(f.pattern for f in checked.findings)) == (corrected, patterns)


def test_a_long_text_is_checked_to_its_end(models):
    text = "The report is ready. " * 40 + "She work in sales."
    assert check(text, models.grammar.tag).corrected == text.replace("work", "works")


async def test_another_translation_is_accepted_in_a_quiz(student):
    await student.say("/quiz")
    told = await student.say("We're on track to be done by Friday.")
    assert told.startswith("✅") and "We're on track to finish by Friday." in told and "2/5" in told
    assert (await student.card("on track to finish")).progress.correct == 1


async def test_their_own_words_are_corrected_explained_and_said_again(student):
    await student.say("/quiz")
    told = await student.say("We expect to finished by Friday as planned.")
    assert "finished → finish" in told and "Say it once more" in told
    assert "We can finished it today" in await student.tap("Why?")
    assert "That's it" in await student.say("We expect to finish by Friday as planned.")
    [review] = standing(await student.reviews())
    assert (review.verdict, review.corrected) == ("partial", "We expect to finish by Friday as planned.")


async def test_their_own_sentence_is_corrected_before_it_is_saved(student):
    await student.tap("Make it yours")
    await student.tap("on track")
    await student.say("We're on track to finish two report by Friday.")
    saved = (await student.card("on track to finish")).progress.own_sentence
    assert saved == "We're on track to finish two reports by Friday."


async def test_check_prints_each_sentence_corrected(models, mynah):
    typed = "He go to work by bus.\n\nThe report is ready.\n"
    printed = await mynah("check", "-", typed=typed, MYNAH_GRAMMAR_MODEL=models.grammar.name)
    faulty, good = map(json.loads, printed.splitlines())
    assert (faulty["corrected"], faulty["errors"]) == ("He goes to work by bus.", ["other_grammar"])
    assert faulty["findings"] == [{"pattern": "agreement", "wrong": "go", "right": "goes"}]
    assert good == {
        "text": "The report is ready.",
        "corrected": "The report is ready.",
        "errors": [],
        "findings": [],
    }
