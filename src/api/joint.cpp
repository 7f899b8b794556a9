// The public `Joint`.
#include "base/checks.hpp"
#include "edit/handles.hpp"
#include "edit/joint_settings.hpp"

namespace carom {

using namespace core;
using namespace core::command;

namespace {

/// Of the point of an end's body that is at `point`.
Twist velocity_at(const Objects& objects, const JointEnd& end, Vec2 point) {
  if (end.owner == none || objects.bodies[end.owner].awake_body == none) return {};
  const AwakeBody& awake_body = objects.awake_bodies[objects.bodies[end.owner].awake_body];
  const Twist& velocity = awake_body.velocity;
  return {velocity.linear + velocity.angular * perpendicular(point - awake_body.placement.pose.position),
          velocity.angular};
}

struct Coordinate {
  float value;
  float speed;
};

Coordinate coordinate_of(const Joint& handle) {
  const Reading reading(handle);
  const Objects& objects = reading.objects;
  const JointRecord& joint = reading.record();
  const Transform a = frame_of(objects, joint.ends[0]);
  const Transform b = frame_of(objects, joint.ends[1]);
  const Twist on_a = velocity_at(objects, joint.ends[0], a.position);
  const Twist on_b = velocity_at(objects, joint.ends[1], b.position);
  const auto rod = [](Vec2 span, Vec2 velocity) { return Coordinate{length(span), dot(normalized(span), velocity)}; };
  const float ratio = joint.linkage.ratio;
  switch (joint.type) {
    case JointType::Prismatic:
    case JointType::Wheel:
    case JointType::Slot:
    case JointType::Rack:
      return {relative(a, b).position.x,
              unrotate(a.rotation, on_b.linear - velocity_at(objects, joint.ends[0], b.position).linear).x};
    case JointType::Distance:
    case JointType::Rope:
    case JointType::Target:
      return rod(b.position - a.position, on_b.linear - on_a.linear);
    case JointType::Pulley: {
      const Coordinate first = rod(a.position - joint.linkage.ground_a, on_a.linear);
      const Coordinate second = rod(b.position - joint.linkage.ground_b, on_b.linear);
      return {first.value + ratio * second.value, first.speed + ratio * second.speed};
    }
    default:
      return {angle_of(objects, joint), on_b.angular - (joint.type == JointType::Gear ? ratio : 1) * on_a.angular};
  }
}

JointDef settings_of(const Joint& joint) { return settings_of(Reading(joint).record()); }

template <class T, class Value>
void tune(const Joint& joint, T JointDef::* setting, const Value& value) {
  JointDef settings = settings_of(joint);
  settings.*setting = value;
  send<TuneJoint>(joint, settings);
}

Pose local_frame(const Joint& joint, u32 side) {
  const Reading reading(joint);
  const JointEnd& end = reading.record().ends[side];
  return {end.anchor, angle_of(end.frame)};
}

}  // namespace

bool Joint::exists() const { return Access::is_current(*this) && engine_->state.objects.joints.holds(id_); }
void Joint::remove() const { send<RemoveJoint>(*this); }

JointDef Joint::definition() const {
  const Reading joint(*this);
  const JointRecord& record = joint.record();
  const Transform a = frame_of(joint.objects, record.ends[0]);
  JointDef definition = settings_of(record);
  definition.a = joint.objects.bodies.id_of(record.ends[0].holder);
  definition.b = joint.objects.bodies.id_of(record.ends[1].holder);
  definition.anchor = a.position;
  definition.anchor_b = frame_of(joint.objects, record.ends[1]).position;
  definition.axis = {a.rotation.c, a.rotation.s};
  definition.angle = angle_of(joint.objects, record);
  // A wheel that has turned for hours is beyond the angles that a definition may have.
  if (abs(definition.angle) > largest_angle) definition.angle = std::remainder(definition.angle, 2 * pi);
  return definition;
}

float Joint::coordinate() const { return coordinate_of(*this).value; }
float Joint::speed() const { return coordinate_of(*this).speed; }

float Joint::angular_speed() const {
  const Reading joint(*this);
  const auto& [a, b] = joint.record().ends;
  return velocity_at(joint.objects, b, {}).angular - velocity_at(joint.objects, a, {}).angular;
}

Tag Joint::tag() const { return Reading(*this).record().tag; }
Vec2 Joint::reaction_force() const { return Reading(*this).record().reaction.linear; }
float Joint::reaction_torque() const { return Reading(*this).record().reaction.angular; }

std::optional<Limits> Joint::limits() const { return settings_of(*this).limits; }
std::optional<Motor> Joint::motor() const { return motor_of(Reading(*this).record()); }
std::optional<Spring> Joint::spring() const { return settings_of(*this).spring; }
float Joint::break_force() const { return settings_of(*this).break_force; }
float Joint::break_torque() const { return settings_of(*this).break_torque; }
float Joint::length() const { return Reading(*this).record().length; }
Vec2 Joint::target() const {
  const JointDef now = definition();
  if (now.type != JointType::Target && now.type != JointType::Drive)
    throw Error("joint", "only a target joint or a drive joint has a target");
  return now.anchor;
}

Pose Joint::frame_a() const { return local_frame(*this, 0); }
Pose Joint::frame_b() const { return local_frame(*this, 1); }
float Joint::reference_angle() const {
  const Reading joint(*this);
  return angle_of(joint.record().ends[0].frame * inverse(joint.record().ends[1].frame));
}
std::optional<float> Joint::spring_target() const { return settings_of(*this).spring_target; }
float Joint::stiffness() const { return settings_of(*this).stiffness; }
std::optional<Spring> Joint::linear_spring() const { return settings_of(*this).linear_spring; }
float Joint::max_force() const { return settings_of(*this).max_force.value_or(0); }
float Joint::max_torque() const { return settings_of(*this).max_torque.value_or(0); }
Vec2 Joint::velocity() const { return settings_of(*this).velocity; }
float Joint::angular_velocity() const { return settings_of(*this).angular_velocity; }
float Joint::ratio() const { return settings_of(*this).ratio.value_or(0); }

void Joint::set_limits(std::optional<Limits> limits) const { send<SetLimits>(*this, limits); }
void Joint::set_motor(std::optional<Motor> motor) const { send<SetMotor>(*this, motor); }
void Joint::set_spring(std::optional<Spring> spring) const { send<SetSpring>(*this, spring); }
void Joint::set_length(float length) const { send<SetLength>(*this, length); }
void Joint::set_target(Vec2 target) const { send<SetTarget>(*this, target); }
void Joint::set_breaking(float force, float torque) const { send<SetBreaking>(*this, force, torque); }
void Joint::set_tag(Tag tag) const { send<TagJoint>(*this, tag); }
void Joint::set_frames(Pose a, Pose b) const { send<SetFrames>(*this, a, b); }

void Joint::set_reference_angle(float angle) const {
  const StandardFloats floats;
  check_within("angle", angle, 0.5f * largest_angle);
  set_frames(frame_a(), {frame_b().position, frame_a().angle - angle});
}

void Joint::set_stiffness(float stiffness) const {
  JointDef settings = settings_of(*this);
  settings.stiffness = stiffness;
  if (settings.spring && stiffness > 0) settings.spring->hertz = 0;
  send<TuneJoint>(*this, settings);
}

void Joint::set_spring_target(std::optional<float> target) const { tune(*this, &JointDef::spring_target, target); }
void Joint::set_linear_spring(std::optional<Spring> spring) const { tune(*this, &JointDef::linear_spring, spring); }
void Joint::set_max_force(float force) const { tune(*this, &JointDef::max_force, force); }
void Joint::set_max_torque(float torque) const { tune(*this, &JointDef::max_torque, torque); }
void Joint::set_velocity(Vec2 velocity) const { tune(*this, &JointDef::velocity, velocity); }
void Joint::set_angular_velocity(float angular_velocity) const {
  tune(*this, &JointDef::angular_velocity, angular_velocity);
}
void Joint::set_ratio(float ratio) const { tune(*this, &JointDef::ratio, ratio); }

}  // namespace carom
