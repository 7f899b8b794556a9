// Keeps a rope's nodes out of solids.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// Sweeps each free node from its previous position, so that none passes through a thin wall.
void collide_rope(const Objects& objects, const RopeDef& settings, std::span<RopeNode> nodes);

/// For a rope that was just laid out hanging down: nodes that would be beyond a solid are heaped on it.
void heap_rope(const Objects& objects, const RopeDef& settings, std::span<RopeNode> nodes);

}  // namespace carom::core
