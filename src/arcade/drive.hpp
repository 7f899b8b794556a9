// An arcade body's velocity, before and after its contacts.
#pragma once

#include "arcade/movement.hpp"

namespace carom::core {

/// In this order: the car, spin, thrust with its cap, gravity, zones and `pushed`, damping and `come_to_rest`, the caps
/// on falling. Returns how far the body turns.
float drive(const Objects& objects, ArcadeBody& arcade, const Medium& medium, Vec2 pushed, float dt,
            Movement& movement);

/// Stops a damped body that is slow, unless it is driven in its direction of motion.
void come_to_rest(const Objects& objects, const ArcadeBody& arcade, Movement& movement);

}  // namespace carom::core
