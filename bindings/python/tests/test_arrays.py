"""One call for many things, in a world and across a batch."""

import math

import numpy as np
import pytest
from pytest import approx

import carom
from carom import BodyDef, Circle, ColliderDef, Error, JointDef, Motor, WorldBatch
from support import DT, ball_on_ground, run


class Rig:
    """A ball on the ground, and two wheels with motors at y = 5."""

    def __init__(self):
        self.world, self.ball = ball_on_ground()
        self.ground = self.world.bodies()[0]
        self.wheels = [self.world.add(BodyDef(position=(x, 5), inertia=2), ColliderDef(Circle(1))) for x in (4, 8)]
        self.axles = [self.world.add_joint(JointDef(b=wheel, motor=Motor(0, 0))) for wheel in self.wheels]
        self.forks, self.batch = [self.world.fork() for _ in range(3)], WorldBatch(2)


@pytest.fixture
def rig():
    return Rig()


def test_motors_reach_their_speed_or_give_their_torque(rig):
    rig.world.set_motors(rig.axles, [(3, 1e6), (-100, 4)])
    motions = run(rig.world, 60).joint_motions(rig.axles)
    assert motions.dtype == np.float32 and motions == approx(np.array([(3, 3), (-1, -2)]), abs=0.03)


def test_a_torque_spins_a_body_up_by_its_inertia(rig):
    rig.world.apply_torques(rig.wheels, [120, -240])
    assert run(rig.world, 1).velocities(rig.wheels)[:, 2] == approx([1, -2], abs=1e-4)


def test_rays_give_fractions_and_normals(rig):
    rays = [(0, 5, 0, -5), (0, 5, 10, 5), (0, 9, 0, 8)]
    assert rig.world.cast_rays(rays) == approx(np.array([(0.4, 0, 1), (0.3, -1, 0), (1, 0, 0)]), abs=1e-5)
    assert rig.world.cast_rays(rays, ignore=rig.ball)[0, 0] == approx(0.5)
    assert (rig.world.cast_rays(rays, mask=2)[:, 0] == 1).all() and rig.world.cast_rays([]).shape == (0, 3)


def test_contact_flags_count_solids_or_one_body(rig):
    sensor = rig.world.add(BodyDef(type="static", position=(4, 5)), ColliderDef(Circle(2), trigger=True))
    world, bodies = run(rig.world, 2), [rig.ball, *rig.wheels]
    assert world.contact_flags(bodies).dtype == bool and world.contact_flags(bodies).tolist() == [True, False, False]
    assert world.contact_flags(bodies, rig.ground).tolist() == [True, False, False]
    assert world.contact_flags(bodies, sensor).tolist() == [False, True, False]


def test_a_batch_does_to_each_world_what_the_worlds_own_calls_do(rig):
    random, batch, forks, twins = np.random.default_rng(0), rig.batch, rig.forks, Rig().forks
    bodies, axles = [rig.ball.id, rig.wheels[0].id], [each.id for each in rig.axles]
    edits = {"set_velocities": (bodies, 3), "apply_forces": (bodies, 2), "apply_torques": (bodies,)}
    for name, (things, *row) in (edits | {"set_motors": (axles, 2)}).items():
        values = random.uniform(0, 2, (3, 2, *row))
        getattr(batch, name)(forks, things, values)
        for twin, own in zip(twins, values, strict=True):
            getattr(twin, name)(things, own)
    batch.step(forks, DT)
    assert [each.hash() for each in forks] == [run(each, 1).hash() for each in twins]
    assert len({each.hash() for each in forks}) == 3
    for name, things in {
        "poses": bodies,
        "velocities": bodies,
        "contact_flags": bodies,
        "joint_motions": axles,
    }.items():
        assert getattr(batch, name)(forks, things).tolist() == [getattr(each, name)(things).tolist() for each in twins]
    rays = random.uniform(-1, 9, (3, 20, 4))
    expected = [twin.cast_rays(own).tolist() for twin, own in zip(twins, rays, strict=True)]
    assert batch.cast_rays(iter(forks), rays).tolist() == expected


def test_rows_without_an_axis_of_worlds_go_to_all(rig):
    rig.batch.set_velocities(rig.forks, rig.wheels, [(0, 0, 1), (0, 0, 2)])
    assert rig.batch.velocities(rig.forks, rig.wheels)[..., 2].tolist() == [[1, 2]] * 3
    assert rig.batch.cast_rays(rig.forks, (0, 5, 0, -5))[..., 0] == approx(np.full((3, 1), 0.4))
    assert rig.batch.poses(rig.forks, []).shape == (3, 0, 3) and len(rig.batch.poses([], rig.ball)) == 0


def test_a_batch_restores_the_chosen_worlds_and_their_handles_go_stale(rig):
    early, forks = rig.world.snapshot(), rig.forks
    later, bullet = run(rig.world, 5).snapshot(), forks[2].add(BodyDef())
    rig.batch.restore(forks, later, np.array([True, False, False]))
    assert [each.step_count() for each in forks] == [5, 0, 0] and bullet.exists()
    rig.batch.restore(forks, [early, later, later])
    assert [each.step_count() for each in forks] == [0, 5, 5] and forks[1].hash() == rig.world.hash()
    assert forks[2].add(BodyDef()).id == bullet.id and not bullet.exists()


def spoiled(shape, value):
    array = np.ones(shape)
    array.flat[-1] = value
    return array


@pytest.mark.parametrize(
    ("kind", "message", "mistake"),
    [
        (
            Error,
            r"motors\[1\]: .*in worlds\[2\]",
            lambda r: r.batch.set_motors(r.forks, r.axles, spoiled((3, 2, 2), -1)),
        ),
        (Error, r"torques\[1\]", lambda r: r.batch.apply_torques(r.forks, r.wheels, spoiled((3, 2), math.nan))),
        (Error, r"motors\[1\]", lambda r: r.forks[0].set_motors(r.axles, spoiled((2, 2), math.inf))),
        (Error, r"rays\[1\].*worlds\[2\]", lambda r: r.batch.cast_rays(r.forks, spoiled((3, 2, 4), math.nan))),
        (ValueError, r"\(3, 2, 2\) or \(2, 2\), not \(2,\)", lambda r: r.batch.set_motors(r.forks, r.axles, (1, 1))),
        (ValueError, r"shape \(3, 2, 2\)", lambda r: r.batch.set_motors(r.forks, r.axles, np.ones((2, 3, 2)))),
        (ValueError, r"\(3, 1\) or \(1,\), not \(3,\)", lambda r: r.batch.apply_torques(r.forks, r.ball, [1, 2, 3])),
        (ValueError, r"\(3, n, 4\) or \(n, 4\)", lambda r: r.batch.cast_rays(r.forks, (1, 2, 3))),
        (Error, "listed twice", lambda r: r.batch.apply_forces(r.forks * 2, r.ball, (1, 1))),
        (Error, "unrelated world", lambda r: r.batch.apply_forces([*r.forks, Rig().world], r.ball, (1, 1))),
        (
            Error,
            r"bodies\[0\].*worlds\[3\]",
            lambda r: r.batch.apply_forces([*r.forks, carom.World()], r.ball.id, (1, 1)),
        ),
        (Error, "other: does not exist", lambda r: r.forks[0].contact_flags(r.ball, r.world.add(BodyDef()))),
        (Error, r"snapshots\[2\]: is empty", lambda r: r.batch.restore(r.forks, [r.later, r.later, carom.Snapshot()])),
        (ValueError, "one for each of the 3", lambda r: r.batch.restore(r.forks, [r.later])),
        (TypeError, "where: must be", lambda r: r.batch.restore(r.forks, r.later, [0, 1, 2])),
    ],
)
def test_a_mistake_is_named_and_changes_no_world(rig, kind, message, mistake):
    rig.later, before = run(rig.world, 1).snapshot(), [each.hash() for each in rig.forks]
    with pytest.raises(kind, match=message):
        mistake(rig)
    assert [each.hash() for each in rig.forks] == before


def test_a_joint_without_a_motor_is_refused(rig):
    rig.axles[1].set_motor(None)
    with pytest.raises(Error, match=r"motors\[1\]: is for a joint that has no motor"):
        rig.world.set_motors(rig.axles, [(1, 1), (1, 1)])
    assert rig.axles[0].motor() == Motor(0, 0)


def test_arrays_keep_their_other_axes_for_no_worlds_and_for_no_things(rig):
    batch = rig.batch
    assert batch.poses([], rig.wheels).shape == (0, 2, 3) and batch.contact_flags([], rig.wheels).shape == (0, 2)
    assert batch.cast_rays([], np.ones((5, 4))).shape == batch.cast_rays([], np.ones((0, 5, 4))).shape == (0, 5, 3)
    assert batch.poses(rig.forks, []).shape == batch.cast_rays(rig.forks, []).shape == (3, 0, 3)
    batch.apply_forces([], rig.wheels, np.ones((0, 2, 2)))
    batch.apply_torques(rig.forks, [], [])
