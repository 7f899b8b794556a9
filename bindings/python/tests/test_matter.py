"""Fluids, soft bodies and cables."""

import numpy as np
from pytest import approx

import carom
from carom import Box, FluidDef, World
from support import run

GRAVITY = carom.WorldDef(gravity=(0, -10))


def test_water_falls_freely_and_its_records_can_be_poured_into_another_world():
    world, tag = World(GRAVITY), 2**63 + 5
    water = world.add_fluid(FluidDef(spacing=0.1))
    assert water.positions().shape == (0, 2)
    count, start = water.fill(Box(4, 3), ((0, 0), 0), tag=tag), water.positions()
    run(world, 30)
    drops = water.particles()
    assert start.shape == (count, 2) and np.array_equal(drops.position, water.positions())
    assert (drops.position - start).mean(axis=0) == approx((0, -1.25), abs=0.05)
    assert drops.tag.tolist() == [tag] * count

    other = World().add_fluid(FluidDef())
    other.add(drops)
    assert np.array_equal(other.particles(), drops)


def test_a_soft_body_falls_freely_and_a_restore_brings_its_nodes_back():
    world = World(GRAVITY)
    jelly = world.add_soft_body(carom.SoftBodyDef(Box(1, 1)))
    before, start = world.snapshot(), jelly.nodes()
    run(world, 30)
    assert jelly.nodes().velocity[:, 1] == approx(-5, abs=0.05)
    assert max(jelly.mesh().triangles) == len(start) - 1
    world.restore(before)
    assert np.array_equal(jelly.nodes(), start)


def test_a_cable_hangs_at_its_length():
    world = World(GRAVITY)
    cable = world.add_cable(carom.CableDef(head=carom.RopeEnd(point=(3, 0)), length=2))
    assert run(world, 30).poses(cable.links)[-1, :2] == approx((3, -1.9), abs=0.05)
