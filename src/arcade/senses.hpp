// What an arcade body touches at the end of a step.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Sets its status and its support, notes its touches, and adds `Land`, `LoseSupport` and `Crush` to the workspace's
/// events.
void sense(Neighbourhood& around);

/// The same if it overlaps no solid. Otherwise it changes nothing, and answers false.
bool sense_if_clear(Neighbourhood& around);

}  // namespace carom::core
