// Bodies that cannot move along an axis.
//
// A dynamic one slides in a hidden slot, so that contacts and joints feel its lock. The little that the slot gives is
// then taken back, which keeps the coordinate exact.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// Takes the locked parts out of the velocities, the accelerations and the travels of awake bodies.
void hold_locked_motion(Objects& objects);
/// Before the solver: puts each slot where its body is.
void place_lock_slots(Objects& objects);
/// Once the bodies have moved: undoes what a sweep has moved a dynamic body along a locked axis.
void hold_locked_positions(Objects& objects);

}  // namespace carom::core
