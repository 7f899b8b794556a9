// Unions, differences and intersections of areas on the lattice.
#pragma once

#include "geometry/regions/lattice.hpp"

namespace carom::core {

/// A point is in an area unless its winding number is zero. `Odd` reads only the first, and wants an odd number.
enum class Boolean : u8 { Union, Difference, Intersection, Odd };

struct Combined {
  Patches patches;
  /// Whether any point is in only one of the result and the first area.
  bool differs = false;
};

/// The loops may cross and touch in any way. Combining a result with nothing gives it again, corner for corner.
Combined combine(const Loops& first, const Loops& second, Boolean operation);

/// Drops the corners that are within a few units of making no difference: steps and spikes that only rounding made,
/// whose sides point anywhere. Corners that are `frame` from zero along an axis stay.
void smooth(Patches& patches, int frame = 0);

}  // namespace carom::core
