// The overlaps of the proxies that have moved.
#pragma once

#include <optional>

#include "collision/workspace.hpp"

namespace carom::core {

/// Brings both trees up to date, and lists the proxies that have moved in `workspace.moved`.
void update_trees(Objects& objects, CollisionWorkspace& workspace);

/// The candidates of the moved proxies, sorted by their colliders. Gives up after finding more than `most`.
std::optional<std::span<const Candidate>> find_candidates(const Objects& objects, CollisionWorkspace& workspace,
                                                          u32 most = none);

/// The candidates of all proxies, except those that `workspace.crowds` separates. Leaves every proxy marked as moved.
std::span<const Candidate> find_candidates_in_crowds(Objects& objects, CollisionWorkspace& workspace);

}  // namespace carom::core
