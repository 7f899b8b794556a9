// What its meetings do to an arcade body's velocity.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Whether meeting the obstacle at this speed would make it bounce.
bool rebounds(const Neighbourhood& around, const Obstacle& obstacle, float closing);

/// Changes the velocity for each of the workspace's blows, notes them as touches, and forgets them.
void respond(Neighbourhood& around);

}  // namespace carom::core
