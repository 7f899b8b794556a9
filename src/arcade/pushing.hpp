// Circles that bounce off each other as equal masses.
#pragma once

#include "arcade/movement.hpp"

namespace carom::core {

/// Separates each two overlapping circles, once and in the order of their colliders.
void push_circles(const ArcadeJob& job);

}  // namespace carom::core
