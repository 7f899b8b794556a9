// Friction and drive joints, and a weld that gives. They act on B's anchor in both directions and on the angle, with a
// bounded force and a bounded torque.
#pragma once

#include "dynamics/joints/drive.hpp"

CAROM_LANES_BEGIN

/// Drives the anchor at a velocity, which is 0 for friction.
struct DriveJoint {
  static constexpr std::array roles{role::slip, role::slip, role::turns | role::spring | role::motor | role::bounded};

  CAROM_INLINE static std::array<Axis, 3> axes(const JointPose& pose) { return plane_axes(pose); }
  CAROM_INLINE static void fit(Drive& /*drive*/) {}
};

/// Draws the anchors together by a spring. A weld's angle is locked, unless a spring lets it bend.
struct ServoJoint {
  static constexpr std::array roles{role::pull, role::pull, role::turns | role::driven | role::bounded};

  CAROM_INLINE static std::array<Axis, 3> axes(const JointPose& pose) { return plane_axes(pose); }
  CAROM_INLINE static void fit(Drive& drive) { drive.lock(!(drive.sprung | drive.motorized)); }
};

CAROM_LANES_END
