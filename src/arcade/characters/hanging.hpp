// Whether a character's joints and tethers hold it.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// Whether `test` holds for one of the joints that may move the character.
template <class Test>
bool any_joint_on(const Objects& objects, const ArcadeBody& arcade, Test test) {
  bool found = false;
  if (objects.joints.count == 0 || !arcade.is_movable()) return false;
  for_each_joint(objects, arcade.body, [&](u32 index, u32 side) {
    const JointRecord& joint = objects.joints[index];
    found |= joint.active && !joint.ends[side].held && test(joint);
  });
  return found;
}

/// Uses the poses at the start of the step. Only a rope joint can be slack.
inline bool is_slack(const Objects& objects, const JointRecord& joint) {
  if (joint.type != JointType::Rope) return false;
  const auto anchor = [&](const JointEnd& end, Vec2 arm) {
    if (end.owner == none) return arm;
    const BodyRecord& body = objects.bodies[end.owner];
    return apply((body.awake_body == none ? body.placement : objects.awake_bodies[body.awake_body].placement).pose,
                 arm);
  };
  const Vec2 span = anchor(joint.ends[1], joint.arm_b) - anchor(joint.ends[0], joint.arm_a);
  return length(span) < joint.length - objects.tolerances.margin;
}

/// Whether the character has been given a joint since the last step, and will hang from it.
inline bool has_taken_hold(const Objects& objects, const ArcadeBody& arcade) {
  return any_joint_on(objects, arcade,
                      [&](const JointRecord& joint) { return joint.direct == 2 && !is_slack(objects, joint); });
}

}  // namespace carom::core
