from dataclasses import fields
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot.features  # noqa: F401  It declares the payloads.
from bot.routing.payloads import Instant, Payload, Signal, Signed, button
from core.errors import Refusal

PAYLOADS = [kind for kind in Payload.__subclasses__() if kind.__module__.startswith("bot.")]
WORDS = st.text(st.characters(exclude_characters=":"), min_size=1)
IDS = st.integers(0, 10**9 - 1)
BY_KIND = {
    int: IDS,
    int | None: st.none() | IDS,
    Signed: st.integers(1 - 10**9, 10**9 - 1),
    Instant: st.integers(0, 10**11),
    float: st.floats(allow_nan=False),  # NaN equals nothing, not even itself.
    float | None: st.none() | st.floats(0, 1e6),
    tuple[int, ...]: st.lists(IDS, max_size=4).map(tuple),
    tuple[str, ...]: st.lists(WORDS, max_size=4).map(tuple),
    str: WORDS,
    Signal: WORDS,
}


class Sample(Payload, name="sample"):
    number: int
    day: date
    is_on: bool = False
    rest: str = ""


def instances(kind):
    kinds = [field.type for field in fields(kind)]
    return st.builds(kind, *(BY_KIND[each] if each in BY_KIND else st.from_type(each) for each in kinds))


@given(st.tuples(*map(instances, PAYLOADS[::2])) | st.tuples(*map(instances, PAYLOADS[1::2])))
def test_every_declared_payload_is_read_back_as_written(payloads):
    for payload in payloads:
        name, _, argument = str(payload).partition(":")
        assert (name, type(payload).read(argument)) == (payload.name, payload)


@given(st.text("0123456789:-.ae²٣ \0", max_size=30) | st.text())
def test_any_text_is_read_or_refused_as_stale(argument):
    for kind in PAYLOADS:
        try:
            assert isinstance(kind.read(argument), kind)
        except Refusal as refusal:
            assert refusal.key == "stale-button"


@pytest.mark.parametrize(
    ("payload", "written"),
    [
        (Sample(7, date(2027, 3, 1)), "sample:7:2027-03-01"),
        (Sample(0, date(2027, 3, 1), is_on=True), "sample:0:2027-03-01:1"),
        (Sample(7, date(2027, 3, 1), rest="9:30 站会"), "sample:7:2027-03-01:0:9:30 站会"),
    ],
)
def test_defaults_are_left_off_and_the_last_text_keeps_its_colons(payload, written):
    assert str(payload) == written
    assert Sample.read(written.removeprefix("sample:")) == payload


@pytest.mark.parametrize("argument", ["", "7", "-1:2027-03-01", "12345678901:2027-03-01", "7:2027-02-30"])
def test_what_does_not_fit_is_stale(argument):
    with pytest.raises(Refusal, match="stale-button"):
        Sample.read(argument)


def test_a_button_that_a_platform_would_reject_is_caught_where_it_is_made():
    with pytest.raises(ValueError, match="at most 64 bytes"):
        button("Go", Sample(7, date(2027, 3, 1), rest="长" * 15))
