// A hinge holds two anchors together. Its spring, motor and limits act on the angle.
#pragma once

#include "dynamics/joints/drive.hpp"

CAROM_LANES_BEGIN

struct RevoluteJoint {
  static constexpr std::array roles{role::held, role::held, role::turns | role::driven};

  CAROM_INLINE static std::array<Axis, 3> axes(const JointPose& pose) {
    const Pin pin = pin_of(pose);
    return {x_axis(pin), y_axis(pin), turn_axis(pose)};
  }
  CAROM_INLINE static void fit(Drive& /*drive*/) {}
};

/// A hinge with nothing on its angle, which is the commonest joint. A rod of length 0 uses it too.
struct PinJoint {
  static constexpr std::array roles{role::held, role::held};

  CAROM_INLINE static std::array<Axis, 2> axes(const JointPose& pose) {
    const Pin pin = pin_of(pose);
    return {x_axis(pin), y_axis(pin)};
  }
};

CAROM_LANES_END
