// The coordinates in which joints are described.
//
// A joint type names up to three axes, whose directions are perpendicular, and gives each a role. With rA and rB from
// the centres of mass to the anchors, d = (xB + rB) - (xA + rA) between the anchors, and u the joint's axis on A:
//   pin       C = d                 Cdot = vB + wB x rB - vA - wA x rA
//   slide     C = n . d             Cdot = n . (vB - vA) + (rB x n) wB - ((rA + d) x n) wA,  n along or across u
//   distance  C = |d|               Cdot = n . (vB - vA) + (rB x n) wB - (rA x n) wA,        n = d / |d|
//   turn      C = thetaB - thetaA   Cdot = wB - wA
#pragma once

#include "base/lanes/lane_math.hpp"

CAROM_LANES_BEGIN

/// A joint at one moment, in world axes.
struct JointPose {
  Vec arm_a, arm_b;
  /// From anchor to anchor.
  Vec gap;
  Vec axis;
  Float angle;
  /// A's inverse mass, as a share of both bodies'.
  Float share;
  /// A wider gap is closed as if it were this wide.
  float widest_tear;

  /// The rest is for `Axis::curvature`: how fast the gap changes, and how the bodies' spins accelerate it.
  Vec drift, inward, inward_a;
  Float spin_a;
  /// The square of the speed across a rod.
  Float swing_squared;
};

/// A coordinate, and its row of the Jacobian: its speed is `direction . (vB - vA) + arm_b wB - arm_a wA`.
struct Axis {
  Vec direction;
  Float arm_a, arm_b;
  Float position;
  /// How the coordinate accelerates while the bodies keep their velocities.
  Float curvature;
};

/// An axis that pushes its two bodies in different directions: `direction . vB - direction_a . vA + ...`.
struct SplitAxis : Axis {
  Vec direction_a;
};

/// What a gear, a rack or a pulley needs beside its pose. It is constant during a step.
struct Gearing {
  Float ratio;
  /// From a pulley's fixed points to the centres of mass, at the start of the step.
  Vec from_a, from_b;
  /// Of a pulley's rope.
  Float length;
};

/// What acts on an axis. Held axes come first.
namespace role {
inline constexpr u32 held = 1U << 0;
inline constexpr u32 spring = 1U << 1;
inline constexpr u32 motor = 1U << 2;
inline constexpr u32 limits = 1U << 3;
/// One of the two springs that draw a point toward another.
inline constexpr u32 pull = 1U << 4;
/// Only the stiffness that tension gives across a rod.
inline constexpr u32 sway = 1U << 5;
/// The axis is an angle.
inline constexpr u32 turns = 1U << 6;
/// One of the two motors that drive a point at a velocity.
inline constexpr u32 slip = 1U << 7;
/// As `sway`, for the shorter side of a pulley.
inline constexpr u32 side_sway = 1U << 8;
/// The motor bounds the spring where there is one, and gives a row only where there is none.
inline constexpr u32 bounded = 1U << 9;
/// The axis needs the joint's own axis or angle, as one that turns does.
inline constexpr u32 oriented = 1U << 10;
/// The type's `axes` takes its `Gearing`, and the bodies.
inline constexpr u32 geared = 1U << 11;
/// A filler, for a joint with a single axis.
inline constexpr u32 idle = 1U << 12;
/// The stop where a pulley runs out of rope. Its position is less by the rope's length than the gap to that stop.
inline constexpr u32 run_out = 1U << 13;
inline constexpr u32 planar = pull | slip;
inline constexpr u32 driven = spring | motor | limits;
}  // namespace role

/// Where two anchors are held together.
struct Pin {
  Vec arm_a, arm_b, gap, inward;
};

// Both bodies are pushed at one point, or a gap would give the impulse a moment and change their angular momentum.
// The point lies nearer to the heavier body's anchor.
CAROM_INLINE Pin pin_of(const JointPose& pose) {
  const Float square = dot(pose.gap, pose.gap);
  Float easing = 1.0f;
  if (const Mask torn = square > pose.widest_tear * pose.widest_tear; any(torn)) [[unlikely]]
    easing = select(torn, pose.widest_tear / sqrt(max(square, 1e-30f)), easing);
  const Vec gap = easing * pose.gap;
  const Vec near_a = pose.share * gap;
  return {pose.arm_a + near_a, pose.arm_b + (near_a - gap), gap, pose.inward};
}

CAROM_INLINE Axis x_axis(const Pin& pin) { return {{1.0f, 0.0f}, -pin.arm_a.y, -pin.arm_b.y, pin.gap.x, pin.inward.x}; }
CAROM_INLINE Axis y_axis(const Pin& pin) { return {{0.0f, 1.0f}, pin.arm_a.x, pin.arm_b.x, pin.gap.y, pin.inward.y}; }

/// The gap along a direction that turns with A.
CAROM_INLINE Axis slide_axis(const JointPose& pose, const Vec& direction) {
  const Float position = dot(direction, pose.gap);
  const Float coriolis = 2.0f * pose.spin_a * cross(direction, pose.drift);
  return {direction, cross(pose.arm_a + pose.gap, direction), cross(pose.arm_b, direction), position,
          dot(direction, pose.inward) + coriolis - pose.spin_a * pose.spin_a * position};
}

/// The distance between the anchors, and the direction across it.
CAROM_INLINE std::array<Axis, 2> rod_axes(const JointPose& pose) {
  const auto [along, length] = direction_of(pose.gap, {1.0f, 0.0f});
  const Float curvature = dot(along, pose.inward) + pose.swing_squared * inverse_or_zero(length);
  return {Axis{along, cross(pose.arm_a, along), cross(pose.arm_b, along), length, curvature},
          Axis{perpendicular(along), dot(pose.arm_a, along), dot(pose.arm_b, along), 0.0f, 0.0f}};
}

CAROM_INLINE Axis turn_axis(const JointPose& pose) { return {{0.0f, 0.0f}, 1.0f, 1.0f, pose.angle, 0.0f}; }

/// The gap along x and y, and the angle. Both bodies are pushed at B's anchor, however far that is from A's.
CAROM_INLINE std::array<Axis, 3> plane_axes(const JointPose& pose) {
  const Pin pin{pose.arm_a + pose.gap, pose.arm_b, pose.gap, {0.0f, 0.0f}};
  return {x_axis(pin), y_axis(pin), turn_axis(pose)};
}

CAROM_LANES_END
