// A rod locks the distance between two anchors, unless a spring, a motor or limits act on it.
#pragma once

#include "dynamics/joints/drive.hpp"

CAROM_LANES_BEGIN

struct DistanceJoint {
  static constexpr std::array roles{role::driven, role::sway};

  CAROM_INLINE static std::array<Axis, 2> axes(const JointPose& pose) { return rod_axes(pose); }
  CAROM_INLINE static void fit(Drive& drive) {
    drive.lock(!(drive.sprung | drive.limited | drive.motorized));
    // The anchors can pass through each other, so a low limit of 0 is no limit.
    drive.low = select((drive.low > 0.0f) | drive.is_locked(), drive.low, Float(-unbounded));
  }
};

CAROM_LANES_END
