// Cuts a polygon into triangles.
#pragma once

#include <array>

#include "geometry/polygons/ring.hpp"

namespace carom::core {

/// Three corners of a ring, winding by positive angles.
using Triangle = std::array<u32, 3>;

/// The ring must be simple, or that of a `Patch`. Every triangle has some area, however little. Takes O(n log n).
std::vector<Triangle> triangulate(const Ring& ring);

}  // namespace carom::core
