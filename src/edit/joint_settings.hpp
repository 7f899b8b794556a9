// Checks a joint's settings and keeps them in its record.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// Whether each of its bodies is held at a point of its own.
inline bool has_two_anchors(JointType type) {
  using enum JointType;
  return type == Distance || type == Rope || type == Pulley || type == Gear;
}

/// Sets all of a definition but its bodies and frames. A type that has a length must be given one.
void configure_joint(JointRecord& joint, const JointDef& definition, const Tolerances& tolerances);

/// The motor alone, which games set in every step. A refusal changes nothing.
void configure_motor(JointRecord& joint, const std::optional<Motor>& given, const Tolerances& tolerances);
std::optional<Motor> motor_of(const JointRecord& joint);

/// What `configure_joint` would take to give this record.
JointDef settings_of(const JointRecord& joint);

/// An end's anchor and axes in the world.
inline Transform frame_of(const Objects& objects, const JointEnd& end) {
  if (end.holder == none) return {end.anchor, end.frame};
  return origin_of(objects, end.holder) * Transform{objects.bodies[end.holder].stretch * end.anchor, end.frame};
}

/// The joint's angle with its whole turns, or a gear's slip.
float angle_of(const Objects& objects, const JointRecord& joint);

}  // namespace carom::core
