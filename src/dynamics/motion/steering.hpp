// Bodies that are steered: by `move_to`, or by a parent.
#pragma once

#include "dynamics/workspace.hpp"

namespace carom::core {

/// Gives each steered body the velocity that takes it where it is expected to end the step, so that it pushes and
/// carries. Leaves them in `workspace.steered`, parents first.
void steer_bodies(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, float dt);

/// Puts the steered bodies at their exact poses, now that their parents have moved.
void settle_steered_bodies(Objects& objects, PairCache& pairs, SolverWorkspace& workspace);

}  // namespace carom::core
