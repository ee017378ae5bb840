"""Phonetics, and laying words against frames."""

from itertools import combinations_with_replacement, groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.phonetics import SYMBOLS, in_ipa, unstressed, ways_to_say
from core.speech.alignment import Alignment
from core.speech.model import Slip
from core.speech.reading import LETTERS, SOUNDS, Frames, Reading
from core.speech.slips import slip_in

WORDS = st.lists(st.lists(st.integers(1, 2), min_size=1, max_size=2).map(tuple), min_size=1, max_size=2)


@pytest.mark.parametrize(
    ("written", "ipa"),
    [
        ("track,", "træk"),
        ("computer", "kəmˈpjuːtər"),
        ("extra", "ˈekstrə"),
        ("singer", "ˈsɪŋər"),
        ("APIs", "eɪpiːˈaɪz"),
        ("unblocked", "ənˈblɑːkt"),
        ("runbook", "ˈrʌnbʊk"),
        ("20%", "twentipərˈsent"),
    ],
)
def test_phonetics(written, ipa):
    assert in_ipa(ways_to_say(written)[0]) == ipa


@given(st.text(max_size=12) | st.text("abcdeinorstuAPI'-2", max_size=12))
def test_any_word_has_known_sounds_or_none(written):
    assert all(way and in_ipa(way) and set(unstressed(way)) <= SYMBOLS.keys() for way in ways_to_say(written))


def by_trying_every_path(frames, tokens):
    frames = frames - frames.max(axis=1, keepdims=True)
    best = -np.inf
    # Even states are blanks, and odd ones the tokens.
    for path in combinations_with_replacement(range(2 * len(tokens) + 1), len(frames)):
        if [s // 2 for s, _ in groupby(path) if s % 2] == list(range(len(tokens))):
            best = max(
                best, sum(row[tokens[s // 2] if s % 2 else 0] for row, s in zip(frames, path, strict=True))
            )
    return best


@given(WORDS, st.integers(0, 99))
def test_an_alignment_finds_the_best_path_and_a_gain_is_the_difference_of_two(words, seed):
    frames = np.random.default_rng(seed).uniform(-9, 0, (4, 3))
    aligned = Alignment(frames, [[word] for word in words])
    assert aligned.score == pytest.approx(by_trying_every_path(frames, sum(words, ())))
    for other in (0, 1, 2):
        first = (other,) * bool(other) + words[0][1:]
        gain = Alignment(frames, [[first], *([word] for word in words[1:])]).score - aligned.score
        assert aligned.gain(0, 1, [[first]]) == pytest.approx(gain)
        assert aligned.rivals(0, words[0])[0, other] == pytest.approx(gain)


def clearly(tokens, alphabet):
    rows = np.full((60, len(alphabet)), -15.0, np.float32)
    rows[:, 0] = 0
    for place, token in enumerate(tokens):
        rows[3 * place + 1, [0, alphabet.index(token)]] = -15, 0
    return rows


@pytest.mark.parametrize(
    ("card", "sounds", "letters", "slip"),
    [
        ("think", "S IH NG K", "SINK", Slip("TH", "S")),
        ("blocked", "B L AA K", "BLOCK", Slip("T", "")),
        ("think", "S IH NG K", "THINK", None),
        ("think", "B AE N D", "BAND", None),
        ("blocked by", "B L AA K B AY", "BLOCK|BY", None),
        ("better", "B EH D ER", "BEDDER", None),
    ],
)
def test_a_sound_is_named_only_where_it_is_to_blame(card, sounds, letters, slip):
    frames = Frames(clearly(letters, LETTERS), clearly(sounds.split(), SOUNDS), np.zeros((60, 1)))
    assert slip_in(Reading(frames, card), 0) == slip


def test_more_sounds_than_frames_is_no_reading():
    frames = Frames(clearly("", LETTERS)[:2], clearly("", SOUNDS)[:2], np.zeros((2, 1)))
    assert not Reading(frames, "impossible").is_possible and not Reading(frames, "— …").is_possible
