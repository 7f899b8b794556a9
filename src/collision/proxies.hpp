// The boxes of awake colliders.
#pragma once

#include "collision/impact_time.hpp"
#include "collision/workspace.hpp"

namespace carom::core {

/// Each side's box is grown by this, so that two that are within the contact margin overlap.
inline float box_margin(const Tolerances& tolerances) { return 0.5f * tolerances.margin; }

/// Whether two boxes can meet while `a` moves by `travel` against `b`.
inline bool can_meet(const Bounds& a, const Bounds& b, Vec2 travel) { return overlaps(swept(a, travel), b); }

/// Sets the box and travel of each proxy from `first` on, for its predicted motion.
void foresee_proxies(Objects& objects, CollisionWorkspace& workspace, u32 first);

/// Sorts the turns, and makes the boxes that `follow_proxies` builds next include each body's position at each turn.
void cover_turns(Objects& objects, std::span<PathTurn> turns);

/// Brings the proxies and the moving tree up to the poses at the end of the step. Each box then holds its collider both
/// before and after the step. Returns whether a proxy that may be part of a sensor pair has left its fat box.
bool follow_proxies(Objects& objects, CollisionWorkspace& workspace, bool any_trigger);

/// Writes the boxes of the proxies that have moved into the tree, and lists them in `workspace.moved`.
void update_moving_tree(Objects& objects, CollisionWorkspace& workspace);

}  // namespace carom::core
