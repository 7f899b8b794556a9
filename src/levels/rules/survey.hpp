// Measures of how a layer lies in its level, which tell a view from the side from one from above.
#pragma once

#include "levels/description.hpp"

namespace carom::levels {

/// The position among its stamps of the tile at a point of an orthogonal map, if there is any.
std::optional<u32> stamp_at(const Layer& layer, Vec2 point);

/// Whether a tile, or the box around an object, is within `margin` of the point.
bool covers(const Layer& layer, Vec2 point, float margin);

/// A sample of the middles of the cells' upper sides that have no cell of the layer above them.
std::vector<Vec2> upper_edges(const Layer& layer);

struct Inhabitant {
  Vec2 middle{};
  bool is_hero = false;
};

/// A sample of the objects that are small enough to be a hero, an enemy or a thing to collect.
std::vector<Inhabitant> inhabitants(const Map& map);

/// For the cells of each IntGrid value in `sums`, adds up the steps toward the neighbours that `is_solid` by their
/// stamps.
void add_solid_sides(const Layer& layer, const std::vector<bool>& is_solid, std::map<u32, Vec2>& sums);

/// How many of the layer's cells the map holds. 0 where the map is too low to have a shape worth judging.
double cells_in(const Map& map, const Layer& layer);

}  // namespace carom::levels
