"""Ordinary scenes that cost Carom most beside Box2D."""

import math
from itertools import pairwise

from faults import deepest_overlap, widest_gap
from parts import Json, body, box, circle, joint, open_bin, rotor, scene, static
from scenes import Benchmark, benchmark, grid


def brake(torque: float) -> Json:
    return {"speed": 0, "max_force": torque}


@benchmark
def bouncy_tub() -> Benchmark:
    """2,400 slightly bouncy balls under a fast paddle: bounces in a crowd."""
    walls = [box(42, 1, offset=[0, 20.5 * side]) for side in (-1, 1)]
    walls += [box(1, 42, offset=[20.5 * side, 0]) for side in (-1, 1)]
    ball = circle(0.28, restitution=0.1, friction=0.1)
    balls = [
        body(f"b{i}_{j}_{side}", 0.6 * i - 18 + 0.01 * j, side * (0.6 * j + 1), ball)
        for i, j in grid(60, 20)
        for side in (-1, 1)
    ]
    paddle = rotor(0, 0, 120, box(37, 0.8))
    return Benchmark(scene(static(None, 0, 0, *walls), paddle, *balls), 300, deepest_overlap(0.56, floor=-20))


@benchmark
def stiff_bridge() -> Benchmark:
    """One bridge of 120 planks whose hinges have friction, under a few crates: a small world that is mostly joints."""
    planks = [body(f"p{i}", i + 0.5, 0, box(1, 0.2, density=25)) for i in range(120)]
    names = ["left", *(plank["name"] for plank in planks), "right"]
    hinges = [joint("revolute", a, b, i, 0, motor=brake(150)) for i, (a, b) in enumerate(pairwise(names))]
    crates = [body(None, 50 + 4 * i, 2, box(1, 1, density=20)) for i in range(5)]
    banks = [static("left", 0, 0), static("right", 120, 0)]
    return Benchmark(scene(*banks, *planks, *crates, joints=hinges, sleep=False), 4000, widest_gap(hinges))


@benchmark
def hoist() -> Benchmark:
    """A motor swings a chain of 40 links, with a crate on its end, over a floor with rubble: a chain that whips."""
    link = box(0.08, 0.2, density=10, layer="chain", mask=["default"])
    parts = [
        body("arm", 1, 8, box(2, 0.2, density=10, mask=[])),
        *(body(f"l{i}", 2, 7.9 - 0.2 * i, link) for i in range(40)),
        body("crate", 2, -0.4, box(0.8, 0.8, density=8)),
    ]
    joints = [joint("revolute", "mast", "arm", 0, 8, motor={"speed": 60, "max_force": 2000})]
    joints += [
        joint("revolute", a["name"], b["name"], 2, 8 - 0.2 * i, motor=brake(0.05))
        for i, (a, b) in enumerate(pairwise(parts))
    ]
    yard = [static("mast", 0, 8), static(None, 0, -3, box(200, 2))]
    rubble = [body(None, 0.5 * i - 5, -1.7, circle(0.2)) for i in range(20)]
    return Benchmark(scene(*yard, *parts, *rubble, joints=joints, sleep=False), 8000, widest_gap(joints))


@benchmark
def hung_net() -> Benchmark:
    """A net of 2,500 knots that hangs from three: loops under a heavy load."""
    knots = [
        body(f"k{i}_{j}", i, -j, circle(0.4, mask=[]), type="static" if j == 0 and abs(i - 24) < 2 else "dynamic")
        for i, j in grid(50, 50)
    ]
    joints = [
        joint("revolute", f"k{i - di}_{j - dj}", f"k{i}_{j}", i - di / 2, dj / 2 - j)
        for i, j in grid(50, 50)
        for di, dj in ((0, 1), (1, 0))
        if i >= di and j >= dj
    ]
    return Benchmark(scene(*knots, joints=joints, sleep=False, gravity=[0, -30]), 300, widest_gap(joints))


@benchmark
def debris() -> Benchmark:
    """Every second 300 bouncy pieces are born within a square metre, and fly apart."""

    def piece(i: int) -> Json:
        turn, out, speed = 2.399963 * i, 0.55 * math.sqrt(i % 300 / 300), 2 + 13 * (i * 0.618034 % 1)
        velocity = [speed * math.cos(3 * turn), speed * math.sin(3 * turn)]
        shape = circle(0.1, restitution=0.3)
        return body(f"b{i}", out * math.cos(turn), 4 + out * math.sin(turn), shape, velocity=velocity)

    script = [{"step": 1 + 60 * (i // 300), "add": piece(i)} for i in range(1800)]
    return Benchmark({**scene(*open_bin(60, 100)), "script": script}, 400, deepest_overlap(0.2))
