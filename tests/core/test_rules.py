from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chat import Reply, Span, Style, split
from core.days import local, next_occurrence, parse_time, study_day
from core.language.verdicts import Verdict
from core.learners.zones import find_zone
from core.quiz import timing
from core.review import rules
from core.review.model import Progress, Review, rounded

START = date(2027, 1, 1)
ZONES = [
    "America/New_York",
    "Asia/Kathmandu",
    "Australia/Lord_Howe",
    "America/Santiago",
    "UTC-03:30",
    "Europe/Athens",
]


def review(day, verdict, thinking=None, scheduler="fsrs-6-default"):
    return Review(
        "", 1, 1, 0, START + timedelta(day), "UTC", scheduler, "recall", "", verdict, thinking=thinking
    )


@given(
    st.lists(
        st.tuples(st.integers(0, 40), st.sampled_from(Verdict), st.none() | st.floats(0, 20)), max_size=25
    ),
    st.sampled_from([rules.DEFAULT_FSRS, rules.BY_LADDER]),
)
def test_what_holds_after_any_answers(answers, scheduler):
    state, day = Progress(1, 1), 0
    for gap, verdict, thinking in answers:
        day += gap
        before, answer = state, review(day, verdict, thinking, scheduler)
        state = rules.apply(state, answer)
        assert 1 <= state.mastery <= 5
        if verdict == "unsure" or before.graded_day == answer.day:
            assert (state.mastery, state.due_day) == (before.mastery, before.due_day)
        elif verdict == "wrong":
            assert state.due_day == answer.day + timedelta(1) and state.mastery == max(1, before.mastery - 1)
        elif scheduler == "ladder":
            assert (state.due_day - answer.day).days == {1: 1, 2: 2, 3: 4, 4: 7, 5: 14}[
                rounded(state.mastery)
            ]
        else:
            assert state.due_day > answer.day


def test_boundaries_of_mastery():
    assert [rules.mastery_change(Verdict.CORRECT, s) for s in (5, 5.01, 8, 8.01, None)] == [
        1,
        0.5,
        0.5,
        0,
        0.5,
    ]
    assert [rounded(mastery) for mastery in (1.5, 2.5, 4.5)] == [2, 3, 5]


def test_fsrs_is_fed_study_days():
    state = rules.apply(rules.apply(Progress(1, 1), review(0, Verdict.CORRECT)), review(1, Verdict.CORRECT))
    assert state.stability == pytest.approx(7.3, abs=0.1)


def test_a_slow_typist_is_not_a_slow_thinker():
    samples, text = (), "x" * 40
    assert timing.thinking_seconds(33, "", text, samples) > 8
    for _ in range(5):
        samples = timing.with_sample(samples, 33, "", text)
    assert (
        timing.thinking_seconds(33, "", text, samples)
        < 2
        < 8
        < timing.thinking_seconds(45, "", text, samples)
    )


@given(st.sampled_from(ZONES), st.times().map(lambda t: time(t.hour, t.minute)))
def test_a_time_comes_once_in_every_study_day_of_a_year(zone, at):
    day, instant = next_occurrence(1798761600, at, zone)
    for _ in range(365):
        following, instant = next_occurrence(instant, at, zone)
        assert following - day == timedelta(1)
        assert (
            local(instant, zone).hour * 60 + local(instant, zone).minute - at.hour * 60 - at.minute
        ) % 1440 <= 60
        day = following


def test_the_day_turns_at_four():
    four = datetime(2027, 3, 14, 4, tzinfo=ZoneInfo("America/New_York")).timestamp()
    assert [study_day(t, "America/New_York").day for t in (four - 1, four)] == [13, 14]


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("8", "08:00"),
        ("２０：３０", "20:30"),
        ("830", "08:30"),
        ("12am", "00:00"),
        ("9 p.m.", "21:00"),
        ("晚上8点半", "20:30"),
    ],
)
def test_times(text, at):
    assert parse_time(text) == time.fromisoformat(at)


@pytest.mark.parametrize(
    ("zone", "names"),
    [
        (
            "Asia/Shanghai",
            ["北京", "深圳市", "Xi'an", "乌鲁木齐", "asia/shanghai", "北京时间", "Hangzhou, China"],
        ),
        ("America/New_York", ["紐約", "New York", "EST", "Boston"]),
        ("America/Los_Angeles", ["西雅图", "San Francisco", "旧金山"]),
        ("Asia/Kathmandu", ["加德满都", "Nepal"]),
        ("Europe/London", ["London", "伦敦"]),
        ("UTC+08:00", ["UTC+8", "+0800", "gmt +08:00", "东八区"]),
        ("UTC+05:45", ["+5:45", "UTC+5.75"]),
        ("UTC-03:30", ["UTC−3:30"]),
        (None, ["Atlantis of old", "UTC+25", "", "../etc", "hello there"]),
    ],
)
def test_zones(zone, names):
    assert {name: find_zone(name) for name in names} == dict.fromkeys(names, zone)


@given(st.lists(st.builds(Span, st.text("a😀*\n", max_size=200), st.sampled_from(Style)), max_size=8))
def test_a_split_reply_fits_and_keeps_its_text(spans):
    parts = split(Reply(tuple(spans)), 100)
    assert "".join("".join(part.text for part in parts).split()) == "".join(Reply(tuple(spans)).text.split())
    assert all(len(part.text.encode("utf-16-le")) <= 200 for part in parts)
