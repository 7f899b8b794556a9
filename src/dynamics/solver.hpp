// Solves a step's contacts and joints.
#pragma once

#include "dynamics/workspace.hpp"

namespace carom::core {

/// Sets the velocity and the travel of every awake body that has a link, and updates the contacts and joints.
void solve_links(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, float dt);

/// Call before `solve_links`. Impacts take one thread, so another colours the largest batch meanwhile.
void resolve_impacts_and_schedule(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, float dt);

}  // namespace carom::core
