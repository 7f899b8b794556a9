// The tiles that LDtk lists in a layer.
#pragma once

#include "levels/fields.hpp"

namespace carom::levels {

/// Fills a layer of `width` by `height` cells. `pivot` is the point that a tile shares with its cell, as a fraction of
/// both.
void add_listed_tiles(Layer& layer, const std::vector<Value>& tiles, Tileset& set, Vec2 pivot, int width, int height);

/// Gives each cell of an IntGrid layer the tags of the `tiles` on it, which `tags` then holds. Returns the tagged
/// tiles that lie on empty cells.
std::vector<Value> tag_values(Layer& layer, const std::vector<Value>& tiles, Tileset& set, Tileset& tags);

Vec2 pair_field(Value object, std::string_view key, std::optional<Vec2> fallback = {});

}  // namespace carom::levels
