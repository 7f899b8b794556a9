// What to offer a person whose level has nothing marked as solid.
#pragma once

#include "levels/rules/plan.hpp"

namespace carom::levels {

/// Selectors that would match something: a few of each kind, and first those that match the most. Layers come first,
/// with scenery last among them.
std::vector<std::string> suggested_selectors(const Plan& plan);

/// For a plan without ground.
std::string no_ground_warning(const Plan& plan);

}  // namespace carom::levels
