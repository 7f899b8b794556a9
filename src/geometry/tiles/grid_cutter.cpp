#include "geometry/tiles/grid_cutter.hpp"

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "geometry/regions/clipping.hpp"

namespace carom::core {

namespace {

/// In metres, at least. Smaller chunks make a crater cheaper, and give a body that lies on them more contacts.
constexpr double least_chunk = 0.5;
constexpr double most_chunks = 1 << 16;
/// A shape that is no longer than this many chunks is cut whole.
constexpr double few_chunks = 4;

TileGrid& own_copy(Outline& outline) {
  const auto copy = make_shared_on<TileGrid>(outline.parts->heap, *tiles_of(outline));
  outline.parts = copy;
  return *copy;
}

double area_in_cells(const Patches& patches) {
  i64 sum = 0;
  for (const Patch& patch : patches) {
    for (const Loop& loop : patch) {
      for (std::size_t i = 2; i < loop.size(); ++i) sum += double_area(loop[0], loop[i - 1], loop[i]);
    }
  }
  return static_cast<double>(sum) / 2 * cell_lattice.unit * cell_lattice.unit;
}

}  // namespace

GridCutter::GridCutter(const Outline& outline, double meter)
    : outline_(outline), grid_(own_copy(outline_)), reader_(grid_, meter) {}

void GridCutter::carve(const PointLoops& cutter) { cut_all(cutter, overhang_of(*grid_.set), Boolean::Difference, 0); }
void GridCutter::fill(const PointLoops& filler, TileIndex tile) { cut_all(filler, 0, Boolean::Union, tile); }

void GridCutter::cut_all(const PointLoops& loops, double margin, Boolean operation, TileIndex tile) {
  const PointLoops in_cells = mapped(loops, cells_to_shape(*grid_.set).inverse());
  const CellRange block = cells_within(*grid_.set, extent_of(in_cells).grown(margin));
  if (block.first_column > block.last_column || block.first_row > block.last_row) return;
  const Extent box{wide(Node{block.first_column, block.first_row}), wide(Node{block.last_column, block.last_row})};
  cut_block(clipped(in_cells, box.grown(0.5 + margin)), block, margin, operation, tile);
}

// By halving, so that a long outline is not clipped once for every cell.
void GridCutter::cut_block(const PointLoops& loops, const CellRange& block, double margin, Boolean operation,
                           TileIndex tile) {
  if (loops.empty()) return;
  const int columns = block.last_column - block.first_column;
  const int rows = block.last_row - block.first_row;
  if (columns == 0 && rows == 0) {
    return cut_cell(loops, static_cast<u32>(block.first_row) * grid_.columns() + static_cast<u32>(block.first_column),
                    operation, tile);
  }
  const bool by_column = columns >= rows;
  const int middle = by_column ? block.first_column + columns / 2 : block.first_row + rows / 2;
  const Point axis = by_column ? Point{1, 0} : Point{0, 1};
  CellRange low = block;
  CellRange high = block;
  (by_column ? low.last_column : low.last_row) = middle;
  (by_column ? high.first_column : high.first_row) = middle + 1;
  cut_block(clipped(loops, axis, middle + 0.5 + margin), low, margin, operation, tile);
  cut_block(clipped(loops, -axis, margin - (middle + 0.5)), high, margin, operation, tile);
}

void GridCutter::cut_cell(const PointLoops& loops, u32 cell, Boolean operation, TileIndex tile) {
  const TileIndex own = grid_.cells[cell];
  if (grid_.set->kinds[own].trigger || (own == 0 && operation == Boolean::Difference)) return;
  const Patches old = reader_.of_cell(cell);
  Combined result =
      combine(loops_of(old), cell_lattice.rounded(loops, lattice_to_cells(grid_, cell).origin), operation);
  if (!result.differs) return;
  smooth(result.patches, half_cell);
  if (result.patches != old) replace(cell, own == 0 ? tile : own, old, result.patches);
}

void GridCutter::set_matter(u32 cell, TileIndex tile, const Patches& patches) {
  replace(cell, tile, reader_.of_cell(cell), patches);
}

void GridCutter::replace(u32 cell, TileIndex tile, const Patches& old, const Patches& patches) {
  gain_ += area_in_cells(patches) - area_in_cells(old);
  changed_.push_back(cell);
  if (patches.empty()) tile = 0;
  if (grid_.cells[cell] != tile) grid_.cells.edit(cell) = tile;
  if (patches == reader_.of_tile(tile)) return store_cut(grid_, cell, {});
  store_cut(grid_, cell, patches);
  check_count("convex pieces in one cell of this map", grid_.pieces_in(cell).size(),
              1U << cut_piece_bits(grid_.cells.size()));
}

std::vector<u32> GridCutter::changed_cells() const {
  std::vector<u32> cells = changed_;
  sort_items(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

std::optional<Tilemap> grown_over(const TileGrid& grid, const Extent& box) {
  const Extent wanted = box.mapped(cells_to_shape(*grid.set).inverse());
  // A quarter more each time, so that growing cell by cell costs little in all.
  const auto more = [](double beyond, u32 count) {
    const auto spare = count / 4;
    return beyond > cell_lattice.unit ? std::ceil(beyond) + spare : 0;
  };
  const u32 columns = grid.columns();
  const u32 rows = grid.set->rows;
  const Point before{more(-0.5 - wanted.low.x, columns), more(-0.5 - wanted.low.y, rows)};
  const Point added =
      before + Point{more(wanted.high.x + 0.5 - columns, columns), more(wanted.high.y + 0.5 - rows, rows)};
  if (added == Point{0, 0}) return {};
  check_count("cells of one tilemap", static_cast<u64>(std::min((columns + added.x) * (rows + added.y), 1e18)),
              most_cells);
  Tilemap map = tilemap_of(grid);
  map.first = {map.first.column - static_cast<int>(before.x), map.first.row - static_cast<int>(before.y)};
  map.columns += static_cast<u32>(added.x);
  map.cells.assign(std::size_t{map.columns} * (rows + static_cast<u32>(added.y)), 0);
  const std::size_t first = static_cast<std::size_t>(before.y) * map.columns + static_cast<std::size_t>(before.x);
  for (u32 cell = 0; cell < grid.cells.size(); ++cell)
    map.cells[first + std::size_t{cell / columns} * map.columns + cell % columns] = grid.cells[cell];
  return map;
}

std::optional<Tilemap> terrain_over(const Extent& box, double meter, float down) {
  double chunk = power_of_two_from(least_chunk * meter);
  if (box.size() <= few_chunks * chunk) return {};
  const auto first = [&](double low) { return std::floor(low / chunk); };
  const auto count = [&](double low, double high) { return std::ceil(high / chunk) - first(low); };
  const auto [top, bottom] = std::minmax({wide(down) * box.low.y, wide(down) * box.high.y});
  while (count(box.low.x, box.high.x) * count(top, bottom) > most_chunks) chunk *= 2;
  Tilemap map{.cell_size = {narrow(chunk), narrow(chunk)},
              .first = {static_cast<int>(first(box.low.x)), static_cast<int>(first(top))},
              .columns = static_cast<u32>(count(box.low.x, box.high.x)),
              .tiles = {Tile{}}};
  map.cells.resize(map.columns * static_cast<std::size_t>(count(top, bottom)));
  return map;
}

}  // namespace carom::core
