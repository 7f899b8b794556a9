// A moving point against a convex core, and a point against a line. Both are for matter that is made of nodes.
#pragma once

#include "geometry/piece.hpp"

namespace carom::core {

struct Approach {
  /// Out of the core.
  Vec2 normal{};
  /// Along it. It is negative for a point that has entered the core, or passed right through it.
  float distance = huge;
  /// The point began inside.
  bool was_buried = false;
};

/// How far from `a` (0) toward `b` (1) the line between them comes nearest to `point`.
inline float nearest_share(Vec2 a, Vec2 b, Vec2 point) {
  const float whole = dot(b - a, b - a);
  return whole > 0 ? clamp(dot(point - a, b - a) / whole, 0, 1) : 0;
}

/// Where a point that goes straight from `from` to `to` ends, as seen from a core that is rounded by `radius`. If it
/// has met the core on the way, the normal is that of the place where it did. A point that begins inside leaves by the
/// nearest side that is not in `inner_sides`.
Approach approach_of(const Hull& core, float radius, u32 inner_sides, Vec2 from, Vec2 to);

}  // namespace carom::core
