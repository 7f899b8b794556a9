// The differences between the breakable shapes of two states.
#pragma once

#include "bodies/objects.hpp"
#include "carom/shape_watcher.hpp"

namespace carom::core {

/// Shares its pages with the world.
struct WatchedShapes {
  Paged<BodyRecord> bodies;
  Paged<ColliderRecord> colliders;
};

enum class Outlines : bool { LeftOut, Given };

/// What has changed since `seen`, which is then brought up to date. It stays null in a world with nothing breakable.
std::vector<ShapeChange> watch_shapes(const Objects& objects, std::shared_ptr<const WatchedShapes>& seen,
                                      Outlines outlines);

}  // namespace carom::core
