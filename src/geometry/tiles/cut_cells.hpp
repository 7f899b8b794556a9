// What a grid's cells hold, as patches on a lattice that every cell shares with its neighbours.
#pragma once

#include <map>

#include "geometry/tiles/tile_grid.hpp"

namespace carom::core {

/// In cells, about a cell's centre.
inline constexpr Lattice cell_lattice{0x1p-17};
inline constexpr int half_cell = 1 << 16;

/// Throws as `check_shape` does, for a map whose cells and tiles have been checked.
void check_cuts(const Tilemap& map);

Patches patches_of(const CutTile& cut);
Patches patches_of(const CutCell& cut);
/// Without patches, the cell is no longer cut. In a grid that has been placed this also builds the cell's pieces.
void store_cut(TileGrid& grid, u32 cell, const Patches& patches);

/// The sides of a patch that lie on its cell's borders.
std::vector<ClosedStretch> closed_stretches(const Patch& patch);

/// From columns and rows, counted from the centre of the first cell, to the shape's own coordinates.
Mapping cells_to_shape(const TileSet& set);
/// From one cell's lattice to columns and rows.
Mapping lattice_to_cells(const TileGrid& grid, u32 cell);
/// How many cells the tiles reach beyond their own.
double overhang_of(const TileSet& set);
/// The cells that touch a box, which is in columns and rows.
CellRange cells_within(const TileSet& set, const Extent& box);

/// Reads the solid matter of a grid's cells, cut or not.
class CellReader {
 public:
  /// `meter` is in the shape's own units.
  CellReader(const TileGrid& grid, double meter) : grid_(grid), meter_(meter) {}

  /// Of a whole tile. A trigger has none, and a line counts as a thin strip.
  const Patches& of_tile(TileIndex tile);
  Patches of_cell(u32 cell);
  /// The loops of every cell that may touch `box`. Both are in the shape's own coordinates.
  PointLoops within(const Extent& box);

 private:
  const TileGrid& grid_;
  double meter_;
  std::map<TileIndex, Patches> tiles_;
};

}  // namespace carom::core
