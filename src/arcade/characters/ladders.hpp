// The ladders that a platformer can hold, and stand on top of.
#pragma once

#include <optional>

#include "arcade/sweeps/neighbourhood.hpp"

namespace carom::core {

struct Grip {
  /// The ladder's owner, collider and part.
  u32 owner;
  u32 collider;
  u32 part;
  Vec2 point;
};

/// A grip on a ladder at the body's middle, or just under its feet. Of several ladders, the lowest index wins.
std::optional<Grip> find_grip(const Objects& objects, const ArcadeBody& arcade, Vec2 up, bool underfoot);

/// Lifts a platformer back to the top of a ladder, if it has fallen through that top since it was at `start`.
void land_on_ladder(Neighbourhood& around, Point start);

/// Stands a climber on the top of its ladder, if its feet have passed that in this step.
void step_off_ladder(Neighbourhood& around);

/// The top of a ladder that is under a platformer's feet.
std::optional<Grip> ladder_top(const Neighbourhood& around);

}  // namespace carom::core
