"""A lunar lander as a Gymnasium environment and as a vector of them, and a pilot for it.

It needs gymnasium, and Pillow to render.

Usage: python lunar_lander.py [PICTURE.png]
"""

import io
import itertools
import math
import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import carom
from batch_env import Array, BatchEnv
from carom import BodyDef, Box, Capsule, Chain, ColliderDef, EmitterDef, JointDef, Polygon, Vec2

Observation = NDArray[np.float32]

DT = 1 / 50
GRAVITY = 1.62
# The pad's middle is the origin.
VIEW = carom.Bounds((-15, -3), (15, 17))
PAD_HALF_WIDTH = 3
MASS = 400
# How high the hull's origin is over the ground when it stands.
STANDING_HEIGHT = 1.2
THRUST = 2.5 * MASS * GRAVITY
TORQUE = 300
# In m/s: a foot that meets the ground faster breaks.
CRASH_SPEED = 2.5
NOTHING, TURN_LEFT, BURN, TURN_RIGHT = range(4)
# What each action costs.
FUEL = np.array([0, 0.03, 0.3, 0.03])
LIMIT = np.array([20, 20, 20, 20, math.pi, 20, 1, 1], np.float32)


def score(observations: Observation) -> Array:
    """Of one observation, or of each of several."""
    x, height, vx, vy, angle, _, left, right = observations.T.astype(float)
    return np.asarray(-10 * np.hypot(x, height) - 20 * np.hypot(vx, vy) - 100 * abs(angle) + 10 * (left + right))


def has_hit_hard(world: carom.World) -> bool:
    return any(event.speed > CRASH_SPEED for event in world.events_of("enter"))


class LunarLander(gymnasium.Env[Observation, int]):
    """Observes x, height, both speeds, the angle, the spin, and whether each foot is down."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": round(1 / DT)}

    def __init__(self, render_mode: str | None = None) -> None:
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = gymnasium.spaces.Box(-LIMIT, LIMIT)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.world = carom.World(carom.WorldDef(gravity=(0, -GRAVITY)))
        self._add_ground()
        self._add_lander()
        return self._observe(), {}

    def _add_ground(self) -> None:
        x = np.arange(-18, 19, 1.5)
        hills = self.np_random.uniform(-0.25, 0.35, len(x)) * np.clip(abs(x) - PAD_HALF_WIDTH, 0, 6)
        surface = ColliderDef(Chain(np.column_stack([x, hills])), friction=0.9)
        pad = ColliderDef(Box(2 * PAD_HALF_WIDTH, 0.3), offset=(0, -0.16))
        self.ground = self.world.add(BodyDef(type="static"), [surface, pad])

    def _add_lander(self) -> None:
        start = Vec2(self.np_random.uniform(-8, 8), 14)
        velocity = self.np_random.uniform((-1.5, -1.5), (1.5, 0))
        outline = [(-0.9, -0.4), (0.9, -0.4), (0.9, 0.3), (0.5, 0.9), (-0.5, 0.9), (-0.9, 0.3)]
        self.hull = self.world.add(BodyDef(position=start, velocity=velocity, mass=MASS), ColliderDef(Polygon(outline)))
        self.legs = []
        for side in (-1, 1):
            hip = start + (0.8 * side, -0.3)
            strut = ColliderDef(Capsule((0, 0), (0.5 * side, -0.85), 0.08), friction=0.9)
            leg = self.world.add(BodyDef(position=hip, velocity=velocity, mass=10), strut)
            absorber = JointDef("prismatic", self.hull, leg, hip, axis=(0, 1), limits=(0, 0.3), spring=(8, 1))
            self.world.add_joint(absorber)
            self.legs.append(leg)
        flame = EmitterDef(self.hull, position=(0, -0.5), angle=math.pi, spread=0.4, speed=9, lifetime=0.3)
        self.exhaust = self.world.add_emitter(flame)

    def _observe(self) -> Observation:
        x, y = self.hull.position()
        feet = [self.world.is_touching(leg, self.ground) for leg in self.legs]
        state = [x, y - STANDING_HEIGHT, *self.hull.velocity(), self.hull.angle(), self.hull.angular_velocity(), *feet]
        return np.clip(np.array(state, np.float32), -LIMIT, LIMIT)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise ValueError(f"action: must be from 0 to 3, not {action!r}")
        before = score(self._observe())
        if action == BURN:
            self.hull.apply_force(THRUST * carom.verbs.forward(self.hull))
            self.exhaust.burst(6)
        elif action != NOTHING:
            self.hull.apply_torque(TORQUE if action == TURN_LEFT else -TORQUE)
        self.world.step(DT)

        observation = self._observe()
        x, y = self.hull.position()
        hit_hard = has_hit_hard(self.world)
        lost = hit_hard or self.world.is_touching(self.hull, self.ground) or abs(x) > VIEW.max.x or y > VIEW.max.y + 3
        at_rest = not self.hull.awake()
        landed = at_rest and not lost and abs(x) < PAD_HALF_WIDTH
        reward = float(score(observation) - before - FUEL[action]) + 100 * landed - 100 * lost
        return observation, reward, lost or at_rest, False, {"landed": landed}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        from PIL import Image

        picture = self.world.picture(carom.PictureOptions(width=600, height=400, view=VIEW))
        return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"))


class LunarLanders(BatchEnv):
    """Many of those, with the same observations, actions and rewards. They show no exhaust."""

    def __init__(self, **settings: Any) -> None:
        self._one = LunarLander()
        super().__init__((self._one.observation_space, self._one.action_space), **settings)
        self._now = np.zeros((self.num_envs, 8), np.float32)

    def build(self, random: np.random.Generator) -> carom.World:
        self._one.reset(seed=int(random.integers(2**63)))
        self._ground, self._hull = self._one.ground.id, self._one.hull.id
        self._parts = [self._hull, *(leg.id for leg in self._one.legs)]
        return self._one.world

    def act(self, actions: Array) -> None:
        if not self.action_space.contains(actions):
            raise ValueError("actions: must be integers from 0 to 3")
        # Any force keeps a body awake, so the idle get none.
        burning, turning = actions == BURN, (actions == TURN_LEFT) | (actions == TURN_RIGHT)
        angles = self._now[burning, 4, None]
        thrusts = THRUST * np.stack([-np.sin(angles), np.cos(angles)], axis=-1)
        self.batch.apply_forces(itertools.compress(self.worlds, burning), self._hull, thrusts)
        torques = np.where(actions[turning, None] == TURN_LEFT, TORQUE, -TORQUE)
        self.batch.apply_torques(itertools.compress(self.worlds, turning), self._hull, torques)

    def observe(self) -> Array:
        pose = self.batch.poses(self.worlds, self._hull)[:, 0] - (0, STANDING_HEIGHT, 0)
        velocity = self.batch.velocities(self.worlds, self._hull)[:, 0]
        touching = self.batch.contact_flags(self.worlds, self._parts, self._ground)
        columns = pose[:, :2], velocity[:, :2], pose[:, 2:], velocity[:, 2:], touching[:, 1:]
        self._wrecked = touching[:, 0]
        self._before, self._now = self._now, np.clip(np.concatenate(columns, axis=1, dtype=np.float32), -LIMIT, LIMIT)
        return self._now.copy()

    def judge(self, actions: Array) -> tuple[Array, Array, dict[str, Array]]:
        now, before = self._now, self._before
        x, y = now[:, 0], now[:, 1] + STANDING_HEIGHT
        lost = self._wrecked | (abs(x) > VIEW.max.x) | (y > VIEW.max.y + 3)
        # Only where a foot has just come down are the events worth a look.
        for i in np.flatnonzero((now[:, 6:] > before[:, 6:]).any(axis=1)).tolist():
            lost[i] |= has_hit_hard(self.worlds[i])
        # What sleeps has no speed at all.
        at_rest = ~now[:, [2, 3, 5]].any(axis=1)
        landed = at_rest & ~lost & (abs(x) < PAD_HALF_WIDTH)
        rewards = score(now) - score(before) - FUEL[actions] + 100 * landed - 100 * lost
        return rewards, lost | at_rest, {"landed": landed}

    def view(self, world: carom.World) -> carom.Bounds:
        return VIEW


gymnasium.register(
    "CaromLunarLander-v0",
    f"{__name__}:LunarLander",
    vector_entry_point=f"{__name__}:LunarLanders",
    max_episode_steps=2000,
)


def pilot(observation: Observation) -> int:
    """Leans toward the pad, and sinks the more slowly the lower and the farther from the pad it is."""
    x, height, vx, vy, angle, spin, left, right = map(float, observation)
    if left or right:
        return NOTHING
    lean = np.clip(0.12 * x + 0.5 * vx, -0.4, 0.4)
    turn = lean - angle - 0.6 * spin
    sink = np.clip(0.4 + 0.3 * (height - max(abs(x) - 1, 0)), -0.5, 2)
    if abs(turn) > 0.15 or (abs(turn) > 0.03 and vy >= -sink):
        return TURN_LEFT if turn > 0 else TURN_RIGHT
    return BURN if vy < -sink else NOTHING


def fly(seed: int) -> tuple[bool, float]:
    """Whether the pilot lands, and its reward."""
    with gymnasium.make("CaromLunarLander-v0") as environment:
        observation, _ = environment.reset(seed=seed)
        total, over = 0.0, False
        while not over:
            observation, reward, terminated, truncated, info = environment.step(pilot(observation))
            total, over = total + float(reward), terminated or truncated
    return info["landed"], total


def photograph(path: str) -> None:
    """Of a burn shortly before the landing."""
    lander = LunarLander()
    observation, _ = lander.reset(seed=0)
    while observation[1] > 3:
        observation, *_ = lander.step(pilot(observation))
    with open(path, "wb") as file:
        file.write(lander.world.picture(carom.PictureOptions(view=VIEW)))


if __name__ == "__main__":
    flights = carom.sweep(fly, carom.grid(seed=range(10)))
    landings, rewards = zip(*flights, strict=True)
    print(f"The pilot landed {sum(landings)} of {len(flights)} times, with a mean reward of {np.mean(rewards):.0f}")
    if len(sys.argv) > 1:
        photograph(sys.argv[1])
