"""The rules of a group's round: what is nonsense, what counts, and what is fair to ask."""

from dataclasses import replace
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards import starter
from core.cards.model import Card
from core.groups import drawing, scores, timetable
from core.groups.effort import counted, effort_in
from core.groups.faults import faults_for
from core.groups.store import Answer, Effort, Group, QuestionKind
from core.language.verdicts import Verdict
from core.marking.mark import mark
from core.marking.prompts import Ask, Prompt, prompt_for

PACK = [replace(card, id=number) for number, card in enumerate(starter.read(), 1)]
GROUP = Group(1, "discord:#1", "", "en", "UTC", 1, "", 0)
SENTENCE = prompt_for(PACK[0])
WORD = prompt_for(Card(1, 1, "deadline", "截止日期"))
INTO_CHINESE = prompt_for(replace(PACK[0], one_way=True))
SUM = prompt_for(Card(1, 1, "What is six times seven?", "42", meaning_language="en"))
MEND = Prompt(Ask.MEND, "We on track to finish by Friday.", (PACK[0].text,), "en")


@pytest.mark.parametrize(
    ("prompt", "tries", "nonsense"),
    [
        (
            SENTENCE,
            ["We finsh Friday", "We hope can do it before weekend", "I'm waiting for the client."],
            ["banana", "the the the Friday the the the", "qwe asd zxc Friday", "is to by on the", "?", "123"],
        ),
        (
            SENTENCE,
            [],
            [PACK[0].meaning, "I don't know", "Sorry, I really have no idea", "不会", "apple pear plum"],
        ),
        (WORD, ["dedlin", "schedule", "end date"], ["asdf", "qq", "截止日期", "no idea"]),
        (
            INTO_CHINESE,
            ["我们周五完成", "今天会议取消"],
            ["啊啊啊啊", PACK[0].text, "asdf", "这句我真的不知道啊老师"],
        ),
        (SUM, ["41"], ["banana", "idk"]),
        (MEND, ["have", "We on track to finishing by Friday."], [MEND.cue.lower(), "banana"]),
    ],
)
def test_a_wrong_try_is_told_from_nonsense(prompt, tries, nonsense):
    judged = [text for text in tries + nonsense if effort_in(prompt, mark(prompt, text)) == Effort.NONSENSE]
    assert judged == nonsense


@st.composite
def plays(draw):
    """One member's marked answers in a round."""
    played = []
    for position in range(draw(st.integers(0, 8))):
        effort = draw(st.sampled_from(Effort))
        possible = {
            Effort.RELATED: list(Verdict),
            Effort.ASTRAY: [Verdict.UNSURE, Verdict.WRONG],
            Effort.TAPPED: [Verdict.CORRECT, Verdict.WRONG],
            Effort.NONSENSE: [Verdict.WRONG],
        }
        text = draw(st.sampled_from(["yes", "Yes!", f"answer {position}"]))
        played.append(
            Answer(1, position, 1, draw(st.sampled_from(possible[effort])), text=text, effort=effort)
        )
    return played


def points(played):
    return sum(map(scores.points_for, counted(played)))


@given(plays(), st.randoms(use_true_random=False))
def test_points_are_bounded_in_any_order_and_never_from_nonsense(played, chance):
    assert set(counted(played)) == set(counted(chance.sample(played, len(played))))
    assert all(answer.effort != Effort.NONSENSE for answer in counted(played))
    assert 0 <= points(played) <= sum(answer.verdict != Verdict.WRONG for answer in played)


@given(plays(), st.sampled_from(["yes", "asdf"]))
def test_nonsense_never_helps_and_an_honest_miss_never_hurts(played, text):
    nonsense = Answer(1, 9, 1, Verdict.WRONG, text=text, effort=Effort.NONSENSE)
    assert set(counted([*played, nonsense])) <= set(counted(played))
    miss = Answer(1, 9, 1, Verdict.WRONG, text="words of their own", effort=Effort.ASTRAY)
    assert set(counted([*played, miss])) >= {*counted(played), miss}


@given(st.lists(st.sampled_from(Verdict), max_size=4), st.sampled_from([Verdict.CORRECT, Verdict.WRONG]))
def test_pasted_words_and_one_tap_beside_them_earn_nothing(verdicts, tapped):
    pasted = [
        Answer(1, n, 1, verdict, text="is") for n, verdict in enumerate([*verdicts, *[Verdict.WRONG] * 2])
    ]
    assert counted([*pasted, Answer(1, 9, 1, tapped, effort=Effort.TAPPED)]) == []


def test_a_sentence_to_mend_is_not_accepted_as_it_stands_and_its_mends_are():
    mendable = [(card, fault) for card in PACK for fault in faults_for(card.text)]
    assert len({card.id for card, _ in mendable}) > 240
    for card, fault in mendable:
        prompt = Prompt(Ask.MEND, fault.faulty, (*fault.mended, *card.alternatives), "en")
        assert mark(prompt, fault.faulty).verdict == Verdict.WRONG, fault
        assert all(mark(prompt, right).verdict == Verdict.CORRECT for right in fault.mended), fault


@pytest.mark.parametrize(
    ("sentence", "also_right"),
    [
        ("We need to help with that.", "We need help with that."),
        ("I hear you're leaving the team.", "I hear you leaving the team."),
        ("We'll find a new company.", "We'll found a new company."),
        ("We're finished with the report.", "We finished with the report."),
        ("We're closing this week.", "We're close this week."),
        ("I have worked on Monday.", "I have work on Monday."),
        ("The build is ready for testing.", "The build is ready for test."),
        ("Please give me a few minute.", "Please give me a few minutes."),
    ],
)
def test_a_change_that_leaves_a_right_sentence_is_not_made(sentence, also_right):
    assert also_right not in [fault.faulty for fault in faults_for(sentence)]


def test_no_wrong_choice_is_also_right():
    words = [("begin", "开始"), ("start", "启动"), ("commence", "开始；着手"), ("begin", "动工")]
    words += [("budget", "预算"), ("vendor", "供应商"), ("invoice", "发票")]
    card, *others = (Card(number, 1, *sides) for number, sides in enumerate(words, 1))
    group = replace(GROUP, kinds_off=(QuestionKind.TRANSLATE,))
    for day in range(1, 11):
        [drawn] = drawing.draw(drawing.Material(group, date(2027, 3, day), [(card, others)]))
        assert sorted(drawn.question.choices) == [1, 5, 6, 7]


def test_a_short_round_takes_its_kinds_in_turn_over_the_days():
    group, cards = replace(GROUP, round_length=1), [(PACK[0], PACK[1:30])]
    days = (drawing.Material(group, date(2027, 3, day), cards) for day in range(1, 5))
    assert {drawing.draw(material)[0].question.kind for material in days} == set(QuestionKind)


@given(st.none() | st.times())
def test_the_reminder_is_at_a_decent_hour_and_after_the_invitation(evening):
    at = timetable.time_of(replace(GROUP, evening=evening), "reminder")
    if at is None:
        assert evening > time(22) or evening < time(4)
    else:
        assert time(20) <= at <= time(22, 30) and (evening is None or evening < at)
