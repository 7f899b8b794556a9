"""A two-legged walker as a Gymnasium vector environment, and a gait for it. It needs gymnasium.

The task, with its sizes, motors and range finder, is that of Oleg Klimov's BipedalWalker in Gymnasium. The observations
are in plain units here, so a policy for the one does not fit the other.

Usage: python walker.py [PICTURE.png]
"""

import sys
from typing import Any, NamedTuple

import gymnasium
import numpy as np

import carom
from batch_env import Array, BatchEnv
from carom import BodyDef, Box, Chain, ColliderDef, JointDef, Motor, Polygon, Vec2

GROUND, WALKER = 1, 2
# In metres. The walker starts at x = 0, on level ground.
COURSE_START, LEVEL_END, GOAL = -4.7, 4.7, 84
BONE = 1.13
HULL = [(-1, 0.3), (0.2, 0.3), (1.13, 0.03), (1.13, -0.27), (-1, -0.27)]
# A hip and a knee, for each leg. The limits are in radians, and the speeds in radians a second.
LIMITS = [(-0.8, 1.1), (-1.6, -0.1)]
TOP_SPEEDS = np.array([4, 6, 4, 6], np.float32)
TOP_TORQUE = 80
# From the hull: straight down, and fanning forward.
BEAMS = np.array([Vec2(0, -5.33).rotated(0.15 * i) for i in range(10)], np.float32)

# The columns of an observation.
ANGLE, SPIN, SPEED_X, SPEED_Y = range(4)
JOINT_ANGLES, JOINT_SPEEDS, FEET, RANGES = slice(4, 8), slice(8, 12), slice(12, 14), slice(14, 24)


class Walkers(BatchEnv):
    """An action is a share of each motor's torque, from -1 to 1. The reward is for the way made, less the effort."""

    def __init__(self, **settings: Any) -> None:
        observations = gymnasium.spaces.Box(-np.inf, np.inf, (24,), np.float32)
        super().__init__((observations, gymnasium.spaces.Box(-1, 1, (4,), np.float32)), **settings)
        self._motors = np.zeros((self.num_envs, 4, 2), np.float32)
        self._rays = np.zeros((self.num_envs, len(BEAMS), 4), np.float32)
        self._score: Array = np.zeros(self.num_envs)

    def build(self, random: np.random.Generator) -> carom.World:
        world = carom.World(carom.WorldDef(gravity=(0, -10), friction_mix="geometric"))
        x = np.linspace(COURSE_START, GOAL + 4.7, 200)
        bumps = np.convolve(random.uniform(-0.25, 0.25, len(x)), np.hanning(9) / 4, "same")
        surface = Chain(np.column_stack([x, bumps * np.clip(x - LEVEL_END, 0, 1)]))
        ground = world.add(BodyDef(type="static"), ColliderDef(surface, friction=2.5, layer=GROUND))

        def part(shape: carom.Shape, middle: Vec2, angle: float, density: float) -> carom.Body:
            solid = ColliderDef(shape, friction=0.2, density=density, layer=WALKER, mask=GROUND)
            return world.add(BodyDef(position=middle, angle=angle), solid)

        hip = Vec2(0, 2 * BONE + 0.02)
        hull, shins, self._joints = part(Polygon(HULL), hip + (0, 0.27), 0, 5), [], []
        for lean in (0.1, 0.03):
            above, top, above_angle = hull, hip, 0.0
            for width, angle, limits in zip((0.27, 0.21), (lean, lean - 0.15), LIMITS, strict=True):
                bone = Vec2(0, -BONE).rotated(angle)
                below = part(Box(width, BONE), top + bone / 2, angle, 1)
                hinge = JointDef(a=above, b=below, anchor=top, angle=angle - above_angle, limits=limits, motor=Motor())
                self._joints.append(world.add_joint(hinge).id)
                above, top, above_angle = below, top + bone, angle
            shins.append(above.id)
        hull.set_velocity((random.uniform(-0.1, 0.1), 0))
        self._ground, self._hull, self._shins = ground.id, hull.id, shins
        return world

    def act(self, actions: Array) -> None:
        self._motors[..., 0] = TOP_SPEEDS * np.sign(actions)
        self._motors[..., 1] = TOP_TORQUE * np.minimum(abs(actions), 1)
        self.batch.set_motors(self.worlds, self._joints, self._motors)

    def observe(self) -> Array:
        batch, worlds = self.batch, self.worlds
        pose, velocity = batch.poses(worlds, self._hull)[:, 0], batch.velocities(worlds, self._hull)[:, 0]
        joints = batch.joint_motions(worlds, self._joints)
        touching = batch.contact_flags(worlds, [self._hull, *self._shins], self._ground)
        self._rays[..., :2] = pose[:, None, :2]
        self._rays[..., 2:] = pose[:, None, :2] + BEAMS
        ranges = batch.cast_rays(worlds, self._rays, GROUND)[..., 0]

        self.distances, self._fallen = pose[:, 0], touching[:, 0]
        self._last_score, self._score = self._score, 4.33 * pose[:, 0] - 5 * abs(pose[:, 2])
        columns = pose[:, 2:], velocity[:, 2:], velocity[:, :2], joints[..., 0], joints[..., 1], touching[:, 1:], ranges
        return np.concatenate(columns, axis=1, dtype=np.float32)

    def judge(self, actions: Array) -> tuple[Array, Array, dict[str, Array]]:
        lost = self._fallen | (self.distances < COURSE_START)
        rewards = self._score - self._last_score - 0.028 * np.minimum(abs(actions), 1).sum(axis=1)
        return np.where(lost, -100, rewards), lost | (self.distances > GOAL), {"distance": self.distances}

    def view(self, world: carom.World) -> carom.Bounds:
        x = world.body(self._hull).position().x
        return carom.Bounds((x - 4, -2), (x + 8, 6))


gymnasium.register("CaromWalker-v0", vector_entry_point=f"{__name__}:Walkers", max_episode_steps=1600)


class Gait(NamedTuple):
    """The legs swing in turn to a beat, and the hip of the standing one keeps the hull level.

    That is the method of Yin, Loken and van de Panne's SIMBICON. A search in this environment found the numbers.
    """

    strides_a_second: float = 1.03
    # The share of a stride in which a leg is lifted. It then reaches for the ground, until half of the stride is over.
    lift: float = 0.42
    lifted_hip: float = 0.51
    lifted_knee: float = -1.8
    reaching_hip: float = 0.0
    standing_knee: float = -0.56
    # How much farther a foot is put for each metre a second.
    catch: float = 0.085
    hip_gain: float = 0.83
    knee_gain: float = 1.66
    damping: float = 0.021
    tilt_gain: float = 0.74
    spin_gain: float = 0.136

    def actions(self, observations: Array, step: int) -> Array:
        tilt, spin, speed = (observations[:, column, None] for column in (ANGLE, SPIN, SPEED_X))
        hips, knees = observations[:, JOINT_ANGLES].reshape(-1, 2, 2).transpose(2, 0, 1)
        phase = (self.strides_a_second * step / 50 + np.array([0, 0.5])) % 1
        lifted, swinging = phase < self.lift, phase < 0.5
        reach = np.where(lifted, self.lifted_hip, self.reaching_hip) + self.catch * speed - tilt
        hip = np.where(swinging, self.hip_gain * (reach - hips), self.tilt_gain * tilt + self.spin_gain * spin)
        knee = self.knee_gain * (np.where(lifted, self.lifted_knee, self.standing_knee) - knees)
        torques = np.stack([hip, knee], axis=-1).reshape(-1, 4) - self.damping * observations[:, JOINT_SPEEDS]
        return np.asarray(np.clip(torques, -1, 1), np.float32)


def walk(walkers: Walkers, steps: int, seed: int = 0) -> Array:
    """How far each gets in its first episode."""
    observations, _ = walkers.reset(seed=seed)
    distances, going = np.zeros(walkers.num_envs), np.ones(walkers.num_envs, bool)
    for step in range(steps):
        observations, _, terminated, truncated, info = walkers.step(Gait().actions(observations, step))
        distances[going] = info["distance"][going]
        going &= ~(terminated | truncated)
    return distances


if __name__ == "__main__":
    team = Walkers(num_envs=32)
    print(f"In twenty seconds the walkers went {np.median(walk(team, 1000)):.0f} m, at the median")
    if len(sys.argv) > 1:
        with open(sys.argv[1], "wb") as file:
            file.write(team.worlds[0].picture(carom.PictureOptions(view=team.view(team.worlds[0]))))
