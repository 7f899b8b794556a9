// Which bodies and colliders can collide.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

template <class A, class B>
bool layers_meet(const A& a, const B& b) {
  return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

/// Whether `body` is a follower of `carrier`, which is dynamic or arcade. A follower that could push or pull its
/// carrier would chase it for ever.
bool is_carried_by(const Objects& objects, u32 body, u32 carrier);

/// Whether two owners are different, and kept apart neither by a joint, nor by `ignore`, nor because one is carried by
/// the other.
bool bodies_meet(const Objects& objects, u32 a, u32 b);

/// A piece's surface properties: those of its tile, or else those of its collider.
struct Surface {
  const Material* material;
  SideList sides;
  bool trigger;
};

/// `tile` may be null.
inline Surface surface_of(const ColliderRecord& collider, const TileKind* tile) {
  if (tile == nullptr) return {&collider.material, collider.sides, collider.is_trigger()};
  return {tile->material ? &*tile->material : &collider.material,
          tile->sides.is_listed() ? tile->sides : collider.sides, tile->trigger || collider.is_trigger()};
}

inline Surface surface_of(const ColliderRecord& collider, u32 part) {
  return surface_of(collider, tile_at(collider.outline, part));
}

/// The sides of a piece of `b` on which it blocks one of `a`, if the two meet at all.
inline Sides blocking_sides(const Objects& objects, const ColliderRecord& a, u32 part_a, const ColliderRecord& b,
                            u32 part_b) {
  return blocking_sides(surface_of(a, part_a).sides, objects.bodies[a.owner].is_free(), surface_of(b, part_b).sides,
                        objects.bodies[b.owner].is_free());
}

/// Whether two colliders that are in the world meet, and neither is a trigger.
inline bool block_each_other(const Objects& objects, const ColliderRecord& a, const ColliderRecord& b) {
  return !a.is_trigger() && !b.is_trigger() && layers_meet(a, b) && bodies_meet(objects, a.owner, b.owner);
}

}  // namespace carom::core
