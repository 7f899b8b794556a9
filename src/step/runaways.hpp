// Bodies that leave the range of coordinates, or whose numbers overflow.
#pragma once

#include "dynamics/workspace.hpp"
#include "edit/commands.hpp"

namespace carom::core {

/// Clears the forces on the awake bodies that have `Diverged`, and that flag. Overflow spreads through a whole island
/// within one step, so `culprits` gets just one body of each island, and the others restart from rest.
void clear_diverged(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, Array<u32>& culprits);

/// Adds the bodies that are beyond the range to `runaways`, sets all of them aside, and reports each.
void set_runaways_aside(Edit& edit, Array<u32>& runaways);

}  // namespace carom::core
