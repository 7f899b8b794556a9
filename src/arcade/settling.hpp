// The end of an arcade body's step.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Follows what it rides, leaves overlaps, and takes stock of what it touches.
void finish_movement(Neighbourhood& around);

/// Rounds its position to floats, and keeps what that drops for its next step.
void round_position(Movement& movement);

/// So that others find a proxy in the tree wherever it is within `box`. Answers whether it needed more room.
bool widen_proxy(const ArcadeJob& job, u32 index, const Bounds& box);

}  // namespace carom::core
