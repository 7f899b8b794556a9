// Carves and fills a grid, at a cost that goes by the size of the cut.
#pragma once

#include "geometry/regions/booleans.hpp"
#include "geometry/tiles/cut_cells.hpp"

namespace carom::core {

/// Works on a copy of a placed grid, which shares all that it does not change. Loops and boxes are in the shape's own
/// coordinates. Its functions throw an `Error` if a cell would have more convex pieces than it has numbers for.
class GridCutter {
 public:
  /// `meter` is in the shape's own units.
  GridCutter(const Outline& outline, double meter);

  void carve(const PointLoops& cutter);
  /// What lies outside the grid, or in the cell of a trigger, is left out.
  void fill(const PointLoops& filler, TileIndex tile);
  void set_matter(u32 cell, TileIndex tile, const Patches& patches);

  [[nodiscard]] const Outline& outline() const { return outline_; }
  [[nodiscard]] const TileGrid& grid() const { return grid_; }
  CellReader& reader() { return reader_; }
  /// In order, and each once.
  [[nodiscard]] std::vector<u32> changed_cells() const;
  /// What has been added, less what has been taken away, in cells.
  [[nodiscard]] double gain() const { return gain_; }

 private:
  void cut_block(const PointLoops& loops, const CellRange& block, double margin, Boolean operation, TileIndex tile);
  void cut_cell(const PointLoops& loops, u32 cell, Boolean operation, TileIndex tile);
  void cut_all(const PointLoops& loops, double margin, Boolean operation, TileIndex tile);
  void replace(u32 cell, TileIndex tile, const Patches& old, const Patches& patches);

  Outline outline_;
  TileGrid& grid_;
  CellReader reader_;
  std::vector<u32> changed_;
  double gain_ = 0;
};

/// The same map with more empty cells, so that it covers `box` with some to spare. Nothing if it covers it already.
std::optional<Tilemap> grown_over(const TileGrid& grid, const Extent& box);

/// An empty map of one full tile whose cells suit terrain that fills `box`. Nothing if that is too small to gain by it.
std::optional<Tilemap> terrain_over(const Extent& box, double meter, float down);

}  // namespace carom::core
