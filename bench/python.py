"""Usage: python.py SECONDS WAY LEVEL [GAME]

Prints steps a second. WAY is a number of threads, for 256 environments with grid observations, or
"grid" or "pixels", for one Env with those observations.
"""

import sys
import time
from collections.abc import Callable

import numpy as np

import tileproof
from tileproof.envs import Env, VectorEnv

ENVS, ROUND = 256, 100


def rate(play_round: Callable[[], int], seconds: float, clock: Callable[[], float]) -> float:
    play_round()
    started, steps = clock(), 0
    while (spent := clock() - started) < seconds:
        steps += play_round()
    return steps / spent


def vector_round(level: tileproof.Level, threads: int) -> Callable[[], int]:
    envs, random = VectorEnv(level, ENVS, threads=threads), np.random.default_rng(1)
    envs.reset(seed=1)
    action_count = len(level.game().actions)

    def play_round() -> int:
        for actions in random.integers(action_count, size=(ROUND, ENVS)):
            envs.step(actions)
        return ROUND * ENVS

    return play_round


def single_round(level: tileproof.Level, in_pixels: bool) -> Callable[[], int]:
    env = Env(level, observation="pixels" if in_pixels else "grid")
    random = np.random.default_rng(1)
    env.reset(seed=1)

    def play_round() -> int:
        for action in random.integers(len(env.game.actions), size=ROUND):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return ROUND

    return play_round


def main() -> None:
    seconds, way, path, *game = sys.argv[1:]
    level = tileproof.load(path, game=game[0] if game else None)
    threads = int(way) if way.isdigit() else 0
    play_round = vector_round(level, threads) if threads else single_round(level, way == "pixels")
    clock = time.perf_counter if threads > 1 else time.thread_time  # As `tileproof bench` does.
    print(round(rate(play_round, float(seconds), clock)))


if __name__ == "__main__":
    main()
