"""Learns the example dungeon from scratch with Q-learning, on 256 environments and the CPU.

    python examples/python/learn.py [SEED]

To win, the hero has to fetch the key, open the door and reach the exit, past a slime and a bat.
Learning stops once 95% of a round's episodes are won.
The agent sees only the grid and the rewards. Its table has a row for each hash of an observation.
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import tileproof
from tileproof.envs import VectorEnv

DUNGEON = Path(__file__).resolve().parents[1] / "vgdl" / "dungeon"
ENVS, MOST_ROUNDS, STEPS_A_ROUND, EPISODE_STEPS = 256, 25, 2000, 200
ROWS, DISCOUNT, LEARNING_RATE = 1 << 21, 0.97, 0.25
HOPE = 1.0  # What an untried action is taken to be worth, so that each gets tried.


class Agent:
    def __init__(self, cells: int, actions: int, random: np.random.Generator) -> None:
        self.values = np.full((ROWS, actions), HOPE, np.float32)
        self.weights = random.integers(2**64, size=(cells + 63) // 64, dtype=np.uint64) | 1
        self.random = random

    def rows(self, observations: NDArray[np.uint8]) -> NDArray[np.intp]:
        bits = np.packbits(observations.reshape(ENVS, -1), axis=1)
        words = np.zeros((ENVS, len(self.weights)), np.uint64)
        words.view(np.uint8)[:, : bits.shape[1]] = bits
        mixed = (words ^ (words >> 32)) @ self.weights
        return np.asarray((mixed >> 32) % ROWS, np.intp)

    def act(self, rows: NDArray[np.intp], exploration: float) -> NDArray[np.intp]:
        values = self.values[rows]
        any_action = self.random.integers(values.shape[1], size=ENVS)
        return np.where(self.random.random(ENVS) < exploration, any_action, values.argmax(axis=1))


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    level = tileproof.load(DUNGEON / "level0.txt", game=DUNGEON / "game.txt")
    envs = VectorEnv(level, ENVS, max_episode_steps=EPISODE_STEPS, threads=1)
    observations, _ = envs.reset(seed=seed)
    agent = Agent(observations[0].size, len(level.game().actions), np.random.default_rng(seed))
    rows, ended = agent.rows(observations), np.zeros(ENVS, np.bool_)

    print(f"{level}\n\n     steps  exploration   won")
    for number in range(MOST_ROUNDS):
        exploration = 0.5**number
        episodes = wins = 0
        for _ in range(STEPS_A_ROUND):
            actions = agent.act(rows, exploration)
            observations, rewards, terminated, truncated, info = envs.step(actions)
            next_rows = agent.rows(observations)
            target = rewards + DISCOUNT * agent.values[next_rows].max(axis=1) * ~terminated
            # The step after an episode's end only resets it, and teaches nothing.
            change = LEARNING_RATE * (target - agent.values[rows, actions]) * ~ended
            agent.values[rows, actions] += change
            rows, ended = next_rows, terminated | truncated
            episodes, wins = episodes + ended.sum(), wins + info["won"].sum()
        share, steps = wins / episodes, (number + 1) * STEPS_A_ROUND * ENVS
        bar = "#" * round(40 * share)
        print(f"{steps:10,}  {exploration:11.4f}  {share:4.0%}  {bar}", flush=True)
        if share >= 0.95:
            break


if __name__ == "__main__":
    main()
