"""Train the next-step policy, measure it against the rules, and write both for NumPy.

PPO raises the skill reached in a month. Lagrange multipliers hold it to the rules' time and satisfaction.

Usage: pip install '.[training]' && python -m training.train_policy
"""

import itertools
import json
from collections import Counter
from functools import partial
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.vec_env import DummyVecEnv

from core.classroom import steps
from core.classroom.steps import Move, Situation
from training import comparison
from training.comparison import Figures
from training.simulation import DAYS, TRAINING, SimulatedLearner

Layers = list[list[Any]]

ROUNDS = 8
STEPS_A_ROUND = 400_000
WIDTH = 24
CHOOSING_SEEDS = range(10**5, 10**5 + 60)
AIMING_SEEDS = range(2 * 10**5, 2 * 10**5 + 150)
TRAINING_SEEDS = (10**6, 10**9)
# How much better than the rules training asks for, as room for learners outside its ranges. The room
# for minutes was chosen on the first two kinds of `HELD_OUT`.
ROOM = {"skill": 0.005, "minutes": -0.8, "satisfaction": 2.0}
# Each of a step's parts, with the figure that it adds up to and its first price.
PRICED = {"gain": ("skill", 1.0), "time": ("minutes", 0.09), "satisfaction": ("satisfaction", 0.03)}
INTEGRAL_GAIN = 0.0015
PROPORTIONAL_GAIN = 0.2
SMOOTHING = 0.05


class Multiplier:
    """The price of one of a step's parts. It rises while the aim is missed, and falls while it is met."""

    def __init__(self, figure: str, aim: float, start: float) -> None:
        self.price = self._settled = self._start = start
        self._figure = figure
        self._aim = aim
        self._recent_shortfall = 0.0

    def adjust(self, reached: Figures) -> None:
        shortfall = (self._aim - reached[self._figure]) / ROOM[self._figure]
        self._recent_shortfall += SMOOTHING * (shortfall - self._recent_shortfall)
        self._settled = max(0, self._settled + INTEGRAL_GAIN * self._start * shortfall)
        # Without this second term, training swings between too much work and too much rest.
        self.price = max(0, self._settled + PROPORTIONAL_GAIN * self._start * self._recent_shortfall)


class Corner:
    """Learners with each trait at one end of its training range. An average would hide who pays for it."""

    def __init__(self, ends: tuple[int, ...]) -> None:
        self.ends = ends
        self.ranges = {
            name: (span[end],) * 2 for (name, span), end in zip(TRAINING.items(), ends, strict=True)
        }
        self.on_rules = comparison.months(self.ranges, CHOOSING_SEEDS, steps.by_rules)
        usual = comparison.means(comparison.months(self.ranges, AIMING_SEEDS, steps.by_rules))
        self.multipliers = {
            part: Multiplier(figure, usual[figure] + ROOM[figure], start)
            for part, (figure, start) in PRICED.items()
        }

    @property
    def prices(self) -> dict[str, float]:
        return {part: multiplier.price for part, multiplier in self.multipliers.items()}

    def reprice(self, reached: Figures) -> None:
        for multiplier in self.multipliers.values():
            multiplier.adjust(reached)

    def least_lead(self, network: steps.Network) -> float:
        """On the figure where the policy does worst, in units of `ROOM`."""
        on_policy = comparison.months(self.ranges, CHOOSING_SEEDS, network.wish)
        leads = comparison.leads(on_policy, self.on_rules)
        return min(lead.mean / ROOM[figure] for figure, lead in leads.items())


class Month(gymnasium.Env[Any, Any]):
    def __init__(self, corner: Corner) -> None:
        self._corner = corner
        self.action_space = gymnasium.spaces.Discrete(len(Move))
        self.observation_space = gymnasium.spaces.Box(0, np.inf, self.reset(seed=0)[0].shape)

    def _seen(self) -> Any:
        self._now = self._learner.situation()
        corner = self._corner
        hidden = [*self._learner.hidden_state(), *corner.ends, *corner.prices.values()]
        return np.array([*self._now, *hidden], np.float32)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._learner = SimulatedLearner(self._corner.ranges, int(self.np_random.integers(*TRAINING_SEEDS)))
        self._totals: Counter[str] = Counter()
        return self._seen(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        parts = self._learner.take(steps.within_limits(self._now, list(Move)[action]))
        self._totals.update(parts)
        reward = sum(price * parts[part] for part, price in self._corner.prices.items())
        is_over = self._learner.day >= DAYS
        if is_over:
            self._corner.reprice(comparison.figures_of(self._learner, self._totals))
        return self._seen(), reward / 10, is_over, False, {}


class SituationOnly(torch.nn.Linear):
    def forward(self, seen: torch.Tensor) -> torch.Tensor:
        return super().forward(seen[:, : self.in_features])


class AllSeeingCritic(ActorCriticPolicy):
    """The critic sees the learner's hidden state, which steadies training. The actor never does."""

    def _build_mlp_extractor(self) -> None:
        super()._build_mlp_extractor()
        self.mlp_extractor.policy_net[0] = SituationOnly(len(Situation._fields), WIDTH)


def layers_of(policy: ActorCriticPolicy) -> Layers:
    return [
        [part.detach().double().numpy().round(4).tolist() for part in (layer.weight, layer.bias)]
        for layer in (*policy.mlp_extractor.policy_net[::2], policy.action_net)
    ]


def train() -> Layers:
    """The checkpoint whose worst corner is best."""
    corners = [Corner(ends) for ends in itertools.product((0, 1), repeat=len(TRAINING))]
    model = PPO(
        AllSeeingCritic,
        DummyVecEnv([partial(Month, corner) for corner in corners * 8]),
        n_steps=64,
        batch_size=1024,
        n_epochs=4,
        gamma=1,
        gae_lambda=0.9,
        policy_kwargs={"net_arch": {"pi": [WIDTH, WIDTH], "vf": [96, 96]}},
        seed=0,
    )
    checkpoints = []
    for number in range(ROUNDS):
        left = 1 - number / ROUNDS
        # The bot takes the likeliest move, so the policy must end by leaving little to chance.
        model.ent_coef = 0.01 * left**2
        model.lr_schedule = partial(lambda rate, _: rate, 0.002 * left)
        layers = layers_of(model.learn(STEPS_A_ROUND, reset_num_timesteps=False).policy)
        least = min(corner.least_lead(steps.Network(layers)) for corner in corners)
        print(f"Round {number + 1}: the least lead is {least:+.2f}", flush=True)
        checkpoints.append((least, layers))
    return max(checkpoints)[1]


def record(layers: Layers) -> None:
    wish = steps.Network(layers).wish
    measured = comparison.measure(wish)
    recorded = {
        "inputs": Situation._fields,
        "outputs": list(Move),
        "measured": measured,
        "sample": comparison.measure(wish, comparison.SAMPLE_SEEDS),  # Few enough for a test to repeat.
        "layers": layers,
    }
    steps.POLICY_FILE.write_text(json.dumps(recorded) + "\n", encoding="utf-8")
    print(comparison.report(measured))


def main() -> None:
    torch.set_num_threads(1)
    record(train())
    print("The policy is offered." if steps.policy_is_offered() else "The policy is not offered.")


if __name__ == "__main__":
    main()
