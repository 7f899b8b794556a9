// What the tests of breaking share.
#pragma once

#include <algorithm>

#include "carom/carom.hpp"
#include "support/simulation.hpp"

namespace carom::testing {

inline ColliderDef breakable(Shape shape, Breakable settings = {}) {
  return {.shape = std::move(shape), .breakable = std::move(settings)};
}

/// Holes count against it.
inline double area_of(const std::vector<Contour>& outlines) {
  double sum = 0;
  for (const Contour& contour : outlines) {
    for (Vec2 last = contour.points.back(); const Vec2 point : contour.points) {
      sum += static_cast<double>(last.x) * static_cast<double>(point.y) -
             static_cast<double>(last.y) * static_cast<double>(point.x);
      last = point;
    }
  }
  return sum / 2;
}

inline double area_of(Body body) {
  double sum = 0;
  for (const Collider collider : body.colliders()) sum += area_of(collider.outlines());
  return sum;
}

inline std::vector<Body> dynamic_bodies(const World& world) {
  std::vector<Body> bodies = world.bodies();
  std::erase_if(bodies, [](Body body) { return body.type() != BodyType::Dynamic; });
  return bodies;
}

/// Full tiles, whose top is at the origin.
inline Tilemap slab_of_tiles(unsigned columns, unsigned rows, float size = 1) {
  return {.cell_size = {size, size},
          .columns = columns,
          .cells = std::vector<TileIndex>(std::size_t{columns} * rows, 1),
          .tiles = {{}}};
}

inline bool is_solid(const World& world, Vec2 point) { return !world.overlap_point(point).empty(); }

}  // namespace carom::testing
