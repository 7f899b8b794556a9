"""Times the common calls beside Pymunk's nearest ones, in turns, by the least CPU time of several rounds."""

import time
import timeit
from typing import Any

import pymunk

import carom

ROUNDS, SECONDS_A_ROUND = 15, 0.004
CONTACTS = 100

CAROM = """
from carom import *

def row(count):
    world = World(WorldDef(can_sleep=False))
    world.add(BodyDef(type="static", position=(0, -0.5)), ColliderDef(Box(1000, 1)))
    return world, [world.add(BodyDef(position=(2 * i, 0.5)), ColliderDef(Circle(0.5))) for i in range(count)]

world, (body, other) = row(2)
joint = world.add_joint(JointDef(a=body, b=other, motor=Motor(0, 10)))
collider, empty = body.colliders()[0], World()
plain, hooked = row(CONTACTS)[0], row(CONTACTS)[0]
hooked.set_pre_solve(lambda contact: None)
reading = row(CONTACTS)[0]
reading.set_pre_solve(lambda contact: (contact.a.body, contact.normal))
vector, corners = Vec2(3.0, 4.0), [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
"""

PYMUNK = """
from pymunk import *
from pymunk.constraints import SimpleMotor

def row(count):
    space = Space()
    space.gravity = 0, -9.8
    space.add(Poly(space.static_body, [(-500, -1), (500, -1), (500, 0), (-500, 0)]))
    bodies = [Body(1, 1) for _ in range(count)]
    for i, body in enumerate(bodies):
        body.position = 2 * i, 0.49
        space.add(body, Circle(body, 0.5))
    return space, bodies

def add_and_remove(make_shape):
    body = Body()
    body.position = 9.0, 9.0
    shape = make_shape(body)
    shape.density = 1
    world.add(body, shape)
    world.remove(body, shape)

world, (body, other) = row(2)
joint = SimpleMotor(body, other, 0)
world.add(joint)
collider, empty, everything = next(iter(body.shapes)), Space(), ShapeFilter()
plain, hooked = row(CONTACTS)[0], row(CONTACTS)[0]
hooked.on_collision(pre_solve=lambda arbiter, space, data: None)
reading = row(CONTACTS)[0]
reading.on_collision(pre_solve=lambda arbiter, space, data: (arbiter.shapes[0].body, arbiter.normal))
vector, corners = Vec2d(3.0, 4.0), [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
"""

CALLS = {
    "Read a position": ("body.position()", "body.position"),
    "Read an angle": ("body.angle()", "body.angle"),
    "Read a velocity": ("body.velocity()", "body.velocity"),
    "Read a spin": ("body.angular_velocity()", "body.angular_velocity"),
    "Read a mass": ("body.mass()", "body.mass"),
    "Set a velocity": ("body.set_velocity((1.0, 0.0))", "body.velocity = (1.0, 0.0)"),
    "Set a spin": ("body.set_angular_velocity(1.0)", "body.angular_velocity = 1.0"),
    "Set a position": (
        "body.set_position((0.0, 0.5))",
        "body.position = (0.0, 0.5); world.reindex_shapes_for_body(body)",
    ),
    "Apply a force": (
        "body.apply_force((1.0, 0.0), (0.0, 0.5))",
        "body.apply_force_at_world_point((1.0, 0.0), (0.0, 0.5))",
    ),
    "Apply an impulse": (
        "body.apply_impulse((0.0, 0.0), (0.0, 0.5))",
        "body.apply_impulse_at_world_point((0.0, 0.0), (0.0, 0.5))",
    ),
    "Transform a point": ("body.to_world((1.0, 0.0))", "body.local_to_world((1.0, 0.0))"),
    "Set a motor": ("joint.set_motor((1.0, 10.0))", "joint.rate = 1.0; joint.max_force = 10.0"),
    "Read a joint's angle": ("joint.coordinate()", "other.angle - body.angle"),
    "Cast a ray": (
        "world.cast_ray((2.0, 5.0), (2.0, -5.0))",
        "world.segment_query_first((2.0, 5.0), (2.0, -5.0), 0, everything)",
    ),
    "Query a point": ("world.overlap_point((2.0, 0.5))", "world.point_query((2.0, 0.5), 0, everything)"),
    "Add and remove a ball": (
        "world.add(BodyDef(position=(9.0, 9.0)), ColliderDef(Circle(0.5))).remove()",
        "add_and_remove(lambda body: Circle(body, 0.5))",
    ),
    "Add and remove a polygon": (
        "world.add(BodyDef(position=(9.0, 9.0)), ColliderDef(Polygon(corners))).remove()",
        "add_and_remove(lambda body: Poly(body, corners))",
    ),
    "Step an empty world": ("empty.step(0.01)", "empty.step(0.01)"),
    "Add two vectors": ("vector + vector", "vector + vector"),
    "Rotate a vector": ("vector.rotated(1.0)", "vector.rotated(1.0)"),
}


def least_times(jobs: list[tuple[str, dict[str, Any]]]) -> list[float]:
    """In seconds, for each statement in its namespace."""
    timers = [timeit.Timer(code, "import gc; gc.enable()", time.thread_time, names) for code, names in jobs]
    counts = [max(int(SECONDS_A_ROUND * 20 / timer.timeit(20)), 1) for timer in timers]
    rounds = [[timer.timeit(n) / n for timer, n in zip(timers, counts, strict=True)] for _ in range(ROUNDS)]
    return [min(each) for each in zip(*rounds, strict=True)]


def report(name: str, ours: float, theirs: float) -> None:
    print(f"| {name} | {ours * 1e9:,.0f} | {theirs * 1e9:,.0f} | {ours / theirs:.2f} |")


def main() -> None:
    sides: list[dict[str, Any]] = [{"CONTACTS": CONTACTS}, {"CONTACTS": CONTACTS}]
    for setup, names in zip((CAROM, PYMUNK), sides, strict=True):
        exec(setup, names)
    print(f"| Nanoseconds | Carom {carom.__version__} | Pymunk {pymunk.version} | Ratio |\n| --- | --- | --- | --- |")
    for name, statements in CALLS.items():
        report(name, *least_times(list(zip(statements, sides, strict=True))))
    for name, world in (("An empty pre-solve", "hooked"), ("A pre-solve that reads a body and the normal", "reading")):
        steps = least_times([(f"{each}.step(0.01)", names) for names in sides for each in (world, "plain")])
        report(name, (steps[0] - steps[1]) / CONTACTS, (steps[2] - steps[3]) / CONTACTS)


if __name__ == "__main__":
    main()
