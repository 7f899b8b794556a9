// Which colliders touch, and the events that say so.
#pragma once

#include "collision/impact_time.hpp"
#include "collision/workspace.hpp"

namespace carom::core {

/// Drops the pairs of departed colliders, with an `Exit` for each two colliders that were touching.
void report_departures(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace, Array<Event>& events);

/// Decides which sensor pairs overlap at the end of the step, or crossed each other during it. `turns` are in the
/// order of their awake bodies, and then of their times.
void test_sensors(const Objects& objects, PairCache& pairs, std::span<const PathTurn> turns, Team& team);

/// Adds an `Enter` for each two colliders that began to touch, and an `Exit` for each two that stopped. Exits go first.
/// `workspace.hits` is filled with the solver's `Hit` events, in the order of their colliders.
void report_touching(const Objects& objects, PairCache& pairs, std::span<const PathTurn> turns,
                     CollisionWorkspace& workspace, Array<Event>& events);

/// Adds a touching pair of pieces to the event for their two colliders. `contact` may be null.
void describe_touch(const Objects& objects, const Pair& pair, const Contact* contact, Event& event,
                    std::span<const PathTurn> turns = {});

/// The pairs of two colliders share one event, except for pairs with a tile that reports on its own. Returns that
/// tile's cell, or `none`.
u32 reporting_cell(const Objects& objects, const Pair& pair);

/// Where a contact acts, given its first body's centre of mass.
Vec2 point_of(const Contact& contact, Vec2 center_a);

}  // namespace carom::core
