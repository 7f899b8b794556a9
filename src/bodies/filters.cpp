#include "bodies/filters.hpp"

namespace carom::core {

namespace {

// A body with children counts as having many joints, since the children may have any number.
bool has_many_joints(const Objects& objects, u32 owner) {
  constexpr u32 few = 4;
  u32 end = objects.bodies[owner].first_joint;
  for (u32 count = 0; end != none && count < few; ++count) end = objects.joints[end / 2].ends[end % 2].siblings.next;
  return end != none || objects.bodies[owner].first_child != none;
}

}  // namespace

bool is_carried_by(const Objects& objects, u32 body, u32 carrier) {
  if (!objects.bodies[carrier].is_free() || objects.bodies[carrier].first_child == none) return false;
  while (is_follower(objects, objects.bodies[body])) body = objects.bodies[objects.bodies[body].parent].anchor;
  return body == carrier;
}

bool bodies_meet(const Objects& objects, u32 a, u32 b) {
  if (a == b || is_carried_by(objects, a, b) || is_carried_by(objects, b, a)) return false;
  if (objects.joints.count == 0) return true;
  // The ground or a hub may have thousands of joints, so search the other body's joints.
  if (has_many_joints(objects, a) && (objects.bodies[b].is_dynamic() || !has_many_joints(objects, b))) std::swap(a, b);
  bool meet = true;
  for_each_joint(objects, a, [&](u32 index, u32 side) {
    const JointRecord& joint = objects.joints[index];
    if (joint.ends[1 - side].owner == b && !joint.flags.has(JointFlag::Collide)) meet = false;
  });
  return meet;
}

}  // namespace carom::core
