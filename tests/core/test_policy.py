import json

import pytest

from core.classroom import next_step, steps
from core.classroom.store import Class
from training import comparison
from training.simulation import TRAINING

RECORDED = json.loads(steps.POLICY_FILE.read_text(encoding="utf-8"))
AHEAD = {"skill": (0.02, 0.01), "minutes": (-1, 0.5), "satisfaction": (3, 2)}
WHOLE_CLASS = Class(1, 1, policy_share=100)


@pytest.fixture
def measured_as(tmp_path, monkeypatch):
    """Ships the policy with these leads, one set for each kind of learner."""

    def ship(*kinds):
        measured = {
            f"kind {number}": {"leads": {name: steps.Lead(*lead)._asdict() for name, lead in leads.items()}}
            for number, leads in enumerate(kinds)
        }
        file = tmp_path / "policy.json"
        file.write_text(json.dumps(RECORDED | {"measured": measured}))
        monkeypatch.setattr(steps, "POLICY_FILE", file)

    return ship


def test_a_policy_that_is_no_worse_for_anyone_is_offered_to_its_share(measured_as):
    measured_as(AHEAD, dict.fromkeys(AHEAD, (0, 0)))
    assert steps.policy_is_offered()
    assert all(next_step.is_on_policy(WHOLE_CLASS, learner_id) for learner_id in range(50))
    assert not any(next_step.is_on_policy(Class(1, 1), learner_id) for learner_id in range(50))


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param({"skill": (-0.001, 0)}, id="less skill"),
        pytest.param({"minutes": (0.01, 0)}, id="more time"),
        pytest.param({"satisfaction": (-0.01, 0)}, id="less satisfaction"),
        pytest.param({"skill": (0.01, 0.02)}, id="perhaps less skill"),
        pytest.param({"minutes": (-0.1, 0.2)}, id="perhaps more time"),
        pytest.param({"satisfaction": (1, 2)}, id="perhaps less satisfaction"),
    ],
)
def test_one_fault_for_one_kind_of_learner_keeps_everyone_on_the_rules(measured_as, fault):
    measured_as(AHEAD, AHEAD | fault, AHEAD)
    assert not steps.policy_is_offered()
    assert not any(next_step.is_on_policy(WHOLE_CLASS, learner_id) for learner_id in range(50))


def test_a_policy_that_was_never_measured_is_not_offered(measured_as):
    measured_as()
    assert not steps.policy_is_offered()


def test_learners_are_paired_so_the_rules_have_no_lead_over_themselves():
    compared = comparison.compare(TRAINING, range(3), steps.by_rules)
    assert compared["leads"] == {figure: {"mean": 0, "margin": 0} for figure in AHEAD}


@pytest.mark.parametrize("kind", comparison.KINDS)
def test_the_recorded_figures_are_those_of_the_shipped_weights(kind):
    again = comparison.compare(comparison.KINDS[kind], comparison.SAMPLE_SEEDS, steps.wish_of_policy)
    sample = RECORDED["sample"][kind]
    whole = RECORDED["measured"][kind]
    assert whole["learners"] == len(comparison.MEASURED_SEEDS)
    for figure, lead in again["leads"].items():
        whole_lead = whole["leads"][figure]["mean"]
        assert lead == pytest.approx(sample["leads"][figure])
        # Ten learners are too few to give their own spread.
        margin = whole["leads"][figure]["margin"] * (whole["learners"] / again["learners"]) ** 0.5
        assert whole_lead == pytest.approx(lead["mean"], abs=1.5 * margin)
        assert whole_lead == pytest.approx(whole["policy"][figure] - whole["rules"][figure], abs=2e-4)
