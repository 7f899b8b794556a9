// A pulley is a rope over two fixed points gA and gB. With pA and pB the anchors, and uA and uB the directions from the
// fixed points to them:
//   C    = |pA - gA| + ratio |pB - gB| <= length
//   Cdot = uA . (vA + wA x rA) + ratio uB . (vB + wB x rB)
// That row alone would let the shorter side go on giving rope after it has run out, so a second one stops it just
// before. A body cannot rest against a stop that is only a point, so once it has arrived that row holds the longer
// side.
#pragma once

#include "dynamics/joints/rope.hpp"
#include "dynamics/lanes/rows_kernel.hpp"

CAROM_LANES_BEGIN

struct PulleyJoint {
  static constexpr std::array roles{role::spring | role::limits | role::geared, role::run_out, role::side_sway};

  /// The last axis is across the shorter side. Its position is that side's length over its share of the tension on B.
  CAROM_INLINE static std::array<SplitAxis, 3> axes(const JointPose& pose, const Gearing& gearing, const LaneBody& a,
                                                    const LaneBody& b) {
    const Side first(gearing.from_a + a.shift, pose.arm_a, pose.inward_a, a, pose.widest_tear);
    const Side second(gearing.from_b + b.shift, pose.arm_b, pose.inward + pose.inward_a, b, pose.widest_tear);
    const auto mix = [&](Float on_a, Float on_b, Float offset) {
      return SplitAxis{
          {on_b * second.along, -on_a * cross(pose.arm_a, first.along), on_b * cross(pose.arm_b, second.along),
           on_a * first.length + on_b * second.length + offset, on_a * first.curvature + on_b * second.curvature},
          -on_a * first.along};
    };
    const Float ratio = gearing.ratio;
    const Float short_a = select(first.length < ratio * second.length, Float(1.0f), 0.0f);
    const Float short_b = 1.0f - short_a;
    // A body that has been hauled up hangs on this much rope: 5 mm.
    const Float stub =
        select(short_a * a.inverse_mass + short_b * b.inverse_mass > 0.0f, Float(pose.widest_tear / 30), 0.0f);
    const SplitAxis sway{
        {short_b * perpendicular(second.along), short_a * dot(pose.arm_a, first.along),
         short_b * dot(pose.arm_b, second.along), short_a * ratio * first.length + short_b * second.length, 0.0f},
        short_a * perpendicular(first.along)};
    // In metres a second, 0.1.
    const Mask arrives = short_a * first.speed + short_b * second.speed < -pose.widest_tear / 1.5f;
    const Float on_a = select(arrives, short_a, -short_b);
    const Float on_b = ratio * select(arrives, short_b, -short_a);
    const Float offset = select(arrives, -gearing.length, 0.0f) - stub * (short_a + short_b * ratio);
    return {mix(1.0f, ratio, 0.0f), mix(on_a, on_b, offset), sway};
  }
  CAROM_INLINE static void fit(Drive& drive) { RopeJoint::fit(drive); }

 private:
  struct Side {
    Vec along;
    Float length, speed, curvature;

    /// `center` is from the fixed point to the centre of mass.
    CAROM_INLINE Side(const Vec& center, const Vec& arm, const Vec& inward, const LaneBody& body, float least_length) {
      const auto [unit, size] = direction_of(center + arm, {0.0f, 0.0f});
      const Vec velocity = body.velocity + body.spin * perpendicular(arm);
      const Float swing = cross(unit, velocity);
      speed = dot(unit, velocity);
      along = unit;
      length = size;
      curvature = dot(unit, inward) + swing * swing / max(size, least_length);
    }
  };
};

CAROM_LANES_END
