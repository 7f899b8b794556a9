// Takes an arcade body out of the solids that it is in.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// The obstacles are taken at `time`. Every move is swept, except that a body that `was_put` into a wall may be lifted
/// out of it. Returns the deepest remaining overlap, if any.
std::optional<SweepHit> leave_overlaps(Neighbourhood& around, double time, bool was_put);

}  // namespace carom::core
