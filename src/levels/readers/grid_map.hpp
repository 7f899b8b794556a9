// The grid maps of the Moving AI Lab's pathfinding benchmarks.
#pragma once

#include <string_view>

#include "carom/navigation.hpp"

namespace carom::io {

/// The cell (0, 0) is the first of the first row. Ground and swamp are free; trees, water and what is out of bounds are
/// blocked. A mistake throws an `Error` that names its line.
NavigationGrid read_grid_map(std::string_view text);

}  // namespace carom::io
