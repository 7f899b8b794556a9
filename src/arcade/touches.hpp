// Which solids the arcade bodies touch, and the events that say so.
#pragma once

#include "arcade/movement.hpp"
#include "collision/pairs.hpp"

namespace carom::core {

/// `normal` points from the second collider toward the first, and is zero where they pass through each other.
ArcadeTouch make_touch(const Objects& objects, u32 first, u32 first_part, u32 second, u32 second_part, Vec2 point,
                       Vec2 normal, float speed);

/// The order of `Objects::arcade_touches`.
bool is_before(const ArcadeTouch& x, const ArcadeTouch& y);
/// Whether two touches share one `Enter` and one `Exit`, and whether they are also on the same side.
bool is_same_couple(const ArcadeTouch& x, const ArcadeTouch& y);
inline bool is_same_contact(const ArcadeTouch& x, const ArcadeTouch& y) {
  return x.side == y.side && is_same_couple(x, y);
}

/// Sorts the workspace's touches after its `tidy_touches`. Doing so for each body, while its touches are in the cache,
/// usually leaves nothing to sort at the end of the step.
void tidy_latest_touches(ArcadeWorkspace& workspace);

bool was_touching(const Objects& objects, const ArcadeTouch& touch);
/// Whether both of the touch's colliders are still in the world, as they were.
bool is_current(const Objects& objects, const ArcadeTouch& touch);

/// One event for the touches of the couple that `next` points at. It moves `next` past them.
Event describe_couple(EventType type, const ArcadeTouch*& next, const ArcadeTouch* end);

/// Adds the contacts that the solver found to the workspace's touches, which then become the world's. Adds `Exit`,
/// `Enter` and `Impact` to the workspace's events.
void report_touches(Objects& objects, const PairCache& pairs, ArcadeWorkspace& workspace, Array<Event>& hits);

}  // namespace carom::core
