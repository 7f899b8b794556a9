// Which bodies and colliders can collide.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// The normal of the solid side of a one-sided collider's piece, in its outline's frame.
Vec2 front_of(const Objects& objects, const ColliderRecord& collider, const Piece& piece);

/// Whether a piece is solid, as far as `one_sided` goes, toward an outward `normal` in its outline's frame.
bool is_solid_toward(const Objects& objects, const ColliderRecord& collider, u32 part, Vec2 normal);

/// Whether a piece with these `blocking_sides` blocks along its outward `normal`. That and the rotation of its outline
/// are in the world.
inline bool blocks_along(const Objects& objects, Sides sides, const ColliderRecord& collider, u32 part,
                         Rotation rotation, Vec2 normal) {
  return (sides & side_facing(normal, up_of(objects))) != 0 &&
         (!collider.sides.one_sided || is_solid_toward(objects, collider, part, unrotate(rotation, normal)));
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
  return !a.is_trigger() && !b.is_trigger() && colliders_meet(a, b) && bodies_meet(objects, a.owner, b.owner);
}

}  // namespace carom::core
