// Puts still bodies to sleep, so that they cost nothing.
#pragma once

#include "dynamics/workspace.hpp"

namespace carom::core {

/// Puts to rest each static or kinematic body that neither moves nor was edited and, if `check_islands`, each island
/// whose bodies have all been quiet for half a second. Lists them in `fell_asleep`. `all_moved` is as in `put_to_rest`.
void rest_quiet_bodies(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, bool check_islands,
                       bool all_moved, Array<BodyId>& fell_asleep);

}  // namespace carom::core
