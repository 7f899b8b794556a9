// Moves bodies and colliders between the awake arrays and rest.
#pragma once

#include "collision/pairs.hpp"

namespace carom::core {

/// Gives an owner a `Partial` awake body if it has none.
void add_awake_body(Objects& objects, u32 owner);

/// Gives an owner an awake body, and its colliders proxies, if it has none. Nothing else wakes.
void rouse(Objects& objects, PairCache& pairs, u32 owner);

/// Rouses an owner and restarts its sleep timer. Does the same for every dynamic body or character that is connected to
/// it by joints or contacts. `pending` is scratch, and any bodies already in it wake as well. `owner` may be `none`.
void wake(Objects& objects, PairCache& pairs, u32 owner, Array<u32>& pending);

/// Takes away a body's awake body, if it has one, and moves its colliders to the resting tree. `all_moved` says that
/// every proxy is marked as moved, which saves finding its neighbours.
void put_to_rest(Objects& objects, u32 owner, bool all_moved = false);

/// Copies what an awake body needs from its body's record, apart from its pose and velocity.
void refresh_awake_body(Objects& objects, u32 body);

/// Puts a collider that is in the world into the right tree, with its present box and settings. `changed` says that its
/// pairs must be reconsidered.
void place_collider(Objects& objects, u32 collider, bool changed);

/// Takes a collider out of whichever tree it is in.
void unplace_collider(Objects& objects, u32 collider);

/// Tells a dynamic owner's proxies that it is about to gain a joint or a child. `owner` may be `none`.
void note_related(Objects& objects, u32 owner);

/// Lists an active joint for solving, for as long as one of its dynamic bodies is awake.
void list_joint(Objects& objects, u32 joint);

}  // namespace carom::core
