// A pin in a slot holds B's anchor on A's axis, and lets it turn. Its spring, motor and limits act on the travel.
#pragma once

#include "dynamics/joints/drive.hpp"

CAROM_LANES_BEGIN

struct SlotJoint {
  static constexpr std::array roles{role::held | role::oriented, role::driven};

  CAROM_INLINE static std::array<Axis, 2> axes(const JointPose& pose) {
    return {slide_axis(pose, perpendicular(pose.axis)), slide_axis(pose, pose.axis)};
  }
  CAROM_INLINE static void fit(Drive& /*drive*/) {}
};

CAROM_LANES_END
