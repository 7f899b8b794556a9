// A slider holds B's anchor on A's axis, and holds the angle. Its spring, motor and limits act on the travel.
#pragma once

#include "dynamics/joints/drive.hpp"

CAROM_LANES_BEGIN

struct PrismaticJoint {
  static constexpr std::array roles{role::held, role::held | role::turns, role::driven};

  CAROM_INLINE static std::array<Axis, 3> axes(const JointPose& pose) {
    return {slide_axis(pose, perpendicular(pose.axis)), turn_axis(pose), slide_axis(pose, pose.axis)};
  }
  CAROM_INLINE static void fit(Drive& /*drive*/) {}
};

CAROM_LANES_END
