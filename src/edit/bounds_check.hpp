// The check of an upright box that a user gives.
#pragma once

#include "base/checks.hpp"

namespace carom::core {

/// A box may have no thickness, but must not be inverted.
inline void check_bounds(const char* argument, const Bounds& box, float limit) {
  check_within(argument, box.min, limit);
  check_within(argument, box.max, limit);
  if (box.min.x > box.max.x || box.min.y > box.max.y)
    throw Error(argument, "min must not be beyond max on either axis");
}

}  // namespace carom::core
