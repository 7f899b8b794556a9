// The keys of a joint, as it is made and as a script sets them.
#include <utility>

#include "edit/handles.hpp"
#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

using JointRows = std::vector<Table<JointDef>::Row>;

bool has_angles(JointType type) {
  using enum JointType;
  return type == Revolute || type == Weld || type == Gear || type == Drive;
}

/// A limit or a motor's speed, which is in degrees where the joint turns.
float coordinate_of(Value value, bool turns) {
  if (!turns) return value.real();
  check(value, forms().degrees);
  return value.radians();
}

const Table<Motor>& motor_table() {
  static const Table<Motor> table(
      "motor",
      {
          {{"speed", &forms().number, "In degrees/s for a revolute, wheel or gear joint, otherwise in units/s."}},
          {{"max_force", &forms().amount, "A torque for a motor that turns. Otherwise unlimited."},
           [](Motor& m, Value v) { m.max_force = v.real(); }},
      });
  return table;
}

const Table<Spring>& spring_table(bool linear) {
  static const std::vector<Table<Spring>::Row> rows{
      {{"hertz", &forms().amount, "How often it swings."}, [](Spring& s, Value v) { s.hertz = v.real(); }},
      {{"damping_ratio", &forms().amount, "1 stops it without overshoot."},
       [](Spring& s, Value v) { s.damping_ratio = v.real(); }},
  };
  static const Form target = or_null(forms().number);
  static const Table<Spring> plain("linear_spring", rows);
  static const Table<Spring> whole(
      "spring",
      joined(rows,
             {
                 {{"stiffness", &forms().amount, "In place of hertz: the force or torque for each unit or radian."}},
                 {{"target", &target, "The coordinate that it pulls toward, in degrees or units."}},
             }));
  return linear ? plain : whole;
}

const Table<Pose>& frame_table() {
  static const Table<Pose> table("frame",
                                 {
                                     {{"position", &forms().vector, "The anchor, in the body's own coordinates."},
                                      [](Pose& p, Value v) { p.position = v.vector(); }},
                                     {{"angle", &forms().degrees, "Of the axis against the body, in degrees."},
                                      [](Pose& p, Value v) { p.angle = v.direction(); }},
                                 });
  return table;
}

std::optional<Limits> read_limits(const JointDef& joint, Value pair) {
  if (pair.is_null()) return {};
  const Value low = pair.at(0), high = pair.at(1);
  if (low.number() > high.number())
    pair.fail("the low limit " + low.shown() + " is above the high one " + high.shown());
  const bool turns = has_angles(joint.type);
  return Limits{coordinate_of(low, turns), coordinate_of(high, turns)};
}

std::optional<Motor> read_motor(const JointDef& joint, Value object) {
  if (object.is_null()) return {};
  Motor motor = motor_table().read_over(object, joint.motor.value_or(Motor{}));
  if (const Value speed = object.find("speed")) {
    motor.speed = coordinate_of(speed, has_angles(joint.type) || joint.type == JointType::Wheel);
  }
  return motor;
}

void read_spring(JointDef& joint, Value object) {
  if (object.is_null()) {
    joint.spring.reset();
    joint.spring_target.reset();
    joint.stiffness = 0;
    return;
  }
  joint.spring = spring_table(false).read_over(object, joint.spring.value_or(Spring{}));
  const Value stiffness = object.find("stiffness");
  if (stiffness && object.has("hertz")) object.fail(R"(has both "hertz" and "stiffness"; give one)");
  if (stiffness) joint.spring->hertz = 0;
  if (stiffness || object.has("hertz")) joint.stiffness = stiffness ? stiffness.real() : 0;
  if (const Value target = object.find("target"))
    joint.spring_target =
        target.is_null() ? std::nullopt : std::optional(coordinate_of(target, has_angles(joint.type)));
}

void read_linear_spring(JointDef& joint, Value object) {
  joint.linear_spring =
      object.is_null() ? std::nullopt
                       : std::optional(spring_table(true).read_over(object, joint.linear_spring.value_or(Spring{})));
}

const Table<JointDef>& joint_table(bool changing) {
  const CommonForms& f = forms();
  static const Form type{.kind = Kind::Text,
                         .keywords = {"revolute", "prismatic", "wheel", "weld", "distance", "rope", "target",
                                      "friction", "drive", "gear", "rack", "pulley", "slot"}};
  static const Form limits =
      or_null({.kind = Kind::List, .title = "[low, high]", .item = &f.number, .fewest = 2, .most = 2});
  static const Form motor = or_null(motor_table().form());
  static const Form spring = or_null(spring_table(false).form());
  static const Form linear_spring = or_null(spring_table(true).form());
  static const JointRows fixed{
      {{"name", &f.name_or_null, "Unique among joints."}},
      {{"type", &type, "A rope is a greatest distance, and a target joint drags b toward a point.", true},
       [](JointDef& j, Value v) { j.type = static_cast<JointType>(keyword(v, type)); }},
      {{"a", &f.name_or_null, "A body, or null for the world itself. Only a target joint or a ratchet goes without."}},
      {{"b", &f.name, "The other body.", true}},
      {{"anchor", &f.vector, "Where both bodies are held, in world coordinates. Otherwise where they are."},
       [](JointDef& j, Value v) { j.anchor = v.vector(); }},
      {{"anchor_a", &f.vector, "Where a is held, if not at the anchor."},
       [](JointDef& j, Value v) { j.anchor_b = std::exchange(j.anchor, v.vector()); }},
      {{"anchor_b", &f.vector, "Where b is held, if not at the anchor."},
       [](JointDef& j, Value v) { j.anchor_b = v.vector(); }},
      {{"axis", &f.vector, "Along which it slides, in world coordinates."},
       [](JointDef& j, Value v) { j.axis = v.vector(); }},
      {{"collide", &f.flag, "Whether the two bodies still collide."},
       [](JointDef& j, Value v) { j.collide = v.flag(); }},
      {{"angle", &f.degrees, "The joint's angle as the bodies stand, in degrees."},
       [](JointDef& j, Value v) { j.angle = v.radians(); }},
      {{"ratchet", &f.flag, "For a gear: b may run ahead the positive way, and never falls back."},
       [](JointDef& j, Value v) { j.ratchet = v.flag(); }},
      {{"tooth", &f.degrees, "The angle between a ratchet's teeth, in degrees."},
       [](JointDef& j, Value v) { j.tooth = v.radians(); }},
      {{"ground_a", &f.vector, "The fixed point over which a pulley's rope runs to a."},
       [](JointDef& j, Value v) { j.ground_a = v.vector(); }},
      {{"ground_b", &f.vector, "The fixed point over which a pulley's rope runs to b."},
       [](JointDef& j, Value v) { j.ground_b = v.vector(); }},
  };
  static const JointRows changeable{
      {{"length", &f.amount, "Of a distance, rope or pulley joint. Otherwise as the bodies stand."},
       [](JointDef& j, Value v) { j.length = v.real(); }},
      {{"limits", &limits, "In degrees for a revolute or gear joint, otherwise in units."},
       [](JointDef& j, Value v) { j.limits = read_limits(j, v); }},
      {{"motor", &motor, "Drives the joint."}, [](JointDef& j, Value v) { j.motor = read_motor(j, v); }},
      {{"spring", &spring, "Pulls the joint back."}, read_spring},
      {{"linear_spring", &linear_spring, "Draws the anchors of a weld or a drive joint together."}, read_linear_spring},
      {{"max_force", &f.amount, "Of a friction or drive joint."}, [](JointDef& j, Value v) { j.max_force = v.real(); }},
      {{"max_torque", &f.amount, "Of a friction or drive joint."},
       [](JointDef& j, Value v) { j.max_torque = v.real(); }},
      {{"velocity", &f.vector, "At which a drive joint drives b, along its axis and across it."},
       [](JointDef& j, Value v) { j.velocity = v.vector(); }},
      {{"angular_velocity", &f.degrees, "At which a drive joint turns b, in degrees/s."},
       [](JointDef& j, Value v) { j.angular_velocity = v.radians(); }},
      {{"ratio", &f.number, "Of a gear or a pulley. For a rack, the travel for each radian."},
       [](JointDef& j, Value v) { j.ratio = v.real(); }},
      {{"frame_a", &frame_table().form(), "The anchor and the axis on a, in its own coordinates."},
       [](JointDef& j, Value v) { j.frame_a = frame_table().read_over(v, j.frame_a.value_or(Pose{})); }},
      {{"frame_b", &frame_table().form(), "The anchor and the axis on b, in its own coordinates."},
       [](JointDef& j, Value v) { j.frame_b = frame_table().read_over(v, j.frame_b.value_or(Pose{})); }},
      {{"reference_angle", &f.degrees, "The angle of b less that of a at which the joint's angle is 0, in degrees."}},
      {{"target", &f.vector, "Where a target joint or a drive joint drags its anchor."}},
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
  if (const Value angle = object.find("reference_angle"))
    on_behalf_of(angle, [&] { joint.set_reference_angle(angle.direction()); });
}

}  // namespace

const Form& joint_form() { return joint_table(false).form(); }
const Form& joint_change_form() { return joint_table(true).form(); }

void add_joint(NamedWorld& named, Value object) {
  JointDef definition = joint_table(false).read_over(object);
  const Value a = object.find("a");
  if (!a && definition.type != JointType::Target && !definition.ratchet)
    object.fail(R"(the key "a" is missing; null stands for the world)");
  if (!object.has("anchor") && object.has("anchor_a") != object.has("anchor_b")) {
    object.fail(R"(needs both "anchor_a" and "anchor_b", or "anchor")");
  }
  if (a) definition.a = named.body_or_none(a);
  definition.b = named.body(object.find("b"));
  if (definition.frame_a && (object.has("anchor") || object.has("anchor_a") || object.has("axis")))
    object.fail(R"(has frames, which take the place of "anchor" and "axis")");
  const Joint joint = on_behalf_of(object, [&] { return named.world.add_joint(definition); });
  aim(joint, object);
  named.name(joint, object);
}

void change_joint(Joint joint, Value object) {
  JointDef changed = joint.definition();
  changed.frame_a = joint.frame_a();
  changed.frame_b = joint.frame_b();
  joint_table(true).read(object, changed);
  // All at once, since some settings exclude each other.
  on_behalf_of(object, [&] { core::send<core::command::TuneJoint>(joint, changed); });
  if (object.has("frame_a") || object.has("frame_b")) joint.set_frames(*changed.frame_a, *changed.frame_b);
  aim(joint, object);
}

}  // namespace carom::io
