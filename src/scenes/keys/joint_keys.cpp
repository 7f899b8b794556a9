// The keys of a joint, as it is made and as a script sets them.
#include <utility>

#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

using JointRows = std::vector<Table<JointDef>::Row>;

/// In kg units/s². A motor that is given no greatest force has this one, which nothing can resist.

JointType type_of(Value value, const Form& form) {
  constexpr std::array types{JointType::Revolute, JointType::Prismatic, JointType::Wheel, JointType::Weld,
                             JointType::Distance, JointType::Rope,      JointType::Target};
  return types[keyword(value, form)];
}

/// A limit or a motor's speed, which is in degrees where the joint turns.
float coordinate_of(Value value, bool turns) {
  if (!turns) return value.real();
  check(value, forms().degrees);
  return value.radians();
}

const Table<Motor>& motor_table() {
  static const Table<Motor> table(
      "motor", {
                   {{"speed", &forms().number, "In degrees/s for a revolute or wheel joint, otherwise in units/s."}},
                   {{"max_force", &forms().amount, "A torque for a motor that turns. Otherwise unlimited."},
                    [](Motor& m, Value v) { m.max_force = v.real(); }},
               });
  return table;
}

const Table<Spring>& spring_table() {
  static const Table<Spring> table("spring", {
                                                 {{"hertz", &forms().amount, "How often it swings."},
                                                  [](Spring& s, Value v) { s.hertz = v.real(); }},
                                                 {{"damping_ratio", &forms().amount, "1 stops it without overshoot."},
                                                  [](Spring& s, Value v) { s.damping_ratio = v.real(); }},
                                             });
  return table;
}

std::optional<Limits> read_limits(const JointDef& joint, Value pair) {
  if (pair.is_null()) return {};
  const Value low = pair.at(0), high = pair.at(1);
  if (low.number() > high.number())
    pair.fail("the low limit " + low.shown() + " is above the high one " + high.shown());
  const bool turns = joint.type == JointType::Revolute;
  return Limits{coordinate_of(low, turns), coordinate_of(high, turns)};
}

std::optional<Motor> read_motor(const JointDef& joint, Value object) {
  if (object.is_null()) return {};
  Motor motor = motor_table().read_over(object, joint.motor.value_or(Motor{}));
  if (const Value speed = object.find("speed")) {
    motor.speed = coordinate_of(speed, joint.type == JointType::Revolute || joint.type == JointType::Wheel);
  }
  return motor;
}

std::optional<Spring> read_spring(const JointDef& joint, Value object) {
  if (object.is_null()) return {};
  return spring_table().read_over(object, joint.spring.value_or(Spring{}));
}

const Table<JointDef>& joint_table(bool changing) {
  const CommonForms& f = forms();
  static const Form type{.kind = Kind::Text,
                         .keywords = {"revolute", "prismatic", "wheel", "weld", "distance", "rope", "target"}};
  static const Form limits =
      or_null({.kind = Kind::List, .title = "[low, high]", .item = &f.number, .fewest = 2, .most = 2});
  static const Form motor = or_null(motor_table().form());
  static const Form spring = or_null(spring_table().form());
  static const JointRows fixed{
      {{"name", &f.name_or_null, "Unique among joints."}},
      {{"type", &type, "A rope is a greatest distance, and a target joint drags b toward a point.", true},
       [](JointDef& j, Value v) { j.type = type_of(v, type); }},
      {{"a", &f.name_or_null, "A body, or null for the world itself. Only a target joint goes without."}},
      {{"b", &f.name, "The other body.", true}},
      {{"anchor", &f.vector, "Where both bodies are held, in world coordinates. Otherwise where they are."},
       [](JointDef& j, Value v) { j.anchor = v.vector(); }},
      {{"anchor_a", &f.vector, "Where a is held, if not at the anchor."},
       [](JointDef& j, Value v) { j.anchor_b = std::exchange(j.anchor, v.vector()); }},
      {{"anchor_b", &f.vector, "Where b is held, if not at the anchor."},
       [](JointDef& j, Value v) { j.anchor_b = v.vector(); }},
      {{"axis", &f.vector, "Along which a prismatic or wheel joint slides, in world coordinates."},
       [](JointDef& j, Value v) { j.axis = v.vector(); }},
      {{"collide", &f.flag, "Whether the two bodies still collide."},
       [](JointDef& j, Value v) { j.collide = v.flag(); }},
  };
  static const JointRows changeable{
      {{"length", &f.amount, "Of a distance or rope joint. Otherwise the distance between the anchors."},
       [](JointDef& j, Value v) { j.length = v.real(); }},
      {{"limits", &limits, "In degrees for a revolute joint, otherwise in units."},
       [](JointDef& j, Value v) { j.limits = read_limits(j, v); }},
      {{"motor", &motor, "Drives the joint."}, [](JointDef& j, Value v) { j.motor = read_motor(j, v); }},
      {{"spring", &spring, "Pulls the joint back."}, [](JointDef& j, Value v) { j.spring = read_spring(j, v); }},
      {{"target", &f.vector, "Where a target joint drags its anchor."}},
      {{"break_force", &f.amount, "A greater force removes the joint. 0 never does."},
       [](JointDef& j, Value v) { j.break_force = v.real(); }},
      {{"break_torque", &f.amount, "A greater torque removes the joint. 0 never does."},
       [](JointDef& j, Value v) { j.break_torque = v.real(); }},
  };
  static const Table<JointDef> whole("joint", joined(fixed, changeable));
  static const Table<JointDef> change("joint_change", changeable);
  return changing ? change : whole;
}

void aim(Joint joint, Value object) {
  if (const Value target = object.find("target")) on_behalf_of(target, [&] { joint.set_target(target.vector()); });
}

}  // namespace

const Form& joint_form() { return joint_table(false).form(); }
const Form& joint_change_form() { return joint_table(true).form(); }

void add_joint(NamedWorld& named, Value object) {
  JointDef definition = joint_table(false).read_over(object);
  const Value a = object.find("a");
  if (!a && definition.type != JointType::Target) object.fail(R"(the key "a" is missing; null stands for the world)");
  if (!object.has("anchor") && object.has("anchor_a") != object.has("anchor_b")) {
    object.fail(R"(needs both "anchor_a" and "anchor_b", or "anchor")");
  }
  if (a) definition.a = named.body_or_none(a);
  definition.b = named.body(object.find("b"));
  if (!object.has("anchor") && !object.has("anchor_a")) {
    definition.anchor = named.world.body(definition.b).position();
    const bool has_length = definition.type == JointType::Distance || definition.type == JointType::Rope;
    if (has_length)
      definition.anchor_b =
          std::exchange(definition.anchor, definition.a ? named.world.body(definition.a).position() : Vec2{});
  }
  const Joint joint = on_behalf_of(object, [&] { return named.world.add_joint(definition); });
  aim(joint, object);
  named.name(joint, object);
}

void change_joint(Joint joint, Value object) {
  const JointDef changed = joint_table(true).read_over(object, joint.definition());
  if (object.has("length")) joint.set_length(*changed.length);
  if (object.has("limits")) joint.set_limits(changed.limits);
  if (object.has("motor")) joint.set_motor(changed.motor);
  if (object.has("spring")) joint.set_spring(changed.spring);
  if (object.has("break_force") || object.has("break_torque")) {
    joint.set_breaking(changed.break_force, changed.break_torque);
  }
  aim(joint, object);
}

}  // namespace carom::io
