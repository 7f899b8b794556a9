// A rack ties the travel of B's anchor along A's axis to the angle, as for a wheel that rolls on A without slipping.
//   C = u . d - ratio (thetaB - thetaA)
#pragma once

#include "dynamics/joints/drive.hpp"
#include "dynamics/lanes/rows_kernel.hpp"

CAROM_LANES_BEGIN

struct RackJoint {
  static constexpr std::array roles{role::held | role::oriented | role::geared, role::idle};

  CAROM_INLINE static std::array<Axis, 2> axes(const JointPose& pose, const Gearing& gearing, const LaneBody& /*a*/,
                                               const LaneBody& /*b*/) {
    Axis slip = slide_axis(pose, pose.axis);
    slip.arm_a = slip.arm_a - gearing.ratio;
    slip.arm_b = slip.arm_b - gearing.ratio;
    slip.position = slip.position - gearing.ratio * pose.angle;
    return {slip, slip};
  }
};

CAROM_LANES_END
