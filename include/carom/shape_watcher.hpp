// Tells a game what to redraw when breakable colliders change.
#pragma once

#include <memory>
#include <vector>

#include "carom/world.hpp"

namespace carom {

namespace core {
struct WatchedShapes;
}  // namespace core

/// Within `area`, a collider is now solid inside `outlines` and nowhere else.
struct ShapeChange {
  BodyId body{};
  ColliderId collider{};
  /// The collider is new to the watcher, or has changed all over. What was known of it before no longer holds.
  bool whole = false;
  /// It has been removed or switched off, or is no longer breakable. Its ids may be stale.
  bool removed = false;
  /// These two are in the shape's own coordinates, which a piece has from its original. A hole winds the other way.
  Bounds area{};
  std::vector<Contour> outlines{};
  /// A box around `area` in the world.
  Bounds bounds{};
};

/// Remembers a world's breakable shapes, at almost no cost, because it shares them with the world.
class ShapeWatcher {
 public:
  ShapeWatcher();

  /// What differs from the last call, whether by cuts, steps or restores, in the order of the colliders. The first
  /// call gives every breakable collider.
  [[nodiscard]] std::vector<ShapeChange> update(const World& world);

 private:
  std::shared_ptr<const core::WatchedShapes> seen_;
};

}  // namespace carom
