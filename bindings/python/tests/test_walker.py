import gymnasium
import numpy as np
import pytest

import walker


def test_it_stands_on_level_ground_and_sees_it():
    walkers = gymnasium.make_vec("CaromWalker-v0", 3, starts=2, render_mode="rgb_array")
    observations, _ = walkers.reset(seed=0)
    assert observations in walkers.observation_space
    height = 2 * walker.BONE + 0.29
    expected = np.minimum(height / np.cos(0.15 * np.arange(7)) / 5.33, 1)
    assert np.allclose(observations[:, walker.RANGES][:, :7], expected, atol=1e-3)
    assert np.allclose(observations[:, walker.JOINT_ANGLES], [0.1, -0.15, 0.03, -0.15], atol=1e-3)
    assert [each.shape for each in walkers.render()] == [(400, 600, 3)] * 3


def test_a_limp_walker_falls_and_begins_again_in_the_next_step():
    walkers = walker.Walkers(num_envs=1, starts=1)
    start, _ = walkers.reset(seed=0)
    steps = [walkers.step(np.zeros((1, 4))) for _ in range(300)]
    fall = next(i for i, step in enumerate(steps) if step[2][0])
    assert steps[fall][1] == -100 and any(step[0][0, walker.FEET].all() for step in steps[:fall])
    assert (steps[fall + 1][0] == start).all() and steps[fall + 1][1:4] == (0, False, False)
    assert (steps[fall + 2][0] == steps[0][0]).all() and steps[fall + 2][1] == steps[0][1]


def test_an_episode_is_cut_off_at_its_longest():
    walkers = gymnasium.make_vec("CaromWalker-v0", 1, starts=1, max_episode_steps=3)
    walkers.reset(seed=0)
    assert [walkers.step(np.zeros((1, 4)))[3][0] for _ in range(7)] == [False, False, True, False, False, False, True]
    with pytest.raises(ValueError, match="actions: must have the shape"):
        walkers.step(np.zeros(4))


def test_the_gait_walks_and_the_seed_decides_how_far_whatever_the_threads():
    def distances(seed, threads):
        return walker.walk(walker.Walkers(num_envs=8, starts=8, threads=threads), 300, seed)

    assert np.median(distances(0, 1)) > 5
    assert distances(0, 1).tolist() == distances(0, 2).tolist() != distances(1, 1).tolist()
