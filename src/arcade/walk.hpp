// One arcade body's own move in a step.
#pragma once

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

/// Makes space for the body's rotation, carries it with its support, and slides it by its velocity.
void walk(Neighbourhood& around);

/// Moves the body out of the way of an arcade body that has been pushed into it.
void give_way(Neighbourhood& around, u32 pusher);

}  // namespace carom::core
