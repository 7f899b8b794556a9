// The start and the end of every awake body's step.
#pragma once

#include "dynamics/workspace.hpp"

namespace carom::core {

MotionJob motion_job(Objects& objects, float dt);

/// Works out the acceleration and the predicted travel of each awake body from `first` on.
void begin_motion(Objects& objects, SolverWorkspace& workspace, float dt, u32 first);

/// Moves every awake body by its travel, damps it, and updates its sleep timer. Returns whether any is now beyond the
/// range, or has `Diverged`.
bool finish_motion(Objects& objects, SolverWorkspace& workspace, float dt);

}  // namespace carom::core
