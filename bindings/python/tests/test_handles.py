"""Handles from a cancelled future, and from other worlds."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import carom
from carom import BodyDef, Circle, ColliderDef, World
from support import DT, ROOT, ball_on_ground

MAKERS = {
    "body": lambda world, _: world.add(BodyDef()),
    "collider": lambda _, post: post.add(ColliderDef(Circle(1))),
    "joint": lambda world, post: world.add_joint(carom.JointDef(b=post)),
    "timer": lambda world, _: world.add_timer(carom.TimerDef()),
    "emitter": lambda world, _: world.add_emitter(carom.EmitterDef()),
    "fluid": lambda world, _: world.add_fluid(carom.FluidDef()),
    "soft_body": lambda world, _: world.add_soft_body(carom.SoftBodyDef(Circle(1))),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_a_handle_from_a_cancelled_future_does_not_act_on_the_thing_that_gets_its_id(kind):
    world, post = ball_on_ground()
    before = world.snapshot()
    bullet = MAKERS[kind](world, post)
    with_bullet = world.snapshot()
    world.restore(before)
    boss = MAKERS[kind](world, post)
    assert boss.id == bullet.id
    for use in (bullet.remove, lambda: getattr(world, kind)(bullet)):
        with pytest.raises(carom.Error, match="stale handle"):
            use()
    assert not bullet.exists() and boss.exists() and post.exists() and getattr(world, kind)(bullet.id).exists()
    assert [each.exists() for each in pickle.loads(pickle.dumps((bullet, boss)))] == [False, True]
    world.restore(with_bullet)
    assert bullet.exists() and not boss.exists()


def test_a_handle_from_a_frame_that_was_simulated_again_is_refused_wherever_it_is_passed():
    world, made = World(), []
    rollback = carom.Rollback(world, carom.RollbackDef(players=1), lambda *_: made.append(world.add(BodyDef())))
    rollback.advance()
    packed = carom.Ids(made)
    assert len(world.poses(packed)) == 1
    rollback.set_input(0, 0, 1)
    rollback.correct()
    bullet, boss = made
    for use in (
        lambda: world.poses(packed),
        lambda: world.poses([boss, bullet]),
        lambda: world.add(BodyDef(parent=bullet)),
        lambda: carom.verbs.stop(bullet),
        lambda: world.fork().body(bullet),
    ):
        with pytest.raises(carom.Error, match="stale handle"):
            use()
    twin = world.fork().body(boss)
    twin.world.restore(twin.world.snapshot())
    assert twin.exists() and len(world.poses(carom.Ids([boss]))) == 1


def test_a_world_that_was_never_restored_is_not_asked_for_timelines():
    """To ask it is to take its lock, which a fork's user would then have to wait for."""
    world, ball = ball_on_ground()
    fork = world.fork()
    with ThreadPoolExecutor(1) as pool, world._lock:
        pose = pool.submit(lambda: (fork.body(ball).position(), fork.poses(carom.Ids([ball]))[0, :2])).result(30)
    assert ball.exists() and pose[0] == tuple(pose[1]) == ball.position()


def test_a_handle_is_refused_by_an_unrelated_world_until_that_has_restored_something():
    (world, ball), (other, _) = ball_on_ground(), ball_on_ground()
    for use in (
        lambda: other.body(ball),
        lambda: other.poses(carom.Ids([ball])),
        lambda: other.add(BodyDef(parent=ball)),
        lambda: carom.Predictor().predict(other, ball, 1, DT),
        lambda: carom.Predictor().predict_if(other, lambda _: ball, 1, DT),
    ):
        with pytest.raises(carom.Error, match="this Body belongs to an unrelated world"):
            use()
    assert other.body(ball.id).exists()
    for relative in (world.fork().fork(), copy.deepcopy(world), pickle.loads(pickle.dumps(world))):
        assert world.body(relative.body(ball)).exists()
    other.restore(carom.load(world.save()))
    assert other.body(ball).exists() and other.fork().body(ball).exists()


def test_a_scene_is_related_to_its_copy_and_notices_a_resume():
    scene = carom.Scene.from_file(ROOT / "scenes/fairground.json")
    assert scene.body_name(copy.deepcopy(scene).body("crate")) == "crate"
    saved, bullet = scene.save(), scene.world().add(BodyDef())
    scene.resume(saved)
    assert scene.world().add(BodyDef()).id == bullet.id and not bullet.exists()
