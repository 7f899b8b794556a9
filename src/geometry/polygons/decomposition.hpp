// Cuts a polygon into few, fat, convex cells.
#pragma once

#include "geometry/piece.hpp"
#include "geometry/polygons/ring.hpp"

namespace carom::core {

/// Strictly convex, and winding by positive angles.
struct ConvexCell {
  std::array<Point, most_corners> corners{};
  u32 count = 0;
  /// Bit `i` is set where the side from corner `i` to the next borders other cells. No side does so only in part.
  u8 inner_sides = 0;
};

/// The ring must be simple, or that of a `Patch`. The cells' corners are corners of the ring.
std::vector<ConvexCell> decompose(const Ring& ring);

}  // namespace carom::core
