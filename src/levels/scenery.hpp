// What a level holds besides its colliders, for pictures of it.
#pragma once

#include "levels/description.hpp"

namespace carom::levels {

/// In the world's coordinates.
struct Scenery {
  /// The cells that do not collide, apart from hidden ones and those with parallax.
  std::vector<Bounds> cells{};
  /// The outlines of the objects that do not. A single point is a marker.
  std::vector<std::vector<Vec2>> lines{};
  /// In the place of `cells`, where those are not rectangles.
  std::vector<std::vector<Vec2>> areas{};
};

/// For a level that was added to `world` with these options.
Scenery scenery_of(const Description& description, const World& world, const LevelOptions& options);

}  // namespace carom::levels
