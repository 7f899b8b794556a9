"""The frame of a Gymnasium vector environment on a `WorldBatch`, which the lander and the walker fill in."""

from abc import ABC, abstractmethod
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import carom

Array = NDArray[Any]


class BatchEnv(VectorEnv[Array, Array, Array], ABC):
    """One world for each environment. All hold the same ids, so one call reads or drives a part in all of them.

    An episode begins with a restore of one of `starts` snapshots, which are built from the seed. As is usual in
    Gymnasium, the step after an episode's last ignores its action, and gives the first observation of the next.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": ["rgb_array"], "render_fps": 50}

    def __init__(
        self,
        spaces: tuple[gymnasium.Space[Any], gymnasium.Space[Any]],
        num_envs: int = 1,
        max_episode_steps: int = 2000,
        threads: int = 1,
        starts: int = 256,
        render_mode: str | None = None,
    ) -> None:
        if num_envs < 1 or starts < 1:
            raise ValueError("num_envs and starts: must be at least 1")
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space, self.single_action_space = spaces
        self.observation_space, self.action_space = (batch_space(each, num_envs) for each in spaces)
        self.batch = carom.WorldBatch(threads)
        self.worlds = [carom.World() for _ in range(num_envs)]
        self._start_count, self._longest = starts, max_episode_steps
        self._starts: list[carom.Snapshot] = []
        self._steps, self._over = np.zeros(num_envs, int), np.zeros(num_envs, bool)

    @abstractmethod
    def build(self, random: np.random.Generator) -> carom.World:
        """A world at the start of an episode. It must add the same things in the same order each time."""

    @abstractmethod
    def act(self, actions: Array) -> None: ...

    @abstractmethod
    def observe(self) -> Array: ...

    @abstractmethod
    def judge(self, actions: Array) -> tuple[Array, Array, dict[str, Array]]:
        """The rewards, which episodes have ended, and anything else to tell, from the last two observations."""

    @abstractmethod
    def view(self, world: carom.World) -> carom.Bounds: ...

    def _begin_episodes(self, where: Array) -> None:
        chosen = self.np_random.integers(len(self._starts), size=self.num_envs).tolist()
        self.batch.restore(self.worlds, [self._starts[each] for each in chosen], where)
        self._steps[where], self._over[where] = 0, False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self._starts:
            self._starts = [self.build(self.np_random).snapshot() for _ in range(self._start_count)]
        self._begin_episodes((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        return self.observe(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        if not self._starts:
            raise gymnasium.error.ResetNeeded("call reset before step")
        actions, going = np.asarray(actions), ~self._over
        if actions.shape != self.action_space.shape:
            raise ValueError(f"actions: must have the shape {self.action_space.shape}, not {actions.shape}")
        self.act(actions)
        self.batch.step(self.worlds, 1 / self.metadata["render_fps"])
        self._steps += 1
        if self._over.any():
            self._begin_episodes(~going)
        observations = self.observe()
        rewards, ended, info = self.judge(actions)
        terminated, truncated = ended & going, self._steps >= self._longest
        self._over = terminated | truncated
        info |= {f"_{key}": going for key in info}
        return observations, np.where(going, rewards, 0.0), terminated, truncated, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        pictures = (each.picture(carom.PictureOptions("pixels", 600, 400, self.view(each))) for each in self.worlds)
        return tuple(np.frombuffer(each, np.uint8).reshape(400, 600, 4)[..., :3] for each in pictures)

    def close_extras(self, **_: Any) -> None:
        self.batch.close()
