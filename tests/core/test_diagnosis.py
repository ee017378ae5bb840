import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.decks.scores import read_grid
from benchmarks.classes import hidden_answers, simulated_class, ten_items
from core.cards.starter_map import PREREQUISITES
from core.classroom import beliefs, dina, fairness, path, steps
from core.classroom.profile import Profile
from core.classroom.steps import Situation
from core.classroom.store import Pupil, Response
from core.classroom.teaching import Seat
from core.errors import Refusal


@pytest.mark.parametrize("concepts", [5, 50])
def test_em_recovers_what_was_simulated(concepts):
    scores, needs, held = simulated_class(200, 6 * concepts, concepts)
    fitted = dina.fit_dina(scores, needs)
    assert ((fitted.mastery > 0.5) == held).mean() > 0.93
    assert abs(fitted.slip.mean() - 0.1) < 0.02 and abs(fitted.guess.mean() - 0.15) < 0.02


def test_real_pupils(shared):
    scores, needs = (np.loadtxt(shared / "diagnosis/FrcSub" / name) for name in ("data.txt", "q.txt"))
    assert hidden_answers(scores, needs, 0)[1] > 0.88
    assert ten_items(scores, needs, 0, True) != ten_items(scores, needs, 0, False)


def test_an_update_is_bayes_rule_and_partial_credit_lies_between():
    after = [{"a": 0.5, "b": 0.5} for _ in range(3)]
    for mastery, score in zip(after, (0, 0.7, 1), strict=True):
        beliefs.update(mastery, ["a", "b"], score, beliefs.Noise(0.1, 0.2))
    assert (
        after[2]["a"] == pytest.approx((0.9 + 0.2) / (0.9 + 3 * 0.2))
        and after[0]["a"] < after[1]["a"] < after[2]["a"]
    )


@given(st.lists(st.floats(0, 1), min_size=len(PREREQUISITES), max_size=len(PREREQUISITES)))
def test_a_path_never_puts_a_concept_before_what_it_needs(levels):
    mastery = dict(zip(PREREQUISITES, levels, strict=True))
    ordered = path.in_order(PREREQUISITES, mastery)
    assert set(ordered) == {name for name in mastery if mastery[name] < beliefs.MASTERED}
    assert not any(set(PREREQUISITES[name]) & set(ordered[place:]) for place, name in enumerate(ordered))
    assert len(ordered) < 7 or sum(stop.is_free for stop in path.path_of(PREREQUISITES, mastery, ())) == 3


@given(st.builds(Situation, *[st.sampled_from([0, 0.2, 0.6, 1])] * 8))
def test_the_policy_stays_inside_the_limits_and_can_be_explained(now):
    move = steps.within_limits(now, steps.wish_of_policy(now))
    assert move in steps.allowed(now) and steps.weightiest(now, move) in now._fields
    assert not (move == "test" and now.unexplained)


def test_small_cohorts_are_hidden():
    seats = [Seat(Pupil(1, n, 0, "big" if n < 5 else "small"), "", Profile([], {})) for n in range(9)]
    marked = [Response(n, n, 1, "q1", (), 0, "", "", 0.5, 0.1, True, 1.0) for n in range(9)]
    big, small = fairness.compare_cohorts(seats, marked, {}, lambda seat: seat.pupil.cohort)
    assert (big.mark, big.raised, big.lowered) == (50, 100, 0) and set(small[1:]) == {None}


@pytest.mark.parametrize(
    "text",
    [
        "1 0 1\n0 0.5 NA\n1 1 0",
        "a,b,c,name\n1,0,1,Xa\n0,0.5,,Xb\n1,1,0,Xc",
        "Quiz 3\n\nname;Q1;Q2;Q3\n甲;1;0;1\n乙;0;0,5;\n丙;1;1;0\n;;;",
        ",1,2,3\n1,1,0,1\n2,0,50%,\n3,TRUE,1,0",
        "id\ta\tb\tc\r\n2027001\t1\t0\t1\r\n2027002\t0\t.5\t\r\n2027003\t1\t1\t0",
    ],
)
def test_tables_as_teachers_save_them(text):
    np.testing.assert_equal(
        read_grid("t", text.encode("utf-16")).values, [[1, 0, 1], [0, 0.5, np.nan], [1, 1, 0]]
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,0\n1,7\n0,0", "bad-score"),
        ("1,0,1\n1,0\n0,0,1", "ragged-row"),
        ("#REF!,0\n1,0\n0,1", "bad-score"),
        ("a,b", "no-scores"),
    ],
)
def test_a_bad_table_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_grid("t", text.encode())
