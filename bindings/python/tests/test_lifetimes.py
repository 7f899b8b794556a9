"""Callbacks, ownership, and use after the end."""

import contextlib
import copy
import dataclasses
import gc
import sys
import weakref

import pytest

import carom
from carom import BodyDef, Circle, ColliderDef, Error, Scene, World
from support import DT, ROOT, ball_on_ground, heap, python, run


class Oops(Exception):
    pass


def fail(*_):
    raise Oops


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def destroyed(monkeypatch):
    """The names of the objects that the library has been told to destroy."""
    gc.collect()
    names = []
    for kind in (World, Scene, carom.Recorder):

        def destroy(pointer, kind=kind, real=kind._destroy):
            names.append(kind.__name__)
            real(pointer)

        monkeypatch.setattr(kind, "_destroy", destroy)
    return names


def test_pre_solve_reads_the_world_and_changes_the_contact():
    world, ball = ball_on_ground()
    seen = []

    def let_through(contact):
        seen.append({contact.a.body.type(), contact.b.body.type()})
        with pytest.raises(Error, match="inside a callback"):
            ball.remove()
        contact.enabled = False

    world.set_pre_solve(let_through)
    run(world, 60)
    assert ball.position().y < -4 and seen[0] == {"static", "dynamic"}


@pytest.mark.parametrize("keep", [lambda contact: contact, copy.copy, dataclasses.replace])
def test_a_contact_that_is_kept_is_whole_and_stays_as_it_was(keep):
    (world, ball), kept = ball_on_ground(), []
    world.set_pre_solve(lambda contact: kept.append(keep(contact)))
    ball.set_velocity((6, 0))
    run(world, 30)
    first, last = kept[0], kept[-1]
    assert ball in (first.a.body, first.b.body) and first.point.x == 0 and last.point.x > 1
    assert first.material.friction == 0.5 and first == copy.copy(first) != last


def test_pre_solve_changes_a_part_of_the_material_and_is_told_of_a_wrong_value():
    world, ball = ball_on_ground()
    world.set_pre_solve(lambda contact: setattr(contact.material, "friction", 0))
    ball.set_velocity((6, 0))
    assert run(world, 30) and (ball.velocity().x, ball.angular_velocity()) == (6, 0)
    world.set_pre_solve(lambda contact: setattr(contact, "enabled", "no"))
    with pytest.raises(TypeError, match="PreSolve.enabled: must be True or False"):
        world.step(DT)


def test_a_filter_and_a_constraint_are_asked():
    world, ball = ball_on_ground()
    assert world.cast_ray((0, 5), (0, -5), carom.Filter(accept=lambda party: party.body != ball)).point == (0, 0)
    closest = carom.ClosestRayHit(carom.Filter(accept=lambda party: party.body.type() == "static"))
    gc.collect()
    closest.cast(world, (0, 5), (0, -5))
    assert closest.hit().body.position() == (0, -0.5)

    def hold(points, dt):
        points[0].position = (1, 2, 3)

    stage = carom.PuppetStage()
    stage.add(carom.PointMass(position=(1, 2, 3)))
    stage.constrain(hold)
    assert run(stage, 10).state().points[0].position == (1, 2, 3)


def test_a_rollback_rewinds_the_games_own_memory():
    world, _ = ball_on_ground()
    score = bytearray(1)

    def simulate(frame, inputs):
        score[0] += sum(inputs)
        world.step(DT)

    rollback = carom.Rollback(world, carom.RollbackDef(players=2, game_data=score), simulate)
    rollback.set_input(0, 0, 1)
    assert rollback.advance() and rollback.new_events()[0].a.body.world is world
    assert rollback.advance() and score[0] == 2
    rollback.set_input(1, 0, 10)
    rollback.correct()
    assert score[0] == 22
    with pytest.raises(BufferError):
        score.append(0)
    rollback.close()
    score.append(0)


def constrained(constraint):
    stage = carom.PuppetStage()
    stage.add(carom.PointMass())
    stage.constrain(constraint)
    return stage


@pytest.mark.parametrize(
    "call",
    [
        lambda world: (world.set_pre_solve(fail), world.step(DT)),
        lambda world: (world.set_pre_solve(fail), carom.Clock().advance(world, 0.1)),
        lambda world: (world.set_pre_solve(fail), carom.Predictor().predict(world, world.bodies()[1], 5, DT)),
        lambda world: (world.set_pre_solve(fail), carom.Clock().pace(0.1, world.step)),
        lambda world: world.overlap_point((0, 0.5), carom.Filter(accept=fail)),
        lambda world: world.cast_ray_each((0, 5), (0, -5), fail),
        lambda world: carom.Predictor().predict_if(world, fail, 5, DT),
        lambda world: carom.Rollback(world, carom.RollbackDef(), fail).advance(),
        lambda world: carom.Level.from_file("level.tmx", fail),
        lambda world: carom.verbs.first_step_where(carom.Flight(), 1, DT, 5, fail),
        lambda world: constrained(fail).step(DT),
    ],
)
def test_a_callbacks_exception_leaves_the_call_that_ran_it(call):
    world, _ = ball_on_ground()
    with pytest.raises(Oops) as caught:
        call(world)
    assert caught.traceback[-1].name == "fail"
    world.set_pre_solve(None)
    world.step(DT)


def test_a_wrong_answer_is_an_error():
    world, _ = ball_on_ground()
    with pytest.raises(TypeError, match="the answer: must be True or False, not None"):
        world.cast_ray_each((0, 5), (0, -5), lambda hit: None)
    with pytest.raises(ValueError, match="must not add or remove"):
        constrained(lambda points, dt: points.pop()).step(DT)


def test_a_callback_lives_as_long_as_the_engine_holds_it(no_collector):
    world, _ = ball_on_ground()
    kept, brief = (lambda contact: None), (lambda party: True)
    world.set_pre_solve(kept)
    world.overlap_point((0, 0), carom.Filter(accept=brief))
    kept, brief = weakref.ref(kept), weakref.ref(brief)
    assert kept() is not None and brief() is None
    world.set_pre_solve(None)
    assert kept() is None


def test_a_scene_keeps_the_callback_of_its_world():
    scene, seen = Scene.from_file(ROOT / "scenes/cart.json"), []
    scene.world().set_pre_solve(lambda contact: seen.append(contact.a.body.exists()))
    gc.collect()
    run(scene, 60)
    assert seen and all(seen)


def test_the_last_reference_frees_a_world_at_once(no_collector, destroyed):
    world, ball = ball_on_ground()
    world.set_pre_solve(fail)
    try:
        world.step(DT)
    except Oops:
        pass
    del world
    assert ball.exists() and destroyed == []
    del ball
    assert destroyed == ["World"]


def test_a_cycle_through_a_callback_is_collected(destroyed):
    def make():
        world, ball = ball_on_ground()
        world.set_pre_solve(lambda contact: ball.position())
        predictor = carom.Predictor()
        predictor.predict(world, ball, 2, DT)
        return predictor

    predictor = make()
    gc.collect()
    assert destroyed == ["World"]
    world, ball = ball_on_ground()
    assert len(predictor.predict(world, ball, 2, DT).path) == 3


def test_what_is_lent_or_kept_keeps_its_owner_alive(no_collector, destroyed):
    body = Scene.from_file(ROOT / "scenes/cart.json").body("cart")
    rollback = carom.Rollback(World(), carom.RollbackDef(), lambda frame, inputs: None)
    timed = World(runtime=carom.Runtime(profiler=carom.StageTimer()))
    gc.collect()
    assert body.mass() > 0 and rollback.advance() and run(timed, 1).step_count() == 1 and destroyed == []
    del body, rollback
    assert destroyed == ["Scene", "World"]


def test_use_after_close_raises(destroyed):
    world, ball = ball_on_ground()
    rollback = carom.Rollback(world, carom.RollbackDef(), fail)
    with world:
        pass
    assert destroyed == ["World"]
    world.close()
    uses = [world.hash, ball.position, rollback.advance, lambda: carom.verbs.stop(ball), lambda: carom.Recorder(world)]
    for use in uses:
        with pytest.raises(Error, match="this World has been closed"):
            use()
    with Scene.from_file(ROOT / "scenes/fairground.json") as scene:
        lent = [scene.world().hash, scene.puppet_stage().hash, scene.body("lift").position]
    for use in lent:
        with pytest.raises(Error, match="this Scene has been closed"):
            use()
    assert destroyed == ["World", "Scene"]


def test_what_a_callback_closes_or_drops_lasts_until_the_step_is_over(destroyed):
    world, _ = ball_on_ground()
    recorders, during = [carom.Recorder(world)], []
    world.set_pre_solve(lambda contact: (recorders.clear(), world.close(), during.append(list(destroyed))))
    world.step(DT)
    assert during == [[]] and destroyed == ["Recorder", "World"]


def test_a_world_lent_to_a_callback_lasts_for_that_call():
    world, _ = ball_on_ground()
    shots, heights = [], []

    def shoot(copy):
        shots.append(copy.add(BodyDef(position=(5, 1)), ColliderDef(Circle(0.5))))
        copy.set_pre_solve(lambda contact: heights.append(shots[0].position().y))
        return shots[0]

    future = carom.Predictor().predict_if(world, shoot, 60, DT)
    assert future.hits[0].a.body == shots[0] and heights[-1] == pytest.approx(0.5, abs=0.01)
    with pytest.raises(Error, match="was lent to a callback"):
        shots[0].position()


def test_the_world_of_a_replay_can_only_be_read():
    world, ball = ball_on_ground(3)
    recorder = carom.Recorder(world)
    run(world, 5)
    replay = carom.Replay(recorder.bytes())
    replay.seek(5)
    played = replay.world().body(ball)
    assert played.position() == ball.position()
    for edit in (played.remove, lambda: carom.verbs.stop(played), lambda: carom.Clock().advance(replay.world(), 1)):
        with pytest.raises(Error, match="for reading only"):
            edit()


def test_python_ends_quietly_with_objects_alive():
    code = "import carom; w = carom.World(runtime=carom.Runtime(threads=3)); w.set_pre_solve(lambda c: w); print('end')"
    assert python(code) == "end\n"


def test_calls_leave_nothing_behind():
    (world, ball), tag = ball_on_ground(), 2**40
    world.set_pre_solve(lambda contact: contact.a)
    stage, batch = constrained(lambda points, dt: None), carom.WorldBatch(1)

    def use():
        world.add(BodyDef(position=[3, 0.5], tag=tag), [ColliderDef(carom.Polygon([(0, 0), (1, 0), (0, 1)]))]).remove()
        ball.definition(), ball.contacts(), run(world, 1).events(), world.figures(), stage.step(DT)
        world.cast_ray((0, 5), (0, -5), carom.Filter(ignore=ball, accept=bool)), batch.poses([world.fork()], ball)
        carom.Predictor().predict_if(world, lambda copy: ball, 1, DT), carom.load(world.save())
        for wrong in (lambda: ball.set_mass(-1), lambda: ball.set_position("ab"), lambda: constrained(fail).step(DT)):
            with contextlib.suppress(Error, TypeError, Oops):
                wrong()

    def held_after(rounds):
        for _ in range(rounds):
            use()
        gc.collect()
        return sys.getallocatedblocks(), [sys.getrefcount(each) for each in (world, ball, tag, carom.Body, carom.Vec2)]

    (blocks, references), (later_blocks, later_references) = held_after(300), held_after(1000)
    assert later_blocks - blocks < 500 and later_references == references


def test_a_finalizer_may_call_the_engine_while_a_result_is_read(request):
    world, other = run(heap(200), 1), heap(300)
    expected, thresholds = world.figures(), gc.get_threshold()
    gc.callbacks.append(lambda *_: other.poses())
    request.addfinalizer(lambda: (gc.callbacks.pop(), gc.set_threshold(*thresholds)))
    gc.set_threshold(50)
    assert world.figures() == expected
