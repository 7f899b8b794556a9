// The commands on joints, and the hidden joints: those of locked axes, and of pairs of bodies that ignore each other.
#include "base/checks.hpp"
#include "bodies/hierarchy.hpp"
#include "bodies/lists.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/joint_settings.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"

namespace carom::core {

namespace {

JointEnd end_at(const Objects& objects, u32 holder, const Transform& in_world) {
  if (holder == none) return {.anchor = in_world.position, .frame = in_world.rotation};
  const Transform local = relative(origin_of(objects, holder), in_world);
  return {.holder = holder, .anchor = solve(objects.bodies[holder].stretch, local.position), .frame = local.rotation};
}

u32 attach_joint(Edit& edit, const JointRecord& record) {
  Objects& objects = edit.objects;
  check_count("joints and ignored pairs", objects.joints.count + 1);
  const u32 joint = objects.joints.add(record);
  objects.hidden_joints += record.is_hidden() ? 1U : 0U;
  for (u32 side = 0; side < 2; ++side) {
    if (record.ends[side].holder == none) continue;
    note_related(objects, objects.bodies[record.ends[side].holder].owner);
    u32& first = objects.bodies.edit(record.ends[side].holder).first_joint;
    first = list_append(first, 2 * joint + side,
                        [&](u32 end) -> Neighbours& { return objects.joints.edit(end / 2).ends[end % 2].siblings; });
  }
  derive_joint(objects, joint);
  const std::array<JointEnd, 2> ends = objects.joints[joint].ends;
  const Dozers dozers(objects, {ends[0].owner, ends[1].owner});
  wake_joint(edit, joint);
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

template <class Change>
void change_settings(Edit& edit, JointId id, Change change) {
  change_joint(edit, id, [&](JointRecord& joint) {
    JointDef settings = settings_of(joint);
    change(settings);
    configure_joint(joint, settings, edit.objects.tolerances);
  });
}

JointEnd end_of(const char* argument, u32 holder, const Pose& frame, const Tolerances& tolerances) {
  check_within(argument, frame.position, tolerances.range);
  check_within(argument, frame.angle, largest_angle);
  return {.holder = holder, .anchor = frame.position, .frame = rotation_of(frame.angle)};
}

std::array<JointEnd, 2> ends_for(const Objects& objects, const JointDef& def, u32 a, u32 b) {
  const Tolerances& tolerances = objects.tolerances;
  if (def.frame_a && def.frame_b)
    return {end_of("frame_a", a, *def.frame_a, tolerances), end_of("frame_b", b, *def.frame_b, tolerances)};
  if (def.frame_a || def.frame_b) throw Error(def.frame_a ? "frame_b" : "frame_a", "is needed beside the other frame");

  // Floor friction and a motor would turn the body if they did not act at its centre of mass.
  const bool is_central = def.type == JointType::Friction || def.type == JointType::Drive;
  const Vec2 own = is_central && objects.bodies[b].is_dynamic() ? placement_of(objects, b).pose.position
                                                                : origin_of(objects, b).position;
  const bool is_given = def.anchor != unspecified;
  const Vec2 anchor_b = def.anchor_b.value_or(is_given ? def.anchor : own);
  Vec2 anchor = is_given ? def.anchor : anchor_b;
  if (!is_given && has_two_anchors(def.type) && a != none) anchor = origin_of(objects, a).position;
  if (!is_given && has_two_anchors(def.type) && a == none && def.type != JointType::Gear)
    anchor = def.ground_a.value_or(Vec2{});
  check_within(is_given ? "anchor" : "anchor_b", anchor, tolerances.range);
  check_within("anchor_b", anchor_b, tolerances.range);
  check_within("axis", def.axis, largest_amount);
  const Vec2 along = normalized(def.axis);
  if (along == Vec2{}) throw Error("axis", "has no direction");
  const Rotation axis{along.x, along.y};
  return {end_at(objects, a, {anchor, axis}),
          end_at(objects, b, {anchor_b, def.angle == 0 ? axis : renormalized(rotation_of(def.angle) * axis)})};
}

float length_for(const Objects& objects, const JointDef& def, const JointRecord& joint) {
  const bool as_given = !def.frame_a && def.anchor != unspecified;
  const Vec2 a = as_given ? def.anchor : frame_of(objects, joint.ends[0]).position;
  const Vec2 b = as_given ? def.anchor_b.value_or(a) : frame_of(objects, joint.ends[1]).position;
  if (def.type != JointType::Pulley) return length(b - a);
  return length(a - joint.linkage.ground_a) + joint.linkage.ratio * length(b - joint.linkage.ground_b);
}

// Gears and racks mesh wherever their bodies stand.
void mesh(const Objects& objects, JointRecord& joint) {
  const Transform a = frame_of(objects, joint.ends[0]);
  const Transform b = frame_of(objects, joint.ends[1]);
  if (joint.type == JointType::Gear) joint.linkage.phases = {angle_of(a.rotation), angle_of(b.rotation)};
  if (joint.type != JointType::Rack) return;
  const float slip = relative(a, b).position.x - joint.linkage.ratio * angle_of(objects, joint);
  joint.ends[0].anchor = end_at(objects, joint.ends[0].holder, {apply(a, {slip, 0})}).anchor;
}

// Both lists are walked in step, since either may be long, and the pair is in the shorter one too.
u32 find_ignored_pair(const Objects& objects, u32 a, u32 b) {
  for (std::array ends{objects.bodies[a].first_joint, objects.bodies[b].first_joint};
       ends[0] != none && ends[1] != none;) {
    for (u32& end : ends) {
      const JointRecord& joint = objects.joints[end / 2];
      if (joint.flags.has(JointFlag::IgnoreOnly) && (joint.ends[0].holder ^ joint.ends[1].holder) == (a ^ b))
        return end / 2;
      end = joint.ends[end % 2].siblings.next;
    }
  }
  return none;
}

}  // namespace

void refresh_locks(Edit& edit, u32 body) {
  const Objects& objects = edit.objects;
  // A body that is locked along x slides along y.
  for (const auto& [flag, slot] :
       {std::pair(BodyFlag::LockX, Rotation{0, 1}), std::pair(BodyFlag::LockY, Rotation{})}) {
    u32 existing = none;
    for_each_held_joint(objects, body, [&, axis = slot](u32 joint, u32) {
      const JointRecord& record = objects.joints[joint];
      if (record.flags.has(JointFlag::AxisLock) && record.ends[0].frame == axis) existing = joint;
    });
    const bool locked = objects.bodies[body].flags.has(flag);
    if (!locked && existing != none) remove_joint(edit, existing);
    if (!locked || existing != none) continue;
    JointRecord record{.type = JointType::Slot, .ends = {JointEnd{.frame = slot}, JointEnd{.holder = body}}};
    record.flags.set(JointFlag::AxisLock);
    attach_joint(edit, record);
  }
}

namespace command {

JointId execute(Edit& edit, const AddJoint& command) {
  const Objects& objects = edit.objects;
  JointDef def = command.joint;
  const u32 a = def.a ? index_of(objects, def.a, "a") : none;
  const u32 b = index_of(objects, def.b, "b");
  if (a == b) throw Error("b", "a joint needs two different bodies");
  check_within("angle", def.angle, largest_angle);
  JointRecord record{.winding = def.angle, .direct = 2};
  configure_joint(record, def, objects.tolerances);
  record.ends = ends_for(objects, def, a, b);
  if (record.length > 0 && !def.length) {
    def.length = length_for(objects, def, record);
    configure_joint(record, def, objects.tolerances);
  }
  mesh(objects, record);
  return objects.joints.id_of(attach_joint(edit, record));
}

void execute(Edit& edit, const RemoveJoint& command) { remove_joint(edit, index_of(edit.objects, command.joint)); }

void execute(Edit& edit, const SetLimits& command) {
  change_settings(edit, command.joint, [&](JointDef& joint) { joint.limits = command.limits; });
}

void execute(Edit& edit, const SetMotor& command) {
  const u32 joint = index_of(edit.objects, command.joint);
  configure_motor(edit.objects.joints.edit(joint), command.motor, edit.objects.tolerances);
  wake_joint(edit, joint);
}

void execute(Edit& edit, const SetSpring& command) {
  change_settings(edit, command.joint, [&](JointDef& joint) {
    joint.spring = command.spring;
    if (!command.spring || command.spring->hertz != 0) joint.stiffness = 0;
    if (!command.spring) joint.spring_target.reset();
  });
}

void execute(Edit& edit, const SetLength& command) {
  change_settings(edit, command.joint, [&](JointDef& joint) { joint.length = command.length; });
}

void execute(Edit& edit, const TuneJoint& command) {
  change_joint(edit, command.joint, [&](JointRecord& joint) {
    const JointDef old = settings_of(joint);
    const JointDef& next = command.settings;
    if (next.type != old.type || next.collide != old.collide)
      throw Error("joint", "cannot change its type or `collide`");
    if (next.ratio != old.ratio && old.type != JointType::Gear) throw Error("ratio", "only a gear's can be changed");
    configure_joint(joint, next, edit.objects.tolerances);
  });
}

void execute(Edit& edit, const SetFrames& command) {
  const Objects& objects = edit.objects;
  change_joint(edit, command.joint, [&](JointRecord& joint) {
    if (joint.type == JointType::Gear) joint.winding = angle_of(objects, joint);
    const JointEnd a = end_of("a", none, command.a, objects.tolerances);
    const JointEnd b = end_of("b", none, command.b, objects.tolerances);
    for (u32 side = 0; const JointEnd& end : {a, b}) {
      joint.ends[side].anchor = end.anchor;
      joint.ends[side++].frame = end.frame;
    }
    mesh(objects, joint);
    joint.winding = angle_of(objects, joint);
  });
  derive_joint(edit.objects, command.joint.index);
}

void execute(Edit& edit, const SetTarget& command) {
  change_joint(edit, command.joint, [&](JointRecord& joint) {
    if (joint.type != JointType::Target && joint.type != JointType::Drive)
      throw Error("joint", "only a target joint or a drive joint has a target");
    check_within("target", command.target, edit.objects.tolerances.range);
    joint.ends[0].anchor = end_at(edit.objects, joint.ends[0].holder, {command.target}).anchor;
  });
  derive_joint(edit.objects, command.joint.index);
}

void execute(Edit& edit, const SetBreaking& command) {
  change_settings(edit, command.joint, [&](JointDef& joint) {
    joint.break_force = command.force;
    joint.break_torque = command.torque;
  });
}

void execute(Edit& edit, const TagJoint& command) {
  edit.objects.joints.edit(index_of(edit.objects, command.joint)).tag = command.tag;
}

void execute(Edit& edit, const Ignore& command) {
  Objects& objects = edit.objects;
  const u32 a = index_of(objects, command.a, "a");
  const u32 b = index_of(objects, command.b, "b");
  if (a == b) throw Error("b", "must be another body than a");
  const u32 existing = find_ignored_pair(objects, a, b);
  if (!command.ignored && existing != none) remove_joint(edit, existing);
  if (!command.ignored || existing != none) return;
  JointRecord record{.ends = {JointEnd{.holder = a}, JointEnd{.holder = b}}};
  record.flags.set(JointFlag::IgnoreOnly);
  attach_joint(edit, record);
}

}  // namespace command

}  // namespace carom::core
