"""Teaches an agent the gap course by Q-learning, and races it against a random one: python demo/learn/train.py"""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

import numpy as np

from framework.gym import GameEnv

# Each is move_left, move_right and jump.
MOVES = np.array([(0, 0, 0), (0, 1, 0), (0, 1, 1), (1, 0, 0), (0, 0, 1)])
Situation = tuple[int, int, bool]
Policy = Callable[[Situation], int]


def situation_of(observation: Any) -> Situation:
    x, y, on_floor = observation
    return int(x // 20), int(y // 40), bool(on_floor)


def play(env: GameEnv, policy: Policy) -> list[tuple[Situation, int, float, Situation | None]]:
    """One episode, as steps of (situation, move, reward, next situation)."""
    steps = []
    situation: Situation | None = situation_of(env.reset()[0])
    while situation is not None:
        move = policy(situation)
        observation, reward, terminated, truncated, _ = env.step(MOVES[move])
        following = None if terminated or truncated else situation_of(observation)
        steps.append((situation, move, reward, following))
        situation = following
    return steps


def train(env: GameEnv, episodes: int, random: Random) -> Policy:
    worth: defaultdict[Situation, list[float]] = defaultdict(lambda: [1.0] * len(MOVES))

    def best(situation: Situation) -> int:
        return int(np.argmax(worth[situation]))

    def explore(situation: Situation) -> int:
        return random.randrange(len(MOVES)) if random.random() < 0.05 else best(situation)

    for _ in range(episodes):
        for situation, move, reward, following in reversed(play(env, explore)):
            outlook = reward + (0.0 if following is None else 0.97 * max(worth[following]))
            worth[situation][move] += 0.2 * (outlook - worth[situation][move])
    return best


def compare(episodes: int = 1200, seed: int = 0) -> tuple[float, float]:
    """The mean score of a trained agent, and of a random one."""
    env, random = GameEnv(Path(__file__).parent, frame_skip=6, max_steps=100), Random(seed)
    env.reset(seed=seed)

    def score(policy: Policy) -> float:
        return mean(sum(step[2] for step in play(env, policy)) for _ in range(20))

    return score(train(env, episodes, random)), score(lambda _: random.randrange(len(MOVES)))


if __name__ == "__main__":
    print("Trained agent: {:.1f}. Random agent: {:.1f}. The whole course is worth about 8.5.".format(*compare()))
