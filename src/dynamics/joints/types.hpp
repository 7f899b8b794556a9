// Every joint type, and what the solvers need to know about each.
#pragma once

#include "dynamics/joints/distance.hpp"
#include "dynamics/joints/prismatic.hpp"
#include "dynamics/joints/rope.hpp"
#include "dynamics/joints/target.hpp"
#include "dynamics/joints/weld.hpp"
#include "dynamics/joints/wheel.hpp"
#include "dynamics/lanes/rows_kernel.hpp"

CAROM_LANES_BEGIN

/// In the order of `LinkKind`.
template <template <class...> class List>
using JointTypes =
    List<PinJoint, RevoluteJoint, PrismaticJoint, WheelJoint, WeldJoint, DistanceJoint, RopeJoint, TargetJoint>;

template <class Joint>
inline constexpr u32 axis_count = Joint::roles.size();

template <class Joint>
using Axes = std::array<Axis, axis_count<Joint>>;

/// How many of a joint's axes have one of `roles`.
template <class Joint>
constexpr u32 count_of(u32 roles) {
  u32 count = 0;
  for (const u32 each : Joint::roles) count += (each & roles) != 0 ? 1 : 0;
  return count;
}

template <class Joint>
inline constexpr u32 held_count = count_of<Joint>(role::held);
template <class Joint>
inline constexpr bool is_driven = count_of<Joint>(role::driven | role::pull) > 0;

CAROM_INLINE Float speed_along(const Axis& axis, const LaneBody& a, const LaneBody& b) {
  return dot(axis.direction, b.velocity - a.velocity) + (axis.arm_b * b.spin - axis.arm_a * a.spin);
}

/// The speed along one axis that a unit impulse along another gives.
CAROM_INLINE Float coupling(const Axis& x, const Axis& y, const LaneBody& a, const LaneBody& b) {
  return a.inverse_inertia * x.arm_a * y.arm_a + b.inverse_inertia * x.arm_b * y.arm_b;
}

CAROM_INLINE Float inverse_mass_along(const Axis& axis, const LaneBody& a, const LaneBody& b) {
  return dot(axis.direction, axis.direction) * (a.inverse_mass + b.inverse_mass) + coupling(axis, axis, a, b);
}

/// The mass matrix of a joint's held axes.
struct HeldMass {
  Float xx, xy, yy;

  [[nodiscard]] CAROM_INLINE Vec times(const Vec& v) const { return {xx * v.x + xy * v.y, xy * v.x + yy * v.y}; }
};

template <class Joint>
CAROM_INLINE HeldMass held_mass(const Axes<Joint>& axes, const LaneBody& a, const LaneBody& b) {
  if constexpr (held_count<Joint> == 0) return {0.0f, 0.0f, 0.0f};
  const Float first = inverse_or_zero(inverse_mass_along(axes[0], a, b));
  if constexpr (held_count<Joint> == 1) return {first, 0.0f, 0.0f};
  // By elimination, since the determinant of the lightest or heaviest bodies would leave the range of a float.
  const Float xy = coupling(axes[0], axes[1], a, b);
  const Float yy = inverse_mass_along(axes[1], a, b);
  const Float ratio = xy * first;
  const Float second = inverse_or_zero(max(yy - ratio * xy, 1e-6f * yy));
  return {first + ratio * ratio * second, -ratio * second, second};
}

/// A free axis together with the reaction that keeps the held ones still. So a spring or a motor feels the true
/// inertia about its joint, and all rows of one joint are solved exactly together.
struct FreeAxis {
  Axis axis;
  /// The impulses on the held axes for a unit impulse on the free axis.
  Vec reaction;
};

template <class Joint>
CAROM_INLINE FreeAxis free_axis(const Axes<Joint>& axes, u32 index, const HeldMass& mass, const LaneBody& a,
                                const LaneBody& b) {
  Axis axis = axes[index];
  if constexpr (held_count<Joint> == 0) return {axis, {0.0f, 0.0f}};
  const Vec reaction =
      mass.times({coupling(axes[0], axis, a, b), held_count<Joint> == 2 ? coupling(axes[1], axis, a, b) : Float(0.0f)});
  for (u32 i = 0; i < held_count<Joint>; ++i) {
    const Float share = i == 0 ? reaction.x : reaction.y;
    axis.direction = axis.direction - share * axes[i].direction;
    axis.arm_a = axis.arm_a - share * axes[i].arm_a;
    axis.arm_b = axis.arm_b - share * axes[i].arm_b;
  }
  return {axis, reaction};
}

/// A joint at the start of the step, in world axes.
struct JointFrame {
  Vec arm_a, arm_b;
  /// From one centre of mass to the other.
  Vec apart;
  Vec axis;
  /// Includes whole turns.
  Float angle;
  Float share;
};

/// The joint's pose once its bodies have shifted. `turn_a` and `turn_b` are their `turning` as rotations.
CAROM_INLINE JointPose pose_of(const JointFrame& frame, const LaneBody& a, const LaneBody& b, const Vec& turn_a,
                               const Vec& turn_b, float widest_tear) {
  const Vec arm_a = rotate(turn_a, frame.arm_a);
  const Vec arm_b = rotate(turn_b, frame.arm_b);
  return {arm_a,
          arm_b,
          (frame.apart + (b.shift - a.shift)) + (arm_b - arm_a),
          rotate(turn_a, frame.axis),
          frame.angle + (b.turning - a.turning),
          frame.share,
          widest_tear,
          (b.velocity - a.velocity) + perpendicular(b.spin * arm_b - a.spin * arm_a),
          {0.0f, 0.0f},
          0.0f,
          0.0f};
}

/// The records of one joint for each lane.
struct JointLanes {
  std::array<const JointRecord*, width> at;

  template <class Row>
  [[nodiscard]] CAROM_INLINE Quad get(Row JointRecord::* row) const {
    return gather([&](u32 lane) { return &(at[lane]->*row); });
  }
  [[nodiscard]] CAROM_INLINE Mask having(JointFlag flag) const {
    return collect([&](u32 lane) { return at[lane]->flags.has(flag) ? 1.0f : 0.0f; }) > 0.0f;
  }
};

/// The poses are those of the two centres of mass.
template <class Joint>
CAROM_INLINE JointFrame frame_of(const JointLanes& joints, const Quad& pose_a, const Quad& pose_b, Float share) {
  const Quad arms = joints.get(&JointRecord::arm_a);
  JointFrame frame{rotate(back(pose_a), front(arms)),      rotate(back(pose_b), back(arms)),
                   front(pose_b) - front(pose_a),          {1.0f, 0.0f},
                   joints.get(&JointRecord::held_force).w, share};
  if constexpr (count_of<Joint>(role::turns) > 0) {
    const Quad frames = joints.get(&JointRecord::frame_a);
    frame.axis = rotate(back(pose_a), front(frames));
    const Float angle = angle_of(unrotate(frame.axis, rotate(back(pose_b), back(frames))));
    frame.angle = angle + (2 * pi) * nearest_whole((frame.angle - angle) * (0.5f / pi));
  }
  return frame;
}

template <class Joint>
CAROM_INLINE Drive drive_of(const JointLanes& joints) {
  const Quad bounds = joints.get(&JointRecord::limits);
  const Quad spring = joints.get(&JointRecord::spring);
  const Mask limited = joints.having(JointFlag::Limits);
  Drive drive{joints.having(JointFlag::Spring),
              joints.having(JointFlag::Motor),
              limited,
              (2 * pi) * spring.x,
              spring.y,
              spring.z,
              false,
              bounds.z,
              bounds.w,
              select(limited, bounds.x, Float(-unbounded)),
              select(limited, bounds.y, Float(unbounded)),
              false,
              false,
              false,
              false};
  Joint::fit(drive);
  drive.has_spring = any(drive.sprung);
  drive.has_motor = any(drive.motor_force > 0.0f);
  drive.has_low = any(drive.low > -unbounded);
  drive.has_high = any((drive.high < unbounded) & (!drive.is_locked()));
  return drive;
}

CAROM_LANES_END
