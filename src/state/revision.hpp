// The number that says which results this build gives.
#pragma once

#include "base/math.hpp"

namespace carom::core {

/// Raise it in any release in which a step gives other bits, or the hash or the solver's caches mean something else.
inline constexpr u32 current_revision = 2;

}  // namespace carom::core
