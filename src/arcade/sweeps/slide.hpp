// Moves an arcade body as far as its obstacles allow.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

enum class Obstacles : bool { Still, Moving };

/// Moves the body by `wanted`, sliding along obstacles, and adds the sweep hits to the workspace's. A moving obstacle
/// pushes the body, and peers in its path must then give way. If that does not help, the body is crushed, and only
/// fixed obstacles block it.
void slide(Neighbourhood& around, Point wanted, Obstacles obstacles);

/// Slides the body without changing its velocity.
void nudge(Neighbourhood& around, Point shift);

}  // namespace carom::core
