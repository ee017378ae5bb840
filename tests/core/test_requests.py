"""The patterns that read a request's arguments. benchmarks/requests.py measures the whole."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.durations import days_in, lengths_in
from core.learners.model import Preferences
from core.requests import actions, bare, choices, meaning, passages, places, quoting, times
from core.requests.actions import Said
from core.requests.understanding import understand

TODAY = date(2027, 3, 1)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("做完第三章，学了3个小时", [180]),
        ("一个半小时", [90]),
        ("半个钟头", [30]),
        ("兩小時二十分鐘", [140]),
        ("俩小时", [120]),
        ("三刻钟", [45]),
        ("an hour and a half", [90]),
        ("half an hour of reading and 1.5h of maths", [30, 90]),
        ("a 40-minute session", [40]),
        ("八点30分起床", []),
        ("3 more cards", []),
    ],
)
def test_lengths_of_time(text, minutes):
    assert lengths_in(text) == minutes


@given(
    st.integers(1, 12),
    st.integers(1, 59),
    st.sampled_from(["{}小时{}分钟", "{} hours and {} minutes", "{}h {}min"]),
)
def test_hours_and_minutes_add_up(hours, minutes, form):
    assert lengths_in(form.format(hours, minutes)) == [60 * hours + minutes]


def test_days():
    assert [days_in(text) for text in ("停三天", "for a week", "两个星期", "几天")] == [3, 7, 14, None]


@pytest.mark.parametrize(
    ("text", "moved"),
    [
        ("晚上八点半太早了，九点半再考我", ("evening", "21:30")),
        ("change the quiz from 8 to 9", ("evening", "21:00")),
        ("cards at quarter to seven please", ("morning", "06:45")),
        ("卡片早一点，七点一刻发", ("morning", "07:15")),
        ("测验放到中午1点", ("evening", "13:00")),
        ("do the quiz at 7am", ("evening", "07:00")),
        ("提醒改成七点", None),
        ("测验晚一点", None),
    ],
)
def test_a_reminders_new_time(text, moved):
    assert times.reminder_time_in(text) == moved


def test_a_reminder_is_moved_by_a_length_of_time():
    moved = [
        times.reminder_shift_in(text, Preferences())
        for text in ("晚上的测验提前一小时", "cards 20 min later")
    ]
    assert moved == [("evening", "19:30"), ("morning", "08:20")]


@given(
    st.dates(date(2027, 3, 2), date(2028, 2, 28)),
    st.sampled_from(
        [
            "{0.year}年{0.month}月{0.day}号考",
            "IELTS on {0:%B} {0.day}, {0.year}",
            "考试 {0}",
            "it's {0.day} {0:%b}",
        ]
    ),
)
def test_a_date_reads_back(day, form):
    assert times.date_in(form.format(day), TODAY) == day


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("我在武汉", "Asia/Shanghai"),
        ("把时区改成旧金山", "America/Los_Angeles"),
        ("我從台北搬到倫敦了", "Europe/London"),
        ("not in Tokyo any more, I'm in new york now", "America/New_York"),
        ("设为UTC+2", "UTC+02:00"),
        ("I moved to Reading last week", "Europe/London"),
        ("it is a nice time for reading", None),
        ("我在南京路", None),
        ("巴黎还是悉尼都行", None),
    ],
)
def test_places(text, zone):
    assert places.zone_in(text) == zone


@pytest.mark.parametrize(
    ("request_", "text"),
    [
        ("fix my sentence: he go to work at 9:30", "he go to work at 9:30"),
        ("fix my sentence he go to work", "he go to work"),
        ("He don't know it. Is my grammar right?", "He don't know it."),
        ("帮我看看 I has a ＡＰＩ question. 有没有错", "I has a ＡＰＩ question."),
        ("Is “we need discuss it” correct?", "we need discuss it"),
        ('Check this: He said "we can do it" but he don\'t.', 'He said "we can do it" but he don\'t.'),
        ("Can you check my email?", ""),
        ("帮我改 email", ""),
    ],
)
def test_the_text_to_check_is_cut_out_as_typed(request_, text):
    assert passages.text_in(request_, "check") == text


@pytest.mark.parametrize(
    ("request_", "wanted"),
    [
        ("请问这周做不完用英语怎么说？", "这周做不完"),
        ("怎么说：我再确认一下", "我再确认一下"),
        ("“辛苦了”英文怎麼講", "辛苦了"),
        ("how do I say 加班 in English", "加班"),
        ("How do I say that I'm too busy politely?", "that I'm too busy"),
        ("怎么说", ""),
    ],
)
def test_what_is_wanted_in_english(request_, wanted):
    assert quoting.wanted_in_english(request_) == wanted


@pytest.mark.parametrize(
    ("request_", "size"),
    [
        ("每天10张就好", ("cards", 10)),
        ("only 3 new cards a day", ("new", 3)),
        ("多加5张", None),
        ("10张太多了", None),
        ("5 more cards a day", None),
    ],
)
def test_only_a_size_that_is_asked_for_is_set(request_, size):
    assert choices.size_in(request_) == size


def test_the_classifier_and_the_actions_agree():
    assert {*meaning.guess_at("hello").chances, "draft", "check"} == {
        *actions.ACTIONS,
        meaning.OTHER,
        "duration",
    }


PIECES = [
    "把",
    "测验",
    "改到",
    "九",
    "点",
    "半",
    "小时",
    "说",
    "“",
    "”",
    ":",
    "\n",
    " ",
    "99",
    "in",
    "to",
    "May",
    "(",
    "add",
    "means",
    "-",
    "了",
]


@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join), st.sampled_from(actions.ACTIONS)
)
def test_any_words_are_read_for_any_action_without_fault(text, action):
    assert actions.intent_for(action, Said(text, TODAY)).name
    assert understand(Said(text, TODAY), None).parts


@pytest.mark.parametrize("unit", ["1", "1 ", ",", "帮我", "用英语"])
def test_a_long_run_of_one_thing_is_read_and_is_no_request(unit):
    """A pattern that backtracked would never finish."""
    for length in (70, 3900):
        text = unit * (length // len(unit)) + "x"
        assert bare.numbers_chosen(text) == [] and len(quoting.wanted_in_english(text)) < 300
