// A wheel holds B's anchor on A's axis. Its motor acts on the angle, and its spring and limits on the travel.
#pragma once

#include "dynamics/joints/drive.hpp"

CAROM_LANES_BEGIN

struct WheelJoint {
  static constexpr std::array roles{role::held, role::turns | role::motor, role::spring | role::limits};

  CAROM_INLINE static std::array<Axis, 3> axes(const JointPose& pose) {
    return {slide_axis(pose, perpendicular(pose.axis)), turn_axis(pose), slide_axis(pose, pose.axis)};
  }
  CAROM_INLINE static void fit(Drive& /*drive*/) {}
};

CAROM_LANES_END
