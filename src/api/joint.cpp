// The public `Joint`.
#include "edit/handles.hpp"

namespace carom {

using namespace core;
using namespace core::command;

namespace {

/// An end's anchor and axes in the world.
Transform frame_of(const Objects& objects, const JointEnd& end) {
  if (end.holder == none) return {end.anchor, end.frame};
  return origin_of(objects, end.holder) * Transform{objects.bodies[end.holder].stretch * end.anchor, end.frame};
}

}  // namespace

bool Joint::exists() const { return engine_ != nullptr && engine_->state.objects.joints.holds(id_); }
void Joint::remove() const { send<RemoveJoint>(*this); }

JointDef Joint::definition() const {
  const Reading joint(*this);
  const JointRecord& record = joint.record();
  const Transform a = frame_of(joint.objects, record.ends[0]);
  const auto when = [&](JointFlag flag, auto value) {
    return record.flags.has(flag) ? std::optional(value) : std::nullopt;
  };
  return {.type = record.type,
          .a = joint.objects.bodies.id_of(record.ends[0].holder),
          .b = joint.objects.bodies.id_of(record.ends[1].holder),
          .anchor = a.position,
          .anchor_b = frame_of(joint.objects, record.ends[1]).position,
          .axis = {a.rotation.c, a.rotation.s},
          .length = record.length > 0 ? std::optional(record.length) : std::nullopt,
          .limits = when(JointFlag::Limits, record.limits),
          .motor = when(JointFlag::Motor, record.motor),
          .spring = when(JointFlag::Spring, record.spring),
          .collide = record.flags.has(JointFlag::Collide),
          .break_force = record.break_force,
          .break_torque = record.break_torque,
          .tag = record.tag};
}

float Joint::coordinate() const {
  const Reading joint(*this);
  const JointRecord& record = joint.record();
  const Transform b_from_a = relative(frame_of(joint.objects, record.ends[0]), frame_of(joint.objects, record.ends[1]));
  if (record.type == JointType::Prismatic || record.type == JointType::Wheel) return b_from_a.position.x;
  if (record.type != JointType::Revolute && record.type != JointType::Weld) return core::length(b_from_a.position);
  return record.with_turns(angle_of(b_from_a.rotation));
}

Tag Joint::tag() const { return Reading(*this).record().tag; }
Vec2 Joint::reaction_force() const { return Reading(*this).record().reaction.linear; }
float Joint::reaction_torque() const { return Reading(*this).record().reaction.angular; }

std::optional<Limits> Joint::limits() const { return definition().limits; }
std::optional<Motor> Joint::motor() const { return definition().motor; }
std::optional<Spring> Joint::spring() const { return definition().spring; }
float Joint::break_force() const { return definition().break_force; }
float Joint::break_torque() const { return definition().break_torque; }
float Joint::length() const { return Reading(*this).record().length; }
Vec2 Joint::target() const {
  const JointDef now = definition();
  if (now.type != JointType::Target) throw Error("joint", "only a target joint has a target");
  return now.anchor;
}

void Joint::set_limits(std::optional<Limits> limits) const { send<SetLimits>(*this, limits); }
void Joint::set_motor(std::optional<Motor> motor) const { send<SetMotor>(*this, motor); }
void Joint::set_spring(std::optional<Spring> spring) const { send<SetSpring>(*this, spring); }
void Joint::set_length(float length) const { send<SetLength>(*this, length); }
void Joint::set_target(Vec2 target) const { send<SetTarget>(*this, target); }
void Joint::set_breaking(float force, float torque) const { send<SetBreaking>(*this, force, torque); }
void Joint::set_tag(Tag tag) const { send<TagJoint>(*this, tag); }

}  // namespace carom
