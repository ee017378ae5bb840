import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agent.intents import intent_of, parts_of


@pytest.mark.parametrize(
    ("said", "name", "values"),
    [
        ("Could you move my quiz to half past nine, please?", "change_time", ["evening", "21:30"]),
        ("move my quiz to 9am", "change_time", ["evening", "09:00"]),
        ("請把早上的卡片改到七點", "change_time", ["morning", "07:00"]),
        ("add 碰一下 = touch base", "add_card", ["touch base", "碰一下"]),
        ("三天后复习 scope", "schedule_review", ["scope", 3]),
        ("I feel not good", "log_mood", [2]),
        ("今天复习什么？", "/due", []),
    ],
)
def test_requests(said, name, values):
    intent = intent_of(said)
    assert (intent.name, list(intent.arguments.values())) == (name, values)


@pytest.mark.parametrize(
    "said",
    [
        "don't move my quiz to nine",
        "别把测验改到九点",
        "不要把测验改到九点",
        "I feel like pizza",
        "move my quiz to Mars",
    ],
)
def test_what_is_no_request(said):
    assert intent_of(said) is None


@given(
    st.lists(
        st.sampled_from(
            ["add", "and", "then", "|", "把", "测验", "改到", "九", "点", "note", ":", " ", "99", "\n"]
        )
    ).map(" ".join)
)
def test_any_words_are_read_without_fault(text):
    assert 1 <= len([intent_of(part) for part in parts_of(text)]) <= 4
