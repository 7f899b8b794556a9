// Between a parent's coordinates and the world's.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// Products of rotations drift from unit length, and the drift compounds when they are multiplied again.
inline Rotation renormalized(Rotation q) {
  constexpr float rounding = 4e-7f;
  if (abs(q.c * q.c + q.s * q.s - 1) < rounding) return q;
  const Vec2 unit = normalized({q.c, q.s}, {1, 0});
  return {unit.x, unit.y};
}

/// Under a mirror, angles run the other way.
inline Rotation mirrored_by(const BodyRecord& parent, Rotation rotation) {
  return determinant(parent.stretch) < 0 ? inverse(rotation) : rotation;
}

/// A pose in a parent's units, as a rigid one against the parent's origin.
inline Transform unscaled(const BodyRecord& parent, const Transform& local) {
  return {parent.stretch * local.position, mirrored_by(parent, local.rotation)};
}

inline Transform in_world(const Objects& objects, u32 parent, const Transform& local) {
  return parent == none ? local : origin_of(objects, parent) * unscaled(objects.bodies[parent], local);
}

/// The `local` that puts a child of `parent`, whose origin is `parent_origin`, at `origin`.
inline Transform local_for(const BodyRecord& parent, const Transform& parent_origin, const Transform& origin) {
  const Transform rigid = relative(parent_origin, origin);
  return {solve(parent.stretch, rigid.position), renormalized(mirrored_by(parent, rigid.rotation))};
}

/// Whether the body moves in world coordinates, which leaves its `local` out of date.
inline bool roams(const Objects& objects, const BodyRecord& body) {
  return body.is_free() || (body.is_kinematic() && !is_follower(objects, body));
}

/// Any object's pose in its parent's units; a root's in the world.
inline Transform local_of(const Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  if (record.parent == none) return origin_of(objects, body);
  if (!roams(objects, record)) return record.local;
  return local_for(objects.bodies[record.parent], origin_of(objects, record.parent), origin_of(objects, body));
}

/// The `stretch` of a child that is turned by `rotation` in a parent with this one.
inline Matrix stretch_under(const Matrix& parent, Rotation rotation, Vec2 scale) {
  const Matrix own{{scale.x, 0}, {0, scale.y}};
  if (parent.x.y == 0 && parent.y.x == 0 && abs(parent.x.x) == abs(parent.y.y)) return parent * own;
  const Rotation undone = determinant(parent) < 0 ? rotation : inverse(rotation);
  return matrix_of(undone) * parent * matrix_of(rotation) * own;
}

/// Calls `visit(follower)` for each body that follows `leader` with no other body between them.
template <class Visit>
void for_each_follower(const Objects& objects, u32 leader, Visit visit) {
  if (objects.bodies[leader].first_child == none || !objects.bodies[leader].has_body()) return;
  walk_down(objects, leader, [&](u32 body) {
    if (body == leader || !objects.bodies[body].has_body()) return true;
    if (!objects.bodies[body].is_free()) visit(body);
    return false;
  });
}

/// An object's origin relative to its owner's origin.
inline Transform frame_in_owner(const BodyRecord& body) {
  return body.is_passenger() ? body.placement.pose : Transform{};
}

}  // namespace carom::core
