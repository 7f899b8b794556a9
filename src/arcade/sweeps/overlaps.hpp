// Takes an arcade body out of the solids that it is in.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// With the obstacles at `time`. Every move is swept, except that one that `was_put` into a wall may be lifted out of
/// it. Answers with the deepest overlap that is left, if one is.
std::optional<SweepHit> leave_overlaps(Neighbourhood& around, double time, bool was_put);

}  // namespace carom::core
