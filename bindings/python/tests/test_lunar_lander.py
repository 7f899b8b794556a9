import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import carom
from lunar_lander import NOTHING, LunarLander, fly, pilot


def flight(seed, choose):
    lander = LunarLander()
    observation, _ = lander.reset(seed=seed)
    for _ in range(2000):
        observation, reward, terminated, _, info = lander.step(choose(observation))
        if terminated:
            return lander.world.hash(), observation, reward, info["landed"]
    raise AssertionError("it is still flying")


def test_it_passes_gymnasiums_checks():
    check_env(gymnasium.make("CaromLunarLander-v0", render_mode="rgb_array").unwrapped)


def test_a_seed_decides_the_whole_flight():
    assert flight(1, pilot)[0] == flight(1, pilot)[0] != flight(2, pilot)[0]


def test_the_pilot_lands_upright_on_the_pad():
    assert all(landed for landed, _ in carom.sweep(fly, carom.grid(seed=range(8)), threads=1))
    x, height, vx, vy, angle, _, left, right = flight(0, pilot)[1]
    assert abs(x) < 3 and np.allclose([height, vx, vy, angle], 0, atol=0.1) and left and right


def test_without_a_pilot_it_crashes():
    _, _, reward, landed = flight(0, lambda observation: NOTHING)
    assert not landed and reward < 0


def test_the_vector_flies_as_the_single_one_does():
    landers = gymnasium.make_vec("CaromLunarLander-v0", 2, starts=1, threads=2)
    observations, _ = landers.reset(seed=3)
    start = observations[0]
    one = LunarLander()
    alone, _ = one.reset(seed=int(gymnasium.utils.seeding.np_random(3)[0].integers(2**63)))
    assert np.allclose(start, alone, atol=1e-5)
    ends = {}
    for step in range(2000):
        actions = np.array([pilot(observations[0]), NOTHING])
        observations, rewards, terminated, _, info = landers.step(actions)
        if step < 100:
            alone, reward, *_ = one.step(actions[0])
            assert np.allclose(observations[0], alone, atol=1e-3) and abs(rewards[0] - reward) < 0.01
        for i in np.flatnonzero(terminated):
            ends.setdefault(i, (info["landed"][i], rewards[i] > 0))
        if terminated[0]:
            break
    assert ends == {0: (True, True), 1: (False, False)}
    observations, rewards, terminated, *_ = landers.step(np.array([2, 2]))
    assert (observations[0] == start).all() and rewards[0] == 0 and not terminated[0]
