"""Values on their way to the engine and back."""

import copy
import dataclasses
import math
import shutil
import sys

import numpy as np
import pytest
from pytest import approx

import carom
from carom import BodyDef, Box, Circle, ColliderDef, JointDef, Tilemap, Vec2, World
from support import DT, ROOT, ball_on_ground, python, run


def test_vectors_have_arithmetic_and_are_tuples():
    a = Vec2(3, 4)
    assert [a + (1, 2), (1, 2) + a, a - [1, 2], (1, 2) - a] == [(4, 6), (4, 6), (2, 2), (-2, -2)]
    assert [2 * a, a * np.float32(2), a / 2, -a, abs(a)] == [(6, 8), (6, 8), (1.5, 2), (-3, -4), 5]
    assert (a + np.ones((5, 2))).shape == (5, 2)
    for wrong in (lambda: a + (1, 2, 3), lambda: (1, 2, 3) + a, lambda: a * a, lambda: a + 1):
        with pytest.raises(TypeError):
            wrong()


@pytest.mark.parametrize("number", [np.float32, np.float64, np.int64])
def test_a_numpy_scalar_acts_on_a_vector_as_a_float_does(number):
    a, one, zeros = Vec2(100000.001, 0.1), number(1), (number(0), number(0))
    for result in (a * one, one * a, a / one, a + zeros, zeros + a, a - zeros, -(zeros - a)):
        assert type(result) is Vec2 and [type(each) for each in result] == [float, float] and result == a
    assert [float(each) for each in (a.dot((one, 0)), a.cross((0, one)), a.distance_to((0, a.y)))] == [a.x] * 3
    assert (np.ones((5, 2)) * a).shape == (np.ones((5, 2)) - a).shape == (5, 2)


def test_vectors_have_geometry():
    a = Vec2(3, 4)
    assert (a.length, a.dot((2, -1)), a.cross(np.array([0, 1])), a.distance_to([0, 8])) == (5, 2, 3, 5)
    assert (a.normalized(), Vec2().normalized(), a.perpendicular()) == ((0.6, 0.8), (0, 0), (-4, 3))
    assert a.rotated(math.pi / 2) == approx(a.perpendicular()) and a.rotated(1) == approx(carom.verbs.rotated(a, 1))
    assert Vec2(-1, 1).angle == approx(0.75 * math.pi) and type(a.rotated(0)) is Vec2


@pytest.mark.parametrize("pair", [(1, 2), [1.0, 2], Vec2(1, 2), np.array([1, 2]), np.float32([1, 2])])
def test_any_pair_is_a_vector(pair):
    body = World().add(BodyDef(velocity=pair))
    body.set_position(pair)
    assert body.position() == body.velocity() == Vec2(1, 2)
    assert BodyDef(position=pair).position.y == 2


def test_an_enum_is_taken_by_its_name_and_equals_it():
    body = World().add(BodyDef(type="kinematic"))
    assert body.type() is carom.BodyType.KINEMATIC and body.type() == "kinematic"
    assert carom.ease("in_out", 0.25) == carom.ease(carom.Easing.IN_OUT, 0.25) == 4 * 0.25**3


def test_defaults_are_not_shared():
    BodyDef().arcade.thrust = 5
    assert BodyDef().arcade.thrust == 0


def test_nested_definitions_come_back_as_they_were_given():
    world = World()
    arcade = carom.ArcadeDef(max_fall_speed=7, character=carom.Character(max_slope=0.5, push_force=3))
    body = world.add(BodyDef(type="arcade", arcade=arcade, tag=2**64 - 1, wrap=carom.Wrap("screen", ((0, 0), (9, 8)))))
    definition = body.definition()
    assert (definition.arcade.character, definition.arcade.car) == (arcade.character, None)
    assert (definition.tag, definition.wrap.area.max, definition.parent) == (2**64 - 1, (9, 8), None)
    for shape in (Circle(2), Box(2, 3, 0.5), carom.Capsule((0, 0), (1, 2), 1), carom.Chain(np.eye(3, 2), loop=True)):
        given = ColliderDef(shape, offset=(1, 2), trigger=True, zone=carom.Zone(gravity=(0, 1), drag=2), mask=6)
        assert world.add(BodyDef(type="static")).add(given).definition() == given


def test_a_tilemap_takes_its_rows_from_an_array():
    slab = carom.Tile(shapes=carom.TileShape(Box(1, 0.5)), material=carom.Material(friction=0.25))
    shape = Tilemap(cells=np.array([[0, 1], [2, 0], [1, 1]]).T, tiles=[carom.Tile(), slab])
    collider = World().add(BodyDef(type="static")).add(ColliderDef(shape))
    assert [collider.tile((column, 0)) for column in range(3)] == [0, 2, 1]
    assert shape == Tilemap(columns=3, cells=[0, 2, 1, 1, 0, 1], tiles=shape.tiles) != Tilemap(cells=[[0, 2, 1]])
    assert collider.definition().shape.tiles == shape.tiles


def test_ids_are_handles_that_compare_and_hash():
    world, ball = ball_on_ground()
    ground = world.bodies()[0]
    (event,) = run(world, 1).events()
    assert {event.a.body, event.b.body} == {ball, ground} and event.joint is None
    assert event.seen_from(ball).b.body.position() == (0, -0.5)
    assert world.cast_ray((0, 5), (0, -5)).collider.body() == ball
    assert world.cast_ray((0, 5), (0, 4)) is None and ball.parent() is None
    assert ground != ground.colliders()[0]
    ball.remove()
    assert world.add(BodyDef()) != ball and not ball.exists()


def test_ids_from_a_clock_a_predictor_and_a_diff_reach_their_world():
    world, ball = ball_on_ground(1)
    before = world.save()
    assert carom.Predictor().predict(world, ball, 60, DT).hits[0].a.body.world is world
    clock = carom.Clock(carom.ClockDef(max_steps=60))
    assert clock.advance(world, 0.5) == 30
    assert clock.events()[0].a.body.world is world
    changed = next(each.body for each in carom.diff(before, world.save()) if each.body == ball)
    with pytest.raises(carom.Error, match=r"world\.body\(id\)"):
        changed.position()
    assert world.body(changed).position() == ball.position()


def test_rows_are_arrays():
    world = World(carom.WorldDef(gravity=(0, 0)))
    bodies = [world.add(BodyDef(position=(i, 2 * i), mass=2)) for i in range(4)]
    poses = world.poses()
    assert poses.dtype == np.float32 and poses.tolist() == [[i, 2 * i, 0] for i in range(4)]
    assert world.poses(bodies[::-1]).tolist() == world.poses(carom.Ids(bodies)[::-1]).tolist() == poses[::-1].tolist()
    assert world.poses([]).shape == world.poses(carom.Ids([])).shape == (0, 3)
    world.set_velocities(bodies, np.arange(12).reshape(3, 4).T)
    assert (bodies[1].velocity(), bodies[1].angular_velocity()) == ((1, 5), 9)
    world.apply_forces(bodies[1], (120, 0))
    assert run(world, 1).velocities(bodies[1])[0, :2] == approx([1 + 120 / 2 * DT, 5])


def python_calls(action):
    calls = []
    sys.setprofile(lambda *event: calls.append(event[1]))
    try:
        action()
    finally:
        sys.setprofile(None)
    return len(calls)


def test_bulk_calls_do_no_work_in_python_for_each_item():
    def cost(count):
        world = World()
        bodies = carom.Ids(world.add(BodyDef(position=(i, 0))) for i in range(count))
        rope, emitter = world.add_rope(carom.RopeDef(segments=count)), world.add_emitter(carom.EmitterDef())
        emitter.burst(count)
        run(world, 1)
        assert emitter.particles().position.shape == rope.nodes().position[1:].shape == (count, 2)
        assert rope.nodes()[1].position[1] < 0 and (emitter.particles().scale == 1).all()
        return python_calls(
            lambda: (world.set_velocities(bodies, world.poses(bodies)), emitter.particles(), rope.nodes())
        )

    cost(1)
    assert cost(200) == cost(2)


def test_verbs_change_a_flight_in_place():
    flight = carom.Flight((0, 0), (1, 0))
    carom.verbs.step_flight(flight, 0, 2)
    assert flight.position == (2, 0)
    assert carom.verbs.first_step_where(flight, 0, 1, 10, lambda at: at.x > 4.5) == 3
    assert carom.verbs.rotated((1, 0), math.pi / 2) == approx((0, 1), abs=1e-6)
    assert carom.NormalFrame.left((0, 1)).along((3, 4)) == 4


def test_a_level_is_read_from_a_path_or_through_a_function(tmp_path):
    path = shutil.copy(ROOT / "scenes/quarry.tmx", tmp_path / "steinbrüche.tmx")
    world, other = World(carom.pixels), World(carom.pixels)
    placed = carom.Level.from_file(path).add_to(world)
    carom.Level.from_file("packed.tmx", {"packed.tmx": path.read_text()}.__getitem__).add_to(other)
    assert world.hash() == other.hash() != World(carom.pixels).hash()
    assert "start" in [each.name for each in placed.objects]
    assert placed.areas[0].bounds.max == (30 * 32, 15 * 32) and placed.tilemaps[0].collider.body() == placed.ground
    assert all(isinstance(value, carom.Property) for each in placed.objects for value in each.properties.values())
    unmarked = carom.LevelOptions(carom.LevelRules(ignore="layer:Collision"))
    assert carom.Level.from_file(path).add_to(World(), unmarked).tilemaps == []


def test_a_notebook_gets_pictures():
    for shown in (ball_on_ground()[0], carom.Scene.from_file(ROOT / "scenes/cart.json")):
        assert shown._repr_png_().startswith(b"\x89PNG") and "<svg" in shown._repr_svg_()


def test_a_picture_takes_colours_and_gives_pixels():
    world, ball = ball_on_ground(height=5)
    options = carom.PictureOptions("pixels", width=64, height=48, view=((-2, 3.5), (2, 6.5)), grid=False)
    options.background, options.colors = 0x102030, [carom.BodyColor(ball, 0xFF0000)]
    options.overlays = [carom.Overlay([(1.5, 6)], 0x00FF00, filled=True, radius=0.4)]
    image = np.frombuffer(world.picture(options), np.uint8).reshape(48, 64, 4)
    assert image[2, 2].tolist() == [0x10, 0x20, 0x30, 255]
    assert image[8, 56].tolist() == [0, 255, 0, 255]
    assert image[27, 29].tolist() == [255, 0, 0, 255]


def test_a_hinge_without_an_anchor_is_at_its_body():
    world, ball = ball_on_ground(height=5)
    assert JointDef().anchor == copy.deepcopy(JointDef()).anchor == carom.unspecified
    assert world.add_joint(JointDef(b=ball)).definition().anchor == (0, 5)
    assert world.add_joint(JointDef(b=ball, anchor=(0, 0))).definition().anchor == (0, 0)


def test_set_shape_keeps_the_offset_and_the_angle_that_it_is_not_given():
    collider = World().add(BodyDef()).add(ColliderDef(Box(1, 1), offset=(2, 3), angle=0.5))
    collider.set_shape(Box(2, 1))
    assert (collider.shape(), collider.offset(), collider.angle()) == (Box(2, 1), (2, 3), 0.5)
    collider.set_shape(Box(2, 1), angle=0)
    assert (collider.offset(), collider.angle()) == ((2, 3), 0)
    collider.set_shape(Box(2, 1), (0, 0))
    assert collider.offset() == (0, 0)


def test_a_gear_turns_its_second_wheel_by_its_ratio():
    world = World()
    a, b = (world.add(BodyDef(position=(x, 0)), ColliderDef(Circle(1))) for x in (0, 3))
    world.add_joint(JointDef(b=a, motor=carom.Motor(speed=2)))
    world.add_joint(JointDef(b=b))
    assert world.add_joint(JointDef("gear", a, b, ratio=-0.25)).ratio() == -0.25
    run(world, 60)
    assert (a.angle(), b.angle()) == approx((2, -0.5), abs=0.01)


def test_a_landing_is_one_hit_at_the_speed_of_the_fall():
    world, ball = ball_on_ground(height=5)
    [hit] = [event for _ in range(120) for event in run(world, 1).events_of("hit")]
    assert ball in (hit.a.body, hit.b.body)
    assert hit.speed == approx(math.sqrt(2 * 9.8 * 4.5), abs=0.2)


def test_a_refusal_names_the_argument_and_changes_nothing():
    world, _ = ball_on_ground()
    before = world.hash()
    with pytest.raises(carom.Error) as caught:
        world.add(BodyDef(), [ColliderDef(Circle(1)), ColliderDef(Circle(1), friction=-1)])
    assert caught.value.argument == "colliders[1].friction"
    assert str(caught.value) == f"colliders[1].friction: {caught.value.cause}"
    assert world.hash() == before


def assigned(definition, **values):
    for name, value in values.items():
        setattr(definition, name, value)
    return definition


@pytest.mark.parametrize(
    ("kind", "message", "mistake"),
    [
        (TypeError, "dt: must be a number, not str", lambda w, b: w.step("0.1")),
        (ValueError, "dt: is too large", lambda w, b: w.step(10**400)),
        (TypeError, "tag: must be an integer, not float", lambda w, b: b.set_tag(1.5)),
        (ValueError, "tag: must be from 0 to", lambda w, b: b.set_tag(2**64)),
        (ValueError, "tag: must be from 0 to", lambda w, b: b.set_tag(-1)),
        (ValueError, "threads: must be from", lambda w, b: carom.WorldBatch(2**32 + 1)),
        (TypeError, "enabled: must be True or False", lambda w, b: b.set_enabled("no")),
        (ValueError, "position: must have 2 parts, not 3", lambda w, b: b.set_position((1, 2, 3))),
        (TypeError, "position: must be a pair", lambda w, b: b.set_position({1, 2})),
        (TypeError, "position: must be a pair", lambda w, b: b.set_position(b"ab")),
        (TypeError, "cell: must be an integer", lambda w, b: b.colliders()[0].tile((0.5, 1))),
        (ValueError, "BodyDef.type: must be one of 'dynamic'", lambda w, b: BodyDef(type="statik")),
        (TypeError, "type: must be a BodyType", lambda w, b: b.set_type(carom.WrapMode.NONE)),
        (TypeError, "BodyDef.mass: must be a number", lambda w, b: w.add(assigned(BodyDef(), mass=None))),
        (AttributeError, "mas", lambda w, b: assigned(BodyDef(), mas=1)),
        (TypeError, r"colliders\[1\]: must be a ColliderDef", lambda w, b: w.add(BodyDef(), [ColliderDef(), Box()])),
        (TypeError, "shape: must be a Circle, Box", lambda w, b: ColliderDef(shape=1)),
        (TypeError, "b: must be a Body, not Collider", lambda w, b: w.ignore(b, b.colliders()[0])),
        (TypeError, r"bodies\[0\]: must be a Body", lambda w, b: w.poses(carom.Ids(b.colliders()))),
        (TypeError, r"handles\[1\]: must be a Body", lambda w, b: carom.Ids([b, None])),
        (ValueError, r"forces: must have the shape \(n, 2\)", lambda w, b: w.apply_forces([b], np.zeros((1, 3)))),
        (TypeError, "forces: must be a list or an array", lambda w, b: w.apply_forces([b], [["1", "2"]])),
        (ValueError, "cells: must be from 0 to 65535", lambda w, b: Tilemap(cells=[[65537]])),
        (TypeError, "cells: must be a list or an array of integers", lambda w, b: Tilemap(cells=[[1.5]])),
        (ValueError, "cells: has 2 columns", lambda w, b: dataclasses.replace(Tilemap(cells=[[1]]), cells=[[1, 1]])),
        (ValueError, "name: must not hold a null", lambda w, b: w.layer("a\0b")),
        (TypeError, "bytes: must be bytes, not int", lambda w, b: carom.load(5)),
        (TypeError, "snapshot: must be a Snapshot, not World", lambda w, b: w.restore(w)),
        (TypeError, "callback: must be a function", lambda w, b: w.set_pre_solve(1)),
        (
            TypeError,
            "game_data: must be plain memory",
            lambda w, b: carom.Rollback(w, carom.RollbackDef(2, 4, b"a"), max),
        ),
        (
            TypeError,
            "this ndarray is not C-contiguous",
            lambda w, b: carom.Rollback(w, carom.RollbackDef(2, 4, np.zeros((4, 4)).T), max),
        ),
        (TypeError, "from_", lambda w, b: carom.Scene()),
        (TypeError, "initialised already", lambda w, b: w.__init__()),
        (carom.Error, "has not been initialised", lambda w, b: World.__new__(World).step(DT)),
    ],
)
def test_a_mistake_is_named(kind, message, mistake):
    world, ball = ball_on_ground()
    before = world.hash()
    with pytest.raises(kind, match=message):
        mistake(world, ball)
    assert world.hash() == before


def test_running_out_of_memory_is_a_memory_error():
    code = """
import carom, resource
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 2**23, -1))
try:
    carom.World().add_rope(carom.RopeDef(segments=10**6, segment_length=0.001))
except MemoryError as error:
    print(error)
"""
    assert python(code) == "out of memory\n"


def test_the_complement_of_a_layer_is_a_mask():
    world = carom.World()
    ghosts = world.layer("ghosts")
    world.add(carom.BodyDef(position=(0, 2)), carom.ColliderDef(shape=carom.Circle(0.5), layer=ghosts))
    solid = world.add(carom.BodyDef(), carom.ColliderDef(shape=carom.Circle(0.5)))
    assert world.cast_ray((0, 5), (0, -5), carom.Filter(mask=~ghosts)).body == solid


def test_a_preset_is_frozen_and_its_copies_are_not():
    with pytest.raises(AttributeError, match=r"dataclasses\.replace"):
        carom.pixels.gravity = (0, 0)
    for twin in (dataclasses.replace(carom.pixels), copy.deepcopy(carom.pixels)):
        assert twin == carom.pixels
        twin.gravity = (0, 0)
    assert World(carom.pixels).definition().gravity == (0, 980)


def test_the_statistics_say_how_many_colliders_were_in_thinned_crowds():
    world = World()
    for _ in range(400):
        world.add(BodyDef(), ColliderDef(Circle(0.5)))
    assert world.statistics().crowded == 0
    world.step(DT)
    assert world.statistics().crowded == 400
