// Every joint type, and what the solvers need to know about each.
#pragma once

#include "dynamics/joints/distance.hpp"
#include "dynamics/joints/gear.hpp"
#include "dynamics/joints/planar.hpp"
#include "dynamics/joints/prismatic.hpp"
#include "dynamics/joints/pulley.hpp"
#include "dynamics/joints/rack.hpp"
#include "dynamics/joints/rope.hpp"
#include "dynamics/joints/slot.hpp"
#include "dynamics/joints/target.hpp"
#include "dynamics/joints/weld.hpp"
#include "dynamics/joints/wheel.hpp"
#include "dynamics/lanes/rows_kernel.hpp"

CAROM_LANES_BEGIN

/// In the order of `LinkKind`.
template <template <class...> class List>
using JointTypes = List<PinJoint, RevoluteJoint, PrismaticJoint, WheelJoint, WeldJoint, DistanceJoint, RopeJoint,
                        TargetJoint, DriveJoint, ServoJoint, GearJoint, RackJoint, PulleyJoint, SlotJoint>;

template <class Joint>
inline constexpr u32 axis_count = Joint::roles.size();

template <class Joint>
using AxisOf = std::conditional_t<std::is_same_v<Joint, PulleyJoint>, SplitAxis, Axis>;
template <class Joint>
using Axes = std::array<AxisOf<Joint>, axis_count<Joint>>;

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
inline constexpr bool is_driven = count_of<Joint>(role::driven | role::planar) > 0;
template <class Joint>
inline constexpr bool is_planar = count_of<Joint>(role::planar) > 0;
template <class Joint>
inline constexpr bool is_geared = count_of<Joint>(role::geared) > 0;

/// The axis that the joint's spring acts on, or the first of two.
template <class Joint>
constexpr u32 sprung_axis() {
  for (u32 i = 0; i < axis_count<Joint>; ++i) {
    if ((Joint::roles[i] & role::spring) != 0) return i;
  }
  return 0;
}

/// `gearing` is read only for a type that has one.
template <class Joint>
CAROM_INLINE Axes<Joint> axes_of(const JointPose& pose, const auto& gearing, const LaneBody& a, const LaneBody& b) {
  if constexpr (is_geared<Joint>) {
    return Joint::axes(pose, gearing, a, b);
  } else {
    return Joint::axes(pose);
  }
}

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

CAROM_INLINE Float speed_along(const SplitAxis& axis, const LaneBody& a, const LaneBody& b) {
  return (dot(axis.direction, b.velocity) - dot(axis.direction_a, a.velocity)) +
         (axis.arm_b * b.spin - axis.arm_a * a.spin);
}

CAROM_INLINE Float inverse_mass_along(const SplitAxis& axis, const LaneBody& a, const LaneBody& b) {
  return dot(axis.direction_a, axis.direction_a) * a.inverse_mass +
         dot(axis.direction, axis.direction) * b.inverse_mass + coupling(axis, axis, a, b);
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
template <class AnyAxis>
struct FreeAxis {
  AnyAxis axis;
  /// The impulses on the held axes for a unit impulse on the free axis.
  Vec reaction;
};

template <class Joint>
CAROM_INLINE FreeAxis<AxisOf<Joint>> free_axis(const Axes<Joint>& axes, u32 index, const HeldMass& mass,
                                               const LaneBody& a, const LaneBody& b) {
  AxisOf<Joint> axis = axes[index];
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

/// The mass that the frequency of a spring on an axis is for. A point's springs are for the bodies' own masses, and a
/// spring on the angle beside them is for the inertia about that point, as if it were pinned.
template <class Joint, u32 Index>
CAROM_INLINE Float spring_inverse_mass(const Axes<Joint>& axes, const LaneBody& a, const LaneBody& b) {
  if constexpr ((Joint::roles[Index] & role::planar) != 0) {
    return a.inverse_mass + b.inverse_mass;
  } else if constexpr (std::is_same_v<Joint, ServoJoint>) {
    return spring_inverse_mass<RevoluteJoint, Index>(axes, a, b);
  } else {
    return inverse_mass_along(free_axis<Joint>(axes, Index, held_mass<Joint>(axes, a, b), a, b).axis, a, b);
  }
}

/// The angular frequency of a spring, which may be given by its stiffness.
CAROM_INLINE Float frequency_of(Float given, Float stiffness, Float inverse_mass) {
  return select(stiffness > 0.0f, sqrt(stiffness) * sqrt(inverse_mass), given);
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
  template <class Row>
  [[nodiscard]] CAROM_INLINE Quad get(Row Linkage::* row) const {
    return gather([&](u32 lane) { return &(at[lane]->linkage.*row); });
  }
  /// For joints that are `in_own_page`.
  template <class Row>
  CAROM_INLINE void set(Row JointRecord::* row, const Quad& value) const {
    scatter([&](u32 lane) { return &(in_own_page(*at[lane]).*row); }, tidy(value));
  }
  [[nodiscard]] CAROM_INLINE Mask having(JointFlag flag) const {
    return collect([&](u32 lane) { return at[lane]->flags.has(flag) ? 1.0f : 0.0f; }) > 0.0f;
  }
};

/// The angles of a gear's two frames in the world.
CAROM_INLINE Vec phases_of(const JointLanes& joints, const Quad& pose_a, const Quad& pose_b) {
  const Quad frames = joints.get(&JointRecord::frame_a);
  return {angle_of(rotate(back(pose_a), front(frames))), angle_of(rotate(back(pose_b), back(frames)))};
}

CAROM_INLINE void store_phases(const JointLanes& joints, const Vec& phases) {
  const Quad gear = joints.get(&Linkage::ratio);
  scatter([&](u32 lane) { return &in_own_page(*joints.at[lane]).linkage.ratio; },
          {gear.x, gear.y, tidy(phases.x), tidy(phases.y)});
}

CAROM_INLINE Gearing gearing_of(const JointLanes& joints, const Quad& pose_a, const Quad& pose_b) {
  const Quad grounds = joints.get(&Linkage::ground_a);
  return {joints.get(&Linkage::ratio).x, front(pose_a) - front(grounds), front(pose_b) - back(grounds),
          joints.get(&JointRecord::spring).z};
}

/// The poses are those of the two centres of mass.
template <class Joint>
CAROM_INLINE JointFrame frame_of(const JointLanes& joints, const Quad& pose_a, const Quad& pose_b, Float share) {
  const Quad arms = joints.get(&JointRecord::arm_a);
  JointFrame frame{rotate(back(pose_a), front(arms)),      rotate(back(pose_b), back(arms)),
                   front(pose_b) - front(pose_a),          {1.0f, 0.0f},
                   joints.get(&JointRecord::held_force).w, share};
  if constexpr (std::is_same_v<Joint, GearJoint>) {
    const Quad gear = joints.get(&Linkage::ratio);
    frame.angle = Joint::slip_at(phases_of(joints, pose_a, pose_b), frame.angle, back(gear), gear.x);
  } else if constexpr (count_of<Joint>(role::turns | role::oriented) > 0) {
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

/// A target joint keeps these settings in its spring and its motor.
template <class Joint>
CAROM_INLINE PlanarDrive planar_drive_of(const JointLanes& joints, const Drive& drive) {
  if constexpr (std::is_same_v<Joint, TargetJoint>)
    return {drive.frequency, drive.damping_ratio, drive.motor_force, {0.0f, 0.0f}};
  const Quad settings = joints.get(&Linkage::linear_spring);
  return {(2 * pi) * settings.x, settings.y, collect([&](u32 lane) { return joints.at[lane]->linkage.max_force; }),
          back(settings)};
}

/// A gear's slip at the end of a step, as its record keeps it.
CAROM_INLINE Float kept_slip(const JointLanes& joints, Float start, Float turning_a, Float turning_b) {
  const Quad gear = joints.get(&Linkage::ratio);
  return GearJoint::after_pawl(start + (turning_b - gear.x * turning_a), joints.having(JointFlag::Ratchet), gear.y);
}

CAROM_LANES_END
