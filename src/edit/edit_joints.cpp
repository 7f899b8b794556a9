// The commands on joints, and on pairs of bodies that ignore each other.
#include "base/checks.hpp"
#include "bodies/hierarchy.hpp"
#include "bodies/lists.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"

namespace carom::core {

namespace {

constexpr Spring usual_target_spring{5, 0.7f};

bool is_rod(JointType type) { return type == JointType::Distance || type == JointType::Rope; }

void set_limits(JointRecord& joint, const std::optional<Limits>& limits, const Tolerances& tolerances) {
  if (limits) {
    if (joint.type == JointType::Weld || joint.type == JointType::Rope || joint.type == JointType::Target) {
      throw Error("limits", "a weld, rope or target joint has none");
    }
    check_within("limits", Vec2{limits->low, limits->high},
                 joint.type == JointType::Revolute ? largest_angle : tolerances.range);
    if (limits->low > limits->high) throw Error("limits", "the low one is above the high one");
  }
  joint.flags.set(JointFlag::Limits, limits.has_value());
  joint.limits = limits.value_or(Limits{});
}

void set_motor(JointRecord& joint, const std::optional<Motor>& motor, const Tolerances& tolerances) {
  if (motor) {
    if (joint.type == JointType::Weld || joint.type == JointType::Rope)
      throw Error("motor", "a weld or a rope has none");
    check_within("motor.speed", motor->speed, max(tolerances.top_speed, top_spin));
    check_between("motor.max_force", motor->max_force, 0, largest_amount);
  }
  joint.flags.set(JointFlag::Motor, motor.has_value());
  joint.motor = motor.value_or(joint.type == JointType::Target ? Motor{} : Motor{0, 0});
}

void set_spring(JointRecord& joint, std::optional<Spring> spring) {
  if (joint.type == JointType::Target) spring = spring.value_or(usual_target_spring);
  if (spring) {
    check_between("spring.hertz", spring->hertz, 0, 1e6f);
    check_between("spring.damping_ratio", spring->damping_ratio, 0, 1e6f);
  }
  joint.flags.set(JointFlag::Spring, spring.has_value());
  joint.spring = spring.value_or(Spring{});
}

void set_length(JointRecord& joint, float length, const Tolerances& tolerances) {
  if (!is_rod(joint.type)) throw Error("length", "only distance and rope joints have one");
  check_between("length", length, 0, 2 * tolerances.range);
  joint.length = max(length, tolerances.smallest);
}

void set_breaking(JointRecord& joint, float force, float torque) {
  check_between("break_force", force, 0, largest_amount);
  check_between("break_torque", torque, 0, largest_amount);
  joint.break_force = force;
  joint.break_torque = torque;
  joint.flags.set(JointFlag::Breakable, force > 0 || torque > 0);
}

JointEnd end_at(const Objects& objects, u32 holder, const Transform& in_world) {
  if (holder == none) return {.anchor = in_world.position, .frame = in_world.rotation};
  const Transform local = relative(origin_of(objects, holder), in_world);
  return {.holder = holder, .anchor = solve(objects.bodies[holder].stretch, local.position), .frame = local.rotation};
}

u32 attach_joint(Edit& edit, const JointRecord& record) {
  Objects& objects = edit.objects;
  check_count("joints and ignored pairs", objects.joints.count + 1);
  const u32 joint = objects.joints.add(record);
  for (u32 side = 0; side < 2; ++side) {
    if (record.ends[side].holder == none) continue;
    u32& first = objects.bodies.edit(record.ends[side].holder).first_joint;
    first = list_append(first, 2 * joint + side,
                        [&](u32 end) -> Neighbours& { return objects.joints.edit(end / 2).ends[end % 2].siblings; });
  }
  for (const JointEnd& end : record.ends) {
    if (end.holder != none) note_related(objects, objects.bodies[end.holder].owner);
  }
  derive_joint(objects, joint);
  wake_joint(edit, joint);
  const std::array<JointEnd, 2> ends = objects.joints[joint].ends;
  if (!record.flags.has(JointFlag::Collide)) reconsider_meeting(edit, ends[0].owner, ends[1].owner);
  return joint;
}

// The change is made to a copy, so that a refusal leaves the joint alone.
template <class Change>
void change_joint(Edit& edit, JointId id, Change change) {
  const u32 joint = index_of(edit.objects, id);
  JointRecord record = edit.objects.joints[joint];
  change(record);
  edit.objects.joints.edit(joint) = record;
  wake_joint(edit, joint);
}

}  // namespace

void configure_joint(JointRecord& joint, const JointDef& definition, const Tolerances& tolerances) {
  if (definition.type > JointType::Target) throw Error("type", "is not a joint type");
  joint.type = definition.type;
  joint.tag = definition.tag;
  joint.flags.set(JointFlag::Collide, definition.collide || joint.type == JointType::Target);
  set_limits(joint, definition.limits, tolerances);
  set_motor(joint, definition.motor, tolerances);
  set_spring(joint, definition.spring);
  if (definition.length || is_rod(joint.type)) {
    const float apart = length(definition.anchor_b.value_or(definition.anchor) - definition.anchor);
    set_length(joint, definition.length.value_or(apart), tolerances);
  }
  set_breaking(joint, definition.break_force, definition.break_torque);
}

namespace command {

JointId execute(Edit& edit, const AddJoint& command) {
  const Objects& objects = edit.objects;
  const Tolerances& tolerances = objects.tolerances;
  const JointDef& def = command.joint;
  const u32 a = def.a ? index_of(objects, def.a, "a") : none;
  const u32 b = index_of(objects, def.b, "b");
  if (a == b) throw Error("b", "a joint needs two different bodies");
  const Vec2 anchor_b = def.anchor_b.value_or(def.anchor);
  check_within("anchor", def.anchor, tolerances.range);
  check_within("anchor_b", anchor_b, tolerances.range);
  check_within("axis", def.axis, largest_amount);
  const Vec2 axis = normalized(def.axis);
  if (axis == Vec2{}) throw Error("axis", "has no direction");

  JointRecord record{.direct = 2};
  record.ends = {end_at(objects, a, {def.anchor, {axis.x, axis.y}}), end_at(objects, b, {anchor_b, {axis.x, axis.y}})};
  configure_joint(record, def, tolerances);
  return objects.joints.id_of(attach_joint(edit, record));
}

void execute(Edit& edit, const RemoveJoint& command) { remove_joint(edit, index_of(edit.objects, command.joint)); }

void execute(Edit& edit, const SetLimits& command) {
  change_joint(edit, command.joint,
               [&](JointRecord& joint) { set_limits(joint, command.limits, edit.objects.tolerances); });
}

void execute(Edit& edit, const SetMotor& command) {
  change_joint(edit, command.joint,
               [&](JointRecord& joint) { set_motor(joint, command.motor, edit.objects.tolerances); });
}

void execute(Edit& edit, const SetSpring& command) {
  change_joint(edit, command.joint, [&](JointRecord& joint) { set_spring(joint, command.spring); });
}

void execute(Edit& edit, const SetLength& command) {
  change_joint(edit, command.joint,
               [&](JointRecord& joint) { set_length(joint, command.length, edit.objects.tolerances); });
}

void execute(Edit& edit, const SetTarget& command) {
  change_joint(edit, command.joint, [&](JointRecord& joint) {
    if (joint.type != JointType::Target) throw Error("joint", "only a target joint has a target");
    check_within("target", command.target, edit.objects.tolerances.range);
    joint.ends[0].anchor = end_at(edit.objects, joint.ends[0].holder, {command.target}).anchor;
  });
  derive_joint(edit.objects, command.joint.index);
}

void execute(Edit& edit, const SetBreaking& command) {
  change_joint(edit, command.joint, [&](JointRecord& joint) { set_breaking(joint, command.force, command.torque); });
}

void execute(Edit& edit, const TagJoint& command) {
  edit.objects.joints.edit(index_of(edit.objects, command.joint)).tag = command.tag;
}

void execute(Edit& edit, const Ignore& command) {
  Objects& objects = edit.objects;
  const u32 a = index_of(objects, command.a, "a");
  const u32 b = index_of(objects, command.b, "b");
  if (a == b) throw Error("b", "must be another body than a");
  u32 existing = none;
  const u32 searched = objects.bodies[a].is_dynamic() ? a : b;
  for_each_held_joint(objects, searched, [&](u32 joint, u32 side) {
    const JointRecord& record = objects.joints[joint];
    if (record.flags.has(JointFlag::IgnoreOnly) && record.ends[1 - side].holder == (a ^ b ^ searched)) existing = joint;
  });
  if (!command.ignored && existing != none) remove_joint(edit, existing);
  if (!command.ignored || existing != none) return;
  JointRecord record{.ends = {JointEnd{.holder = a}, JointEnd{.holder = b}}};
  record.flags.set(JointFlag::IgnoreOnly);
  attach_joint(edit, record);
  ++objects.ignored_pairs;
}

}  // namespace command

}  // namespace carom::core
