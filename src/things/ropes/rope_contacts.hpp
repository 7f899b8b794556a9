// Keeps a rope out of solids.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// Sweeps each node and link from its previous position, so that none passes through a thin wall.
void collide_rope(const Objects& objects, const RopeDef& settings, std::span<RopeNode> nodes, float dt,
                  Array<u64>& scratch);

/// For a rope that was just laid out hanging down: nodes that would be beyond a solid are heaped on it.
void heap_rope(const Objects& objects, const RopeDef& settings, std::span<RopeNode> nodes);

}  // namespace carom::core
