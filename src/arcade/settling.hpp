// The end of an arcade body's step.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Moves the body with its mount, resolves its overlaps, and records what it touches.
void finish_movement(Neighbourhood& around);

/// Rounds the position to floats, and keeps the rounding error for the next step.
void round_position(Movement& movement);

/// Widens a proxy's fat box to hold `box`, so that searches find it anywhere there. Returns whether the fat box grew.
bool widen_proxy(const ArcadeJob& job, u32 index, const Bounds& box);

}  // namespace carom::core
