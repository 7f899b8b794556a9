// A target joint draws B's anchor toward A's by a spring in both directions, with no more than its motor's force.
#pragma once

#include "dynamics/joints/drive.hpp"

CAROM_LANES_BEGIN

struct TargetJoint {
  static constexpr std::array roles{role::pull, role::pull};

  CAROM_INLINE static std::array<Axis, 2> axes(const JointPose& pose) {
    return {Axis{{1.0f, 0.0f}, -pose.arm_a.y, -pose.arm_b.y, pose.gap.x, 0.0f},
            Axis{{0.0f, 1.0f}, pose.arm_a.x, pose.arm_b.x, pose.gap.y, 0.0f}};
  }
  CAROM_INLINE static void fit(Drive& /*drive*/) {}
};

CAROM_LANES_END
