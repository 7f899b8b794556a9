// What an arcade body touches at the end of a step.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Sets the body's status and support, notes its touches, and adds `Land`, `LoseSupport` and `Crush` to the workspace's
/// events.
void sense(Neighbourhood& around);

/// As `sense`, if the body overlaps no solid. Otherwise changes nothing, and returns false.
bool sense_if_clear(Neighbourhood& around);

}  // namespace carom::core
