// Moves an arcade body as far as its obstacles allow.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

enum class Obstacles : bool { Still, Moving };

/// Moves it by `wanted`, sliding along what it meets, and adds the blows to the workspace's. A moving obstacle pushes
/// it; peers in the way are then to give way, and where that does not help, the body is crushed and only what is fixed
/// blocks it.
void slide(Neighbourhood& around, Point wanted, Obstacles obstacles);

/// Moves it, sliding, without a change to its velocity.
void nudge(Neighbourhood& around, Point shift);

}  // namespace carom::core
