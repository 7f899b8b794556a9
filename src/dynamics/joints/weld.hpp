// A weld holds two anchors together, and locks the angle unless a spring lets it bend.
#pragma once

#include "dynamics/joints/revolute.hpp"

CAROM_LANES_BEGIN

struct WeldJoint {
  static constexpr std::array roles{role::held, role::held, role::turns | role::spring | role::limits};

  CAROM_INLINE static std::array<Axis, 3> axes(const JointPose& pose) { return RevoluteJoint::axes(pose); }
  CAROM_INLINE static void fit(Drive& drive) { drive.lock(!drive.sprung); }
};

CAROM_LANES_END
