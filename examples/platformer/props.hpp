// The things that a level only marks, and the game builds.
#pragma once

#include <carom/carom.hpp>

namespace platformer {

/// The tags of colliders and tiles.
enum Kind : carom::Tag { Ground, Hero, Coin, Spikes, Ladder, Slime, Crate, Lift, Water, Ring, Cart, Tripwire, Goal };

void add_pool(carom::World& world, carom::Vec2 center, carom::Vec2 size);
/// A ring on a rope.
void add_swing(carom::World& world, carom::Vec2 pivot, carom::Vec2 end);
/// Returns its body, without the wheels.
carom::Body add_cart(carom::World& world, carom::Vec2 ground);

}  // namespace platformer
