#include "edit/structure.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "bodies/hierarchy.hpp"
#include "bodies/lists.hpp"
#include "bodies/mass.hpp"
#include "bodies/shape_source.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/arcade_edits.hpp"

namespace carom::core {

namespace {

void disturb_around(Objects& objects, u32 collider) {
  const ColliderRecord& record = objects.colliders[collider];
  if (objects.any_matter && record.owner != none)
    disturb_area(objects, bounds_of(record.outline.piece, frame_of(objects, record)));
}

void depart(Edit& edit, u32 collider) {
  if (edit.objects.colliders[collider].owner == none) return;
  disturb_around(edit.objects, collider);
  depart_tiles(edit, collider);
  if (edit.state.step_count > 0) edit.pairs.departures.push_back({collider, party_of(edit.objects, collider)});
  rouse_pairs(edit.objects, edit.pairs, collider);
  unplace_collider(edit.objects, collider);
  edit.tallies.discount(edit.objects, collider);
  edit.objects.colliders.edit(collider).owner = none;
}

bool is_level(const Edit& edit, u32 owner, Cause cause) {
  const BodyRecord& body = edit.objects.bodies[owner];
  return cause == Cause::Added && edit.state.step_count == 0 && body.type == BodyType::Static &&
         body.awake_body == none;
}

void mark_edited(Objects& objects, u32 owner) {
  AwakeBody& awake_body = objects.awake_bodies[objects.bodies[owner].awake_body];
  awake_body.flags.set(AwakeBodyFlag::Edited, !awake_body.flags.has(AwakeBodyFlag::Dynamic));
  awake_body.flags.set(AwakeBodyFlag::Placed);
}

// A fixed body may have thousands of colliders, so only those that were edited get proxies.
void stir_owner(Edit& edit, u32 owner, Cause cause) {
  Objects& objects = edit.objects;
  if (is_level(edit, owner, cause)) return;
  if (objects.bodies[owner].is_fixed()) add_awake_body(objects, owner);
  if (objects.bodies[owner].awake_body == none) wake(objects, edit.pairs, owner, edit.pending);
  mark_edited(objects, owner);
}

void set_origin(Objects& objects, u32 body, const Transform& origin) {
  BodyRecord& record = objects.bodies.edit(body);
  Placement& placement =
      record.awake_body == none ? record.placement : objects.awake_bodies[record.awake_body].placement;
  placement.pose = {apply(origin, placement.local_center), renormalized(origin.rotation)};
  if (record.awake_body == none) return;
  objects.awake_bodies[record.awake_body].previous = placement.pose;
  objects.awake_bodies[record.awake_body].carry = {};
}

// Hands the velocity between the record and the awake body when a body starts or stops following.
void refresh_velocity(Objects& objects, u32 body) {
  BodyRecord& record = objects.bodies.edit(body);
  if (record.is_fixed()) record.velocity = {};
  if (record.awake_body == none) return;
  AwakeBody& awake_body = objects.awake_bodies[record.awake_body];
  if (record.is_fixed()) awake_body.velocity = {};
  if (!record.is_free()) awake_body.push = {};
  const bool follows = is_follower(objects, record);
  if (follows && !awake_body.flags.has(AwakeBodyFlag::Follower)) {
    record.velocity = awake_body.flags.has(AwakeBodyFlag::Arrived) ? Twist{} : awake_body.velocity;
  } else if (!follows && awake_body.flags.has(AwakeBodyFlag::Follower)) {
    if (!record.is_free()) awake_body.velocity = record.velocity;
    record.velocity = {};
  }
  if (!record.is_kinematic()) {
    awake_body.flags.clear(AwakeBodyFlag::Guided, AwakeBodyFlag::Arrived);
    record.target = {};
  }
}

// Returns whether its colliders must be built again.
bool place_object(Objects& objects, u32 body, const Transform* given_origin, Cause cause) {
  const Role role = role_of(objects, body);
  // Its colliders are about to leave, so its neighbours need not search for them.
  if (role.owner != body && objects.bodies[body].owner == body) put_to_rest(objects, body, true);
  BodyRecord& record = objects.bodies.edit(body);
  const bool was_passenger = record.anchor != none && record.anchor != body;
  const Transform old_frame = was_passenger ? record.placement.pose : Transform{};
  const Matrix old_stretch = record.stretch;
  record.anchor = role.anchor;
  record.owner = role.owner;
  const BodyRecord root{};
  const BodyRecord& parent = record.parent == none ? root : objects.bodies[record.parent];
  record.level = record.parent == none ? 0 : parent.level + 1;

  // A dynamic body keeps its shape as it tumbles under an unevenly scaled parent.
  if (!record.is_free() || cause == Cause::Added || cause == Cause::Scaled ||
      (cause == Cause::Role && given_origin != nullptr)) {
    record.stretch = stretch_under(parent.stretch, record.local.rotation, record.scale);
  }
  if (record.is_passenger()) {
    record.placement = {frame_in_owner(parent) * unscaled(parent, record.local)};
  } else {
    if (was_passenger) record.placement = {};
    // A new parent with an uneven scale may shear an object, and its fixed children move with it.
    const bool sheared = !record.is_free() && !(record.stretch == old_stretch);
    if (was_passenger || cause != Cause::Role || (sheared && given_origin == nullptr)) {
      set_origin(
          objects, body,
          given_origin != nullptr ? *given_origin : origin_of(objects, record.parent) * unscaled(parent, record.local));
    }
  }
  if (record.is_free() || record.parent == none) record.local = {};
  refresh_velocity(objects, body);
  if (record.type == BodyType::Arcade) arcade_record(objects, body);
  refresh_awake_body(objects, body);
  if (record.arcade != none && !record.is_arcade()) {
    ArcadeBody& arcade = objects.arcade[record.arcade];
    arcade.status = {.crouching = arcade.status.crouching};
    arcade.support_given = false;
    arcade.ground_velocity = arcade.steep_face = arcade.thrown = {};
    arcade.slip = 0;
  }
  return !(record.stretch == old_stretch && frame_in_owner(record) == old_frame);
}

// Has the next step reconsider all of an owner's pairs. A collider that arrives later is marked as it is placed.
void mark_colliders(Objects& objects, u32 owner, Tallies::Tally* tally) {
  if (tally != nullptr && std::exchange(tally->is_marked, true)) return;
  for_each_collider(objects, owner, [&](u32 collider) { place_collider(objects, collider, true); });
}

// Works out again what is measured from an owner's centre of mass.
void follow_center(Objects& objects, u32 owner, bool changed) {
  for_each_collider(objects, owner, [&](u32 collider) { place_collider(objects, collider, changed); });
  for_each_joint(objects, owner, [&](u32 joint, u32) { derive_joint(objects, joint); });
}

// A change of role may move a joint to other owners, so this is called for both the old and the new owners.
void stir_joint(Edit& edit, u32 joint, Cause cause) {
  wake_joint(edit, joint);
  const auto& ends = edit.objects.joints[joint].ends;
  if (cause == Cause::Role) reconsider_meeting(edit, ends[0].owner, ends[1].owner);
}

}  // namespace

Role role_of(const Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  if (record.has_body()) return {body, body};
  const BodyRecord* parent = record.parent == none ? nullptr : &objects.bodies[record.parent];
  const u32 anchor = parent == nullptr ? none : parent->anchor;
  const bool switched_off = !record.flags.has(BodyFlag::Enabled) && (record.type == BodyType::None || anchor == none);
  if (switched_off || (parent != nullptr && parent->owner == none)) return {anchor, none};
  return {anchor, anchor == none ? body : anchor};
}

void wake_free(Edit& edit, u32 body) {
  if (body != none && edit.objects.bodies[body].is_free()) wake(edit.objects, edit.pairs, body, edit.pending);
}

void put_to_sleep(Objects& objects, u32 body) {
  AwakeBody& awake_body = objects.awake_bodies[objects.bodies[body].awake_body];
  if (!objects.settings.can_sleep || awake_body.quiet_time < 0) return;
  awake_body.velocity = awake_body.push = {};
  awake_body.quiet_time = dozing;
  objects.any_dozing = true;
}

void wake_joint(Edit& edit, u32 joint) {
  if (!edit.objects.joints[joint].active) return;
  for (u32 side = 0; side < 2; ++side) wake_free(edit, edit.objects.joints[joint].ends[side].owner);
  list_joint(edit.objects, joint);
}

void begin_restructuring(Edit& edit, u32 root, Cause cause) {
  Objects& objects = edit.objects;
  wake_free(edit, objects.bodies[root].owner);
  walk_down(objects, root, [&](u32 body) {
    if (objects.bodies[body].owner == body) wake(objects, edit.pairs, body, edit.pending);
    if (objects.any_matter)
      for_each_held_collider(objects, body, [&](u32 collider) { disturb_around(objects, collider); });
    for_each_held_joint(objects, body, [&](u32 joint, u32) { stir_joint(edit, joint, cause); });
    const BodyRecord& record = objects.bodies[body];
    if (record.parent != none && roams(objects, record) &&
        (cause != Cause::Role || body == root || record.is_kinematic())) {
      const Transform local = local_of(objects, body);
      objects.bodies.edit(body).local = local;
    }
    return true;
  });
}

void restructure(Edit& edit, u32 root, const Transform& origin, Cause cause) {
  Objects& objects = edit.objects;
  Array<u32>& owners = edit.list;
  owners.clear();
  walk_down(objects, root, [&](u32 body) {
    const u32 old_owner = objects.bodies[body].owner;
    const bool reshaped = place_object(objects, body, body == root ? &origin : nullptr, cause);
    const u32 owner = objects.bodies[body].owner;
    if (owner == body && !is_level(edit, body, cause)) {
      rouse(objects, edit.pairs, body);
      mark_edited(objects, body);
    }
    for_each_held_collider(objects, body, [&](u32 collider) { refresh_collider(edit, collider, reshaped, cause); });
    const bool remade = reshaped || owner != old_owner || cause == Cause::Role;
    for (const u32 each : {old_owner, owner}) {
      if (remade && each != none && (owners.empty() || owners.back() != each)) owners.push_back(each);
    }
    return true;
  });
  walk_down(objects, root, [&](u32 body) {
    for_each_held_joint(objects, body, [&](u32 joint, u32) { derive_joint(objects, joint); });
    return true;
  });
  // A passenger is listed as moved together with its anchor.
  if (objects.bodies[root].is_passenger()) stir_owner(edit, objects.bodies[root].anchor, cause);
  sort_items(owners);
  for (const u32 owner : std::span(owners.begin(), std::unique(owners.begin(), owners.end())))
    refresh_owner(edit, owner);
  walk_down(objects, root, [&](u32 body) {
    for_each_held_joint(objects, body, [&](u32 joint, u32) { stir_joint(edit, joint, cause); });
    return true;
  });
}

void refresh_collider(Edit& edit, u32 collider, bool reshaped, Cause cause) {
  Objects& objects = edit.objects;
  const bool enabled = objects.colliders[collider].flags.has(ColliderFlag::Enabled);
  const u32 owner = enabled ? objects.bodies[objects.colliders[collider].holder].owner : none;
  const bool arrives = owner != objects.colliders[collider].owner;
  if (arrives) depart(edit, collider);
  if (cause == Cause::Role) disturb_around(objects, collider);
  ColliderRecord& record = objects.colliders.edit(collider);
  if (reshaped || arrives || cause == Cause::Added) record.outline = outline_of(objects, record);
  if (objects.any_breakable) settle_terrain(objects, record, reshaped || cause == Cause::Added);
  if (owner == none) return;
  stir_owner(edit, owner, cause);
  edit.tallies.discount(objects, collider);
  objects.colliders.edit(collider).owner = owner;
  edit.tallies.count(objects, collider);
  edit.pairs.note(objects.colliders[collider]);
  place_collider(objects, collider, true);
  rouse_pairs(objects, edit.pairs, collider);
  disturb_around(objects, collider);
}

void refresh_owner(Edit& edit, u32 owner) {
  Objects& objects = edit.objects;
  if (owner == none || objects.bodies[owner].owner != owner) return;
  wake_free(edit, owner);
  Tallies::Tally* tally = objects.bodies[owner].is_free() ? edit.tallies.find_or_make(objects, owner) : nullptr;
  const bool moved = update_mass(objects, owner, tally == nullptr ? nullptr : &tally->totals);
  if (tally != nullptr && objects.bodies[owner].is_dynamic()) {
    if (moved) mark_colliders(objects, owner, tally);
    if (!std::exchange(tally->is_listed, true)) objects.unmeasured.push_back(owner);
  } else {
    measure_extent(objects, owner);
    if (moved) follow_center(objects, owner, true);
  }
  refresh_awake_body(objects, owner);
  const BodyRecord& body = objects.bodies[owner];
  if (body.is_dynamic() && body.flags.has(BodyFlag::FixedRotation))
    objects.awake_bodies[body.awake_body].velocity.angular = 0;
}

void measure_edited_owners(Edit& edit) {
  Objects& objects = edit.objects;
  edit.tallies.clear();
  while (!objects.unmeasured.empty()) {
    const u32 owner = objects.unmeasured.pop_back();
    if (objects.bodies[owner].owner != owner || !objects.bodies[owner].is_dynamic()) continue;
    measure_extent(objects, owner);
    follow_center(objects, owner, false);
  }
}

void derive_joint(Objects& objects, u32 joint) {
  JointRecord& record = objects.joints.edit(joint);
  bool present = true;
  bool any_dynamic = false;
  for (u32 side = 0; side < 2; ++side) {
    JointEnd& end = record.ends[side];
    Transform in_owner{end.anchor, end.frame};
    end.owner = none;
    if (end.holder != none) {
      const BodyRecord& holder = objects.bodies[end.holder];
      end.owner = holder.owner;
      present = present && end.owner != none;
      in_owner = frame_in_owner(holder) * Transform{holder.stretch * end.anchor, end.frame};
    }
    if (end.owner != none) {
      in_owner.position = in_owner.position - placement_of(objects, end.owner).local_center;
      any_dynamic = any_dynamic || is_pushed(objects, objects.bodies[end.owner]);
    }
    (side == 0 ? record.arm_a : record.arm_b) = in_owner.position;
    (side == 0 ? record.frame_a : record.frame_b) = in_owner.rotation;
  }
  const u32 a = record.ends[0].owner;
  const u32 b = record.ends[1].owner;
  const bool as_one =
      a == b || (a != none && b != none && (is_carried_by(objects, a, b) || is_carried_by(objects, b, a)));
  record.active = present && any_dynamic && !as_one && !record.flags.has(JointFlag::IgnoreOnly);
  if (record.flags.has(JointFlag::AxisLock)) record.active = objects.bodies[record.ends[1].holder].is_dynamic();
  if (!record.active) record.reaction = {};
  objects.awake_joints_stale = true;
}

void reconsider_meeting(Edit& edit, u32 a, u32 b) {
  if (a == none || b == none || a == b) return;
  Objects& objects = edit.objects;
  // Refreshing one owner is enough, and a fixed one is more expensive to refresh.
  const u32 owner = objects.bodies[a].is_dynamic() || objects.bodies[b].is_fixed() ? a : b;
  if (edit.state.step_count == 0) return;
  wake(objects, edit.pairs, owner, edit.pending);
  mark_edited(objects, owner);
  mark_colliders(objects, owner, edit.tallies.find_or_make(objects, owner));
}

void remove_collider(Edit& edit, u32 collider) {
  Objects& objects = edit.objects;
  depart(edit, collider);
  const BodyRecord& holder = objects.bodies[objects.colliders[collider].holder];
  if (holder.arcade != none && holder.first_collider == collider)
    objects.arcade[holder.arcade].status.crouching = false;
  u32& first = objects.bodies.edit(objects.colliders[collider].holder).first_collider;
  first = list_remove(first, collider, [&](u32 each) -> Neighbours& { return objects.colliders.edit(each).siblings; });
  objects.shape_load = objects.shape_load - load_of(objects.colliders[collider]);
  objects.colliders.remove(collider);
}

Event break_event_of(const Objects& objects, u32 joint, Vec2 point) {
  const JointRecord& record = objects.joints[joint];
  const auto party_at = [&](const JointEnd& end) {
    return Party{.body = objects.bodies.id_of(end.holder),
                 .body_tag = end.holder == none ? 0 : objects.bodies[end.holder].tag};
  };
  return {.type = EventType::JointBreak,
          .a = party_at(record.ends[0]),
          .b = party_at(record.ends[1]),
          .point = point,
          .joint = objects.joints.id_of(joint),
          .tag = record.tag,
          .force = record.reaction.linear,
          .torque = record.reaction.angular};
}

void remove_joint(Edit& edit, u32 joint) {
  Objects& objects = edit.objects;
  wake_joint(edit, joint);
  const JointRecord record = objects.joints[joint];
  for (u32 side = 0; side < 2; ++side) {
    if (record.ends[side].holder == none) continue;
    u32& first = objects.bodies.edit(record.ends[side].holder).first_joint;
    first = list_remove(first, 2 * joint + side,
                        [&](u32 end) -> Neighbours& { return objects.joints.edit(end / 2).ends[end % 2].siblings; });
  }
  if (record.is_hidden()) --objects.hidden_joints;
  objects.joints.remove(joint);
  objects.awake_joints_stale = true;
  if (!record.flags.has(JointFlag::Collide)) reconsider_meeting(edit, record.ends[0].owner, record.ends[1].owner);
}

}  // namespace carom::core
