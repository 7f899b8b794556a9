// The order in which arcade bodies move, where they may meet each other.
//
// Each is swept against the others where they are by then, so none ever enters another. One that would be in the way
// but is leaving goes first, which keeps a file moving in any direction.
#pragma once

#include "arcade/movement.hpp"

namespace carom::core {

/// How many levels of riders a body is known to be under.
inline constexpr int most_riders = 16;

/// Adds the workspace's `waiting` bodies to its `order`. Their intended motions must be in their proxies' fat boxes.
void order_turns(const ArcadeJob& job);

/// The awake arcade body that this one goes with, or `none`.
u32 leader_of(const Objects& objects, const ArcadeBody& arcade);

/// Whether `faller` comes down on `lift`, which has no weight and so does not stop for it. Both are proxies.
bool lands_on(const ArcadeJob& job, u32 faller, u32 lift);

}  // namespace carom::core
