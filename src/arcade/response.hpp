// How sweep hits change an arcade body's velocity.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Whether hitting the obstacle at this speed would make the body bounce.
bool rebounds(const Neighbourhood& around, const Obstacle& obstacle, float closing);

/// Changes the velocity for each of the workspace's sweep hits, notes them as touches, and clears them.
void respond(Neighbourhood& around);

}  // namespace carom::core
