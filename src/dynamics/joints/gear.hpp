// A gear locks its slip, unless a spring, a motor or limits act on it. A ratchet is a gear with a low limit alone,
// which follows the slip upward from step to step.
//   C    = thetaB - ratio thetaA
//   Cdot = wB - ratio wA
#pragma once

#include "dynamics/joints/drive.hpp"
#include "dynamics/lanes/rows_kernel.hpp"

CAROM_LANES_BEGIN

struct GearJoint {
  static constexpr std::array roles{role::turns | role::driven | role::geared, role::idle};

  CAROM_INLINE static std::array<Axis, 2> axes(const JointPose& pose, const Gearing& gearing, const LaneBody& a,
                                               const LaneBody& /*b*/) {
    const Axis slip{{0.0f, 0.0f}, gearing.ratio, 1.0f, pose.angle + (1.0f - gearing.ratio) * a.turning, 0.0f};
    return {slip, slip};
  }
  CAROM_INLINE static void fit(Drive& drive) { drive.lock(!(drive.sprung | drive.limited | drive.motorized)); }

  // The whole angles would outgrow a float, so only the slip is kept, with the angles that it was measured at. Whatever
  // has turned the bodies since then, such as a sweep or a teleport, adds to it.
  CAROM_INLINE static Float slip_at(const Vec& angles, Float slip, const Vec& phases, Float ratio) {
    return slip + (less_whole_turns(angles.y - phases.y) - ratio * less_whole_turns(angles.x - phases.x));
  }
  /// What is left of a slip once a ratchet's pawl has dropped behind the teeth that passed it.
  CAROM_INLINE static Float after_pawl(Float slip, Mask ratchet, Float tooth) {
    const Float passed = select(tooth > 0.0f, tooth * nearest_whole(slip * inverse_or_zero(tooth) - 0.5f), slip);
    return select(ratchet, slip - max(passed, 0.0f), slip);
  }
};

CAROM_LANES_END
