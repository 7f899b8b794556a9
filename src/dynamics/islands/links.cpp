#include "dynamics/islands/links.hpp"

#include "base/sort.hpp"
#include "collision/broad_phase.hpp"
#include "dynamics/islands/articulations.hpp"

namespace carom::core {

namespace {

bool is_stirring(const AwakeBody& awake_body) {
  return !awake_body.is_dozing() &&
         (awake_body.flags.has(AwakeBodyFlag::Dynamic, AwakeBodyFlag::Edited) || !awake_body.travel.is_zero());
}

void disturb_sleeper(const Objects& objects, u32 collider, u32 other, Array<u32>& disturbed) {
  const BodyRecord& sleeper = objects.bodies[objects.colliders[collider].owner];
  if (sleeper.is_free() && !dominates(sleeper, objects.bodies[objects.colliders[other].owner]))
    disturb(objects, collider, disturbed);
}

// The dominant body of a contact is to the other what a kinematic body would be.
void apply_dominance(Objects& objects, PairCache& pairs, Links& links) {
  for (Link& link : links.contacts) {
    if (link.is_anchored()) continue;
    const int lead = objects.bodies[objects.awake_bodies[link.a].body].dominance -
                     objects.bodies[objects.awake_bodies[link.b].body].dominance;
    if (lead == 0) continue;
    u32& dominant = lead > 0 ? link.a : link.b;
    const AwakeBody& driver = objects.awake_bodies[dominant];
    dominant |= immovable;
    if (driver.quiet_time <= 0 && !driver.velocity.is_zero()) objects.awake_bodies[link.awake_body()].stir();
    // The solver will not see where the dominant body really goes.
    pairs.contacts[link.record].slide_limit = not_to_be_kept;
  }
}

// For a contact with at most one awake dynamic side. Returns whether it is to be solved.
bool link_anchored(Objects& objects, const Pair& pair, const Contact& contact, Array<u32>& disturbed, Link& link) {
  bool stirring = false;
  bool driving = contact.material.surface_speed != 0;
  for (auto [proxy, end] : {std::pair(pair.proxy_a, &link.a), std::pair(pair.proxy_b, &link.b)}) {
    if (proxy == none) continue;
    const u32 awake_body = objects.proxies[proxy].awake_body;
    stirring = stirring || is_stirring(objects.awake_bodies[awake_body]);
    if (*end != none) continue;
    *end = awake_body | immovable;
    // A coupled character keeps the island awake by itself, so it does not count here.
    driving = driving || !(objects.awake_bodies[awake_body].travel.is_zero() ||
                           objects.awake_bodies[awake_body].flags.has(AwakeBodyFlag::Character));
  }
  if (stirring && objects.any_asleep && pair.proxy_a == none) disturb_sleeper(objects, pair.a, pair.b, disturbed);
  if (stirring && objects.any_asleep && pair.proxy_b == none) disturb_sleeper(objects, pair.b, pair.a, disturbed);
  if ((link.a & link.b & immovable) != 0) return false;
  if (driving) objects.awake_bodies[link.awake_body()].stir();
  return true;
}

bool is_pressed(const AwakeBody& awake_body, const Contact& contact) {
  return min(contact.points[0].separation, contact.points[1].separation) < -0.4f * awake_body.placement.depth;
}

LinkKind kind_for(const JointRecord& joint, const Tolerances& tolerances) {
  using enum LinkKind;
  constexpr std::array by_type{Revolute, Prismatic, Wheel, Weld, Distance, Rope, Target,
                               Drive,    Drive,     Gear,  Rack, Pulley,   Slot};
  const LinkKind kind = joint.flags.has(JointFlag::LinearSpring) ? Servo : by_type[static_cast<u32>(joint.type)];
  const bool plain = !joint.flags.has(JointFlag::Limits, JointFlag::Motor, JointFlag::Spring);
  if (kind != Distance && kind != Rope) return plain && kind == Revolute ? Pin : kind;
  const float longest = plain ? joint.rest : joint.flags.has(JointFlag::Limits) ? joint.limits.high : huge;
  return longest <= tolerances.smallest ? Pin : kind;
}

u32 role_of(const JointRecord& joint, const Tolerances& tolerances) {
  return static_cast<u32>(kind_for(joint, tolerances)) | (joint.is_running() ? joint_role::running : 0) |
         (joint.flags.has(JointFlag::Breakable) ? joint_role::breakable : 0);
}

void refresh_awake_joints(Objects& objects) {
  Array<AwakeJoint>& joints = objects.awake_joints;
  const auto by_index = [](const AwakeJoint& x, const AwakeJoint& y) { return x.joint < y.joint; };
  if (!std::is_sorted(joints.begin(), joints.end(), by_index)) sort_items(joints, by_index);
  const auto end_of = [&](const JointEnd& end) {
    if (end.owner == none) return none;
    const BodyRecord& body = objects.bodies[end.owner];
    return body.is_dynamic() || (is_pushed(objects, body) && !end.held) ? body.awake_body : body.awake_body | immovable;
  };
  u32 count = 0;
  for (const AwakeJoint& each : joints) {
    const JointRecord& joint = objects.joints[each.joint];
    // A removed joint's slot may be listed twice, once for its new occupant.
    if (!joint.listed || (count > 0 && joints[count - 1].joint == each.joint)) continue;
    const AwakeJoint now{each.joint, end_of(joint.ends[0]), end_of(joint.ends[1]), role_of(joint, objects.tolerances)};
    if (joint.active && (now.awake_body_a & now.awake_body_b & immovable) == 0) {
      joints[count++] = now;
    } else {
      objects.joints.edit(each.joint).listed = false;
    }
  }
  joints.resize(count);
  objects.awake_joints_stale = false;
}

}  // namespace

void link_contacts(Objects& objects, PairCache& pairs, CollisionWorkspace& collision, Links& links) {
  links.contacts.resize(pairs.awake.size() + 1);
  Flags<PairFlag> seen{};
  links.pressed.clear();
  Link* next = links.contacts.data();
  const u32* pushed = collision.pushed_awake_bodies.data();
  for (u32 index = 0; const Pair& pair : pairs.awake) {
    *next = {pushed[pair.proxy_a + 1], pushed[pair.proxy_b + 1], pair.contact, index++};
    const u32 parted = pair.flags.has(PairFlag::Parted) ? 1 : 0;
    const u32 has_contact = pair.contact != none ? 1 : 0;
    seen.bits |= pair.flags.bits;
    if ((parted | (has_contact & (next->a | next->b) >> 31)) == 0) [[likely]] {
      next += has_contact;
    } else if (parted != 0) {
      Pair& gone = pairs.awake[index - 1];
      if (has_contact != 0) pairs.free_contacts.push_back(std::exchange(gone.contact, none));
      gone.flags.clear(PairFlag::Parted, PairFlag::Touching, PairFlag::Disabled);
    } else if (link_anchored(objects, pair, pairs.contacts[pair.contact], collision.disturbed, *next)) {
      if (is_pressed(objects.awake_bodies[next->awake_body()], pairs.contacts[pair.contact]))
        links.pressed.push_back(next->awake_body());
      ++next;
    }
  }
  links.any_bouncy = seen.has(PairFlag::Bouncy);
  links.contacts.resize(static_cast<u32>(next - links.contacts.data()));
  if (objects.any_dominance) apply_dominance(objects, pairs, links);
}

void link_joints(Objects& objects, Links& links, Articulations& articulations) {
  if (objects.awake_joints_stale) {
    refresh_awake_joints(objects);
    find_articulations(objects, articulations);
  }
  links.joints.resize(objects.settings.mode == Mode::Simulate ? objects.awake_joints.size() : 0);
  links.any_breakable = false;
  u32 page = none;
  for (u32 i = 0; i < links.joints.size(); ++i) {
    const AwakeJoint& each = objects.awake_joints[i];
    // Copy a shared page now, so that workers can write to it later.
    constexpr u32 page_size = Paged<JointRecord>::page_size;
    if (std::exchange(page, each.joint / page_size) != each.joint / page_size) objects.joints.edit(each.joint);
    const Link link{each.awake_body_a, each.awake_body_b, each.joint, each.role};
    links.joints[i] = link;
    links.any_breakable |= (each.role & joint_role::breakable) != 0;
    const u32 other = link.a ^ link.b ^ link.awake_body();
    const bool carried =
        link.is_anchored() && other != none && !objects.awake_bodies[other & ~immovable].travel.is_zero();
    if (carried || (each.role & joint_role::running) != 0) {
      for (const u32 end : {link.a, link.b}) {
        if ((end & immovable) == 0) objects.awake_bodies[end].stir();
      }
    }
  }
}

}  // namespace carom::core
