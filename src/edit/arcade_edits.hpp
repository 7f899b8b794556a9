// What the world does for arcade bodies, tilemaps and wrapping, beside their commands.
#pragma once

#include "edit/commands.hpp"

namespace carom::core {

void check_arcade(const ArcadeDef& settings, const Tolerances& tolerances);
void check_wrap(const Wrap& wrap, const Objects& objects);

/// Made if the body has none.
ArcadeBody& arcade_record(Objects& objects, u32 body);
void remove_arcade_record(Objects& objects, u32 body);

Wrap wrap_of(const Objects& objects, u32 body);
/// Only stores it.
void store_wrap(Objects& objects, u32 body, const Wrap& wrap);

/// Throws if a circle that is about to be at `center` would be an arcade body in a container too small for it, or such
/// a container.
void check_containment(const Objects& objects, const ColliderDef& collider, bool on_arcade_body, Vec2 center,
                       float scale);

/// Sees that the tiles of a map that report on their own get their exits, before it leaves or changes its shape.
void depart_tiles(Edit& edit, u32 collider);

/// The first solid collider of a body, or `none` unless that is a box or a capsule.
u32 crouching_collider(const Objects& objects, u32 body);
/// The same for one that crouches, or `none` if the game has since given it another shape.
u32 lowered_collider(const Objects& objects, const ArcadeBody& arcade);
/// Gives a platformer that crouches its full height again, whatever is above it.
void stand_up(Edit& edit, const ArcadeBody& arcade);

}  // namespace carom::core
