// Finds what a cut has left hanging in a grid.
#pragma once

#include "geometry/tiles/grid_cutter.hpp"

namespace carom::core {

/// Connected matter that has been taken out of a grid: its loops for each tile, in the shape's own coordinates.
using Lump = std::map<TileIndex, PointLoops>;

/// Takes out the connected matter, at or beside the cells that have changed, that nothing holds. With `anchors`, in the
/// shape's own coordinates, only they do. Without, anything is held for which `is_ample(area, perimeter)` holds.
std::vector<Lump> take_loose_matter(GridCutter& cutter, std::span<const Bounds> anchors,
                                    FunctionRef<bool(double, double)> is_ample);

}  // namespace carom::core
