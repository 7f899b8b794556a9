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

  /// The bound on each row. If the spring exceeds the force limit, the rows split the limit along its direction.
  CAROM_INLINE static Vec bounds(const Drive& drive, const Vec& gap, const Vec& drift, Float mass) {
    const Vec wanted = drive.frequency * gap + (2.0f * drive.damping_ratio) * drift;
    const auto [unit, size] = direction_of(wanted, {0.0f, 0.0f});
    const Mask saturated = size * drive.frequency * mass > drive.motor_force;
    return drive.motor_force * select(saturated, Vec{abs(unit.x), abs(unit.y)}, Vec{1.0f, 1.0f});
  }
};

CAROM_LANES_END
