// The collider that a platformer lowers when it crouches.
#include "edit/arcade_edits.hpp"
#include "edit/structure.hpp"

namespace carom::core {

u32 crouching_collider(const Objects& objects, u32 body) {
  u32 collider = objects.bodies[body].first_collider;
  while (collider != none && objects.colliders[collider].is_trigger())
    collider = objects.colliders[collider].siblings.next;
  if (collider == none) return none;
  const ShapeKind kind = objects.colliders[collider].source.kind;
  return kind == ShapeKind::Box || kind == ShapeKind::Capsule ? collider : none;
}

u32 lowered_collider(const Objects& objects, const ArcadeBody& arcade) {
  const u32 collider = crouching_collider(objects, arcade.body);
  if (collider == none) return none;
  const ShapeSource& now = objects.colliders[collider].source;
  const PlatformerState& state = arcade.platformer;
  const bool fits = now.a.x == state.standing_a.x && now.b.x == state.standing_b.x &&
                    (now.kind != ShapeKind::Box || now.a.y <= state.standing_a.y);
  return fits ? collider : none;
}

void stand_up(Edit& edit, const ArcadeBody& arcade) {
  const u32 collider = lowered_collider(edit.objects, arcade);
  if (collider == none) return;
  ColliderRecord& record = edit.objects.colliders.edit(collider);
  record.source.a = arcade.platformer.standing_a;
  record.source.b = arcade.platformer.standing_b;
  record.offset = arcade.platformer.standing_offset;
  refresh_collider(edit, collider, true, Cause::Role);
  if (const u32 owner = edit.objects.bodies[arcade.body].owner; owner != none) refresh_owner(edit, owner);
}

}  // namespace carom::core
