"""Carving and slicing."""

import numpy as np
from pytest import approx

import carom
from carom import Bitmap, BodyDef, Box, Breakable, ColliderDef, EventType, World
from support import DT


def test_a_carve_leaves_a_hole_that_a_watcher_reports_and_a_restore_mends_it():
    world, watcher = World(), carom.ShapeWatcher()
    hill = carom.region_from_heights([0, 0, 0], 5, -4)
    ground = world.add(BodyDef("static"), ColliderDef(hill, breakable=Breakable()))
    assert [change.whole for change in watcher.update(world)] == [True]
    before = world.snapshot()

    assert world.carve(Box(2, 2), ((5, 0), 0)).area == approx(2, abs=0.01)
    assert world.cast_ray((5, 3), (5, -9)).point.y == approx(-1, abs=0.01)
    changes = watcher.update(world)
    assert all(change.body == ground and not change.whole for change in changes)
    assert min(change.area.min.x for change in changes) <= 4 and max(change.area.max.x for change in changes) >= 6
    assert watcher.update(world) == []

    world.restore(before)
    assert world.cast_ray((5, 3), (5, -9)).point.y == approx(0, abs=0.01)


def test_a_slice_shares_out_the_mass_and_the_next_step_reports_the_piece():
    world = World()
    shape = carom.region_from_bitmap(Bitmap(4, np.full(8, 255, np.uint8)))
    plank = world.add(BodyDef(mass=8), ColliderDef(shape, breakable=Breakable()))
    [piece] = world.slice((2, -9), (2, 9)).pieces
    assert [plank.mass(), piece.mass()] == approx([4, 4], abs=0.01)
    world.step(DT)
    assert [event.type for event in world.events()].count(EventType.SPLIT) == 1
