import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.speech.contractions import scored_as_said
from core.speech.model import Slip, SoundedWord


def weak(text):
    return [SoundedWord(word, 40, slip=Slip("R", "L")) for word in text.split()]


def forgiven(card, said):
    words = scored_as_said(weak(card), [SoundedWord(word, 95) for word in said.split()])
    assert [word.text for word in words] == card.split()
    return [word.text for word in words if (word.score, word.slip) == (95, None)]


@pytest.mark.parametrize(
    ("card", "said", "expected"),
    [
        ("We're on track.", "We are on truck.", ["We're"]),
        ("I’d waited, so I won't.", "I had waited, so I will not.", ["I’d", "won't."]),
        ("I can't come.", "I cannot come.", ["can't"]),
        ("Well, it's late.", "Will it is late.", ["it's"]),
        ("I'm sure I'm late.", "I'm sure I am late.", ["I'm"]),
        ("We're on track.", "We're on track.", []),
        ("We're on track.", "We on track.", []),
        ("We're on track.", "We will on track.", []),
        ("It won't scale.", "It will scale.", []),
        ("It's late.", "Its late.", []),
        ("We're late.", "", []),
    ],
)
def test_only_a_contraction_that_was_said_in_full_is_forgiven(card, said, expected):
    assert forgiven(card, said) == expected


def test_it_takes_the_score_of_its_weaker_part():
    [word] = scored_as_said(weak("We've"), [SoundedWord("We", 98), SoundedWord("have", 60)])
    assert (word.score, word.slip) == (60, None)


SENTENCES = st.lists(st.sampled_from(["we", "are", "we're", "will", "not", "won't", "late"]), max_size=7)


@given(SENTENCES, SENTENCES)
def test_no_other_word_is_lost_or_changed(card, said):
    spelt_out = {"we're": " we are ", "won't": " will not "}
    for word in forgiven(" ".join(card), " ".join(said)):
        assert spelt_out[word] in f" {' '.join(said)} "
