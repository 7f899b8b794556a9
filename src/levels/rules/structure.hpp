// Judges by a level's structure what its words leave open.
#pragma once

#include "levels/rules/markings.hpp"

namespace carom::levels {

/// For each map, the context of each of its layers. The maps are judged as one game, and layers of one name as one
/// layer. A game in which nothing is marked as its ground gets the layer that must be it, or without `may_infer` a
/// question about that layer.
std::vector<std::vector<Context>> contexts_of(std::span<const Map> maps, bool may_infer);

bool has_shapes(const Tile& tile);

}  // namespace carom::levels
