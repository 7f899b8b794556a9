// The line that a path follows, measured once.
#pragma once

#include "base/array.hpp"

namespace carom::core {

struct Route {
  Heap heap;
  /// No two neighbours are the same. A loop ends with its first point again.
  Array<Vec2> points{heap};
  /// How far along each of them is.
  Array<double> distances{heap};

  [[nodiscard]] double length() const { return distances.back(); }
};

struct RoutePlace {
  Vec2 position{};
  /// Of unit length.
  Vec2 heading{};
};

/// Drops repeated points and rounds the corners. Rebuilding a route from its own points, without smoothing, gives the
/// same route. Throws an `Error` if it has no length.
std::shared_ptr<const Route> make_route(const Heap& heap, std::span<const Vec2> points, bool loop, float smoothing);

/// `distance` is from 0 to the length.
RoutePlace place_on(const Route& route, double distance);

}  // namespace carom::core
