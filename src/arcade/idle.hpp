// An arcade body that has stood still for a while sleeps, as a dynamic one does.
#pragma once

#include "arcade/movement.hpp"
#include "collision/pairs.hpp"

namespace carom::core {

/// Wakes the arcade bodies whose neighbour has been edited or removed, and those that an arcade or kinematic body may
/// reach in this step. Dynamic bodies and zones wake them through their pairs.
void wake_idle_bodies(const ArcadeJob& job);

/// Whether the body could move although nothing around it changes.
bool is_restless(const ArcadeJob& job, u32 index);

}  // namespace carom::core
