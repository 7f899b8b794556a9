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
/// Only stores the setting.
void store_wrap(Objects& objects, u32 body, const Wrap& wrap);

/// Throws if a circle about to be placed at `center` would be an arcade body in a container too small for it, or would
/// be a container too small for an arcade body in it.
void check_containment(const Objects& objects, const ColliderDef& collider, bool on_arcade_body, Vec2 center,
                       float scale);

/// Records departures for the tiles of a map that report on their own, before the map leaves or changes its shape.
void depart_tiles(Edit& edit, u32 collider);

/// The first solid collider of a body, or `none` unless that is a box or a capsule.
u32 crouching_collider(const Objects& objects, u32 body);
/// The same for a body that is crouching, or `none` if the game has since changed the collider's shape.
u32 lowered_collider(const Objects& objects, const ArcadeBody& arcade);
/// Gives a platformer that crouches its full height again, whatever is above it.
void stand_up(Edit& edit, const ArcadeBody& arcade);

}  // namespace carom::core
