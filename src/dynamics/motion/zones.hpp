// Triggers with their own gravity, wind or water.
#pragma once

#include "dynamics/workspace.hpp"

namespace carom::core {

/// Changes the acceleration and the predicted travel of each awake body that overlaps a zone.
void apply_zones(Objects& objects, const PairCache& pairs, const MotionJob& motion, SolverWorkspace& workspace);

/// Adds to `disturbed` the sleepers that a moving or edited zone overlaps.
void disturb_in_zones(const Objects& objects, const PairCache& pairs, Array<u32>& disturbed);

}  // namespace carom::core
