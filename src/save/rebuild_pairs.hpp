// From a save's records to the pairs, and to what the solver keeps in contacts and joints.
#pragma once

#include "edit/commands.hpp"
#include "save/saved.hpp"

namespace carom::core {

/// The bodies, colliders and joints must be in place. A cache that is missing or unsound is made afresh.
void rebuild_pairs(const SavedState& saved, Edit& edit);
void rebuild_joint_forces(const SavedState& saved, Objects& objects);

}  // namespace carom::core
