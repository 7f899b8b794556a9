// A rope keeps two anchors within its length: by a limit, or by a spring that only pulls.
#pragma once

#include "dynamics/joints/drive.hpp"

CAROM_LANES_BEGIN

struct RopeJoint {
  static constexpr std::array roles{role::spring | role::limits, role::sway};

  CAROM_INLINE static std::array<Axis, 2> axes(const JointPose& pose) { return rod_axes(pose); }
  CAROM_INLINE static void fit(Drive& drive) {
    drive.high = select(drive.sprung, drive.high, drive.rest);
    drive.slackens = true;
  }
};

CAROM_LANES_END
