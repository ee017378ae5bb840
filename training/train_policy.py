"""Train the next-step policy with PPO, and write its weights for NumPy.

Usage: pip install '.[training]' && python -m training.train_policy
"""

import json
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

from core.classroom import steps
from core.classroom.steps import Move, Situation
from training.simulation import DAYS, TRAINING, SimulatedLearner, reward

STEPS = 400_000


class Month(gymnasium.Env[Any, Any]):
    observation_space = gymnasium.spaces.Box(0, 1, (len(Situation._fields),))
    action_space = gymnasium.spaces.Discrete(len(Move))

    def _seen(self) -> Any:
        return np.array(self.learner.situation(), np.float32)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self.learner = SimulatedLearner(TRAINING, int(self.np_random.integers(10**6, 10**9)))
        return self._seen(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        parts = self.learner.take(steps.within_limits(self.learner.situation(), list(Move)[action]))
        return self._seen(), reward(parts), False, self.learner.day >= DAYS, {}


def main() -> None:
    model = PPO(
        "MlpPolicy",
        make_vec_env(Month, 16, seed=0),
        n_steps=256,
        batch_size=512,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [16, 16]},
        seed=0,
    )
    policy = model.learn(STEPS).policy
    dense = [*policy.mlp_extractor.policy_net[::2], policy.action_net]
    layers = [
        [part.detach().double().numpy().round(4).tolist() for part in (layer.weight, layer.bias)]
        for layer in dense
    ]
    steps.POLICY_FILE.write_text(
        json.dumps({"inputs": Situation._fields, "outputs": list(Move), "layers": layers}) + "\n"
    )


if __name__ == "__main__":
    main()
