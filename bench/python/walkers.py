"""Times the vector walker beside Gymnasium's BipedalWalker-v3, in turns, under random actions and with the resets."""

import cProfile
import pstats
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import numpy as np

import walker

ROUNDS, STEPS_A_ROUND = 7, 2048
SIZES = (1, 16, 64, 256)


def stepper_of_peer() -> Callable[[], None]:
    environment = gymnasium.make("BipedalWalker-v3")
    environment.reset(seed=0)
    actions = np.random.default_rng(0).uniform(-1, 1, (STEPS_A_ROUND, 4)).astype(np.float32)

    def run() -> None:
        for action in actions:
            if any(environment.step(action)[2:4]):
                environment.reset()

    return run


def stepper_of_walkers(size: int, steps: int) -> Callable[[], None]:
    environment = walker.Walkers(num_envs=size, max_episode_steps=1600)
    environment.reset(seed=0)
    random = np.random.default_rng(0)

    def run() -> None:
        for actions in random.uniform(-1, 1, (steps, size, 4)).astype(np.float32):
            environment.step(actions)

    return run


def share_of_the_step(size: int) -> float:
    """How much of the walkers' time goes into `WorldBatch.step`, which no binding can save."""
    profile = cProfile.Profile(time.process_time)
    profile.runcall(stepper_of_walkers(size, 128))
    times = {(Path(key[0]).stem, key[2]): row[3] for key, row in pstats.Stats(profile).stats.items()}  # type: ignore[attr-defined]
    return float(times["_api", "step"] / times["batch_env", "step"])


def steps_a_second(run: Callable[[], None], steps: int) -> float:
    start = time.process_time()
    run()
    return steps / (time.process_time() - start)


def main() -> None:
    jobs = {"BipedalWalker-v3": (stepper_of_peer(), STEPS_A_ROUND)}
    for size in SIZES:
        # Enough steps for each walker to fall and begin again.
        steps = max(STEPS_A_ROUND // size, 64)
        jobs[f"CaromWalker-v0, {size} at once"] = (stepper_of_walkers(size, steps), size * steps)
    rounds = [[steps_a_second(*job) for job in jobs.values()] for _ in range(ROUNDS)]
    rates = [statistics.median(each) for each in zip(*rounds, strict=True)]
    print("| Environment | Steps a CPU-second | Ratio |\n| --- | --- | --- |")
    for name, rate in zip(jobs, rates, strict=True):
        print(f"| {name} | {rate:,.0f} | {rate / rates[0]:.1f} |")
    print(f"With {SIZES[-1]} at once, the engine's step takes {share_of_the_step(SIZES[-1]):.0%} of the time")


if __name__ == "__main__":
    main()
