// The order in which arcade bodies move, where they may meet each other.
//
// Each body is swept against the others' current positions, so none ever enters another. A body that is in another's
// way but is moving off goes first, which keeps a queue moving in any direction.
#pragma once

#include "arcade/movement.hpp"

namespace carom::core {

/// The most levels of stacked riders that are followed.
inline constexpr int most_riders = 16;

/// Adds the workspace's `waiting` bodies to its `order`. Their intended motions must be in their proxies' fat boxes.
void order_turns(const ArcadeJob& job);

/// The awake arcade body that this one rides on or is attached to, or `none`.
u32 leader_of(const Objects& objects, const ArcadeBody& arcade);

/// Whether `faller` comes down on `lift`, which has no weight and so does not stop for it. Both are proxies.
bool lands_on(const ArcadeJob& job, u32 faller, u32 lift);

}  // namespace carom::core
