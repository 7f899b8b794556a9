#include "geometry/tiles/cut_cells.hpp"

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "geometry/convex_pieces.hpp"
#include "geometry/regions/clipping.hpp"
#include "geometry/regions/flattening.hpp"

namespace carom::core {

namespace {

/// In metres, on each side. It is enough to keep a tile's line from being dust.
constexpr double line_thickness = 0.002;
/// In cells: what rounding may add to a tile's reach.
constexpr double reach_rounding = 1e-4;

// The cell and all that its tile covers, in cells. A cut may lie anywhere in it.
Extent room_of(const std::vector<Outline>& outlines, const Mapping& to_cells) {
  Extent room{{-0.5, -0.5}, {0.5, 0.5}};
  for (const Outline& outline : outlines) {
    for (const Piece& piece : outline.pieces()) room.add(extent_of(bounds_of(piece, {})).mapped(to_cells));
  }
  return room.reach() < 0.5 + reach_rounding ? Extent{{-0.5, -0.5}, {0.5, 0.5}} : room;
}

Mapping tile_to_cells(Vec2 cell_size, float down) {
  return {{1 / wide(cell_size.x), 0}, {0, wide(down) / wide(cell_size.y)}};
}

std::vector<ConvexCell> convex_cells_of(const Patches& patches) {
  std::vector<ConvexCell> cells;
  for (const Patch& patch : patches) {
    const std::vector<ConvexCell> more = decompose(ring_of(patch));
    cells.insert(cells.end(), more.begin(), more.end());
  }
  return cells;
}

void build_pieces(const TileSet& set, const TileKind& kind, const Patches& patches, CutCell& cut) {
  const std::vector<ConvexCell> cells = convex_cells_of(patches);
  const Mapping place = Mapping{set.across, set.along} * cell_lattice.to_plane();
  const auto count = static_cast<u32>(cells.size());
  cut.hulls.reserve_exactly(count);
  cut.hulls.resize(count);
  cut.pieces.reserve_exactly(count);
  for (u32 i = 0; i < count; ++i) {
    ConvexCell image = placed(cells[i], place);
    TilePiece& piece = cut.pieces.push_back({hull_piece(image, 0, cut.hulls[i])});
    piece.inner_sides = image.inner_sides;
    find_borders(set, piece);
  }
  if (kind.sides.is_listed() && kind.sides.bits != side::all) return;
  for (const Patch& patch : patches) cut.closed.append(closed_stretches(patch));
}

void check_cut(const Tilemap& map, const CutTile& cut, std::map<TileIndex, double>& reaches) {
  const auto column = static_cast<u64>(i64{cut.cell.column} - map.first.column);
  const auto row = static_cast<u64>(i64{cut.cell.row} - map.first.row);
  if (column >= map.columns || row >= map.cells.size() / map.columns) throw Error("cell", "is outside the map");
  const TileIndex tile = map.cells[static_cast<std::size_t>(row * map.columns + column)];
  if (tile == 0 || map.tiles[tile - 1].trigger) throw Error("cell", "must have a tile that is no trigger");
  double& reach = reaches[tile];
  if (reach == 0)
    reach = room_of(outlines_of(map.tiles[tile - 1], map.cell_size, 1), tile_to_cells(map.cell_size, 1)).reach();
  std::size_t points = 0;
  for (const Contour& contour : cut.outlines) {
    for (const Vec2 point : contour.points) check_within("outlines", point, narrow(reach + reach_rounding));
    points += contour.points.size();
  }
  if (points > most_points) throw Error("outlines", "must have at most " + std::to_string(most_points) + " points");
  const std::size_t pieces = convex_cells_of(patches_of(cut)).size();
  if (pieces == 0) throw Error("outlines", "have no area");
  if (pieces > std::size_t{1} << cut_piece_bits(map.cells.size()))
    throw Error("outlines", "make too many convex pieces for a map of this many cells");
}

}  // namespace

void check_cuts(const Tilemap& map) {
  std::map<TileIndex, double> reaches;
  std::vector<std::pair<int, int>> cells;
  for (const CutTile& cut : map.cuts) {
    try {
      check_cut(map, cut, reaches);
    } catch (const Error& error) {
      throw Error("shape.cuts[" + std::to_string(cells.size()) + "]." + error.argument(), error.cause());
    }
    cells.emplace_back(cut.cell.row, cut.cell.column);
  }
  sort_items(cells);
  if (std::adjacent_find(cells.begin(), cells.end()) != cells.end()) throw Error("shape.cuts", "name a cell twice");
}

Patches patches_of(const CutTile& cut) {
  return combine(cell_lattice.rounded(point_loops_of(cut.outlines)), {}, Boolean::Odd).patches;
}

Patches patches_of(const CutCell& cut) {
  Patches patches;
  u32 start = 0;
  for (const auto [end, is_hole] : cut.loops) {
    if (!is_hole) patches.emplace_back();
    patches.back().emplace_back(cut.corners.begin() + std::exchange(start, end), cut.corners.begin() + end);
  }
  return patches;
}

void store_cut(TileGrid& grid, u32 cell, const Patches& patches) {
  if (const CutCell* old = grid.cuts[cell]) grid.cut_corners -= old->corners.size();
  if (patches.empty()) return grid.cuts.set(cell, nullptr, grid.heap);
  const auto cut = make_shared_on<CutCell>(grid.heap, grid.heap);
  for (const Patch& patch : patches) {
    for (const Loop& loop : patch) {
      cut->corners.append(loop);
      cut->loops.push_back({cut->corners.size(), &loop != patch.data()});
    }
  }
  if (!grid.set->kinds.empty()) build_pieces(*grid.set, grid.set->kinds[grid.cells[cell]], patches, *cut);
  grid.cut_corners += cut->corners.size();
  grid.cuts.set(cell, cut, grid.heap);
}

// The patch is on the left of each side, so a side's direction says whether it faces out of the cell.
std::vector<ClosedStretch> closed_stretches(const Patch& patch) {
  std::vector<ClosedStretch> closed;
  const auto add = [&](u32 border, int low, int high) {
    if (low < high) closed.push_back({border, {narrow(low * cell_lattice.unit), narrow(high * cell_lattice.unit)}});
  };
  const Loop& loop = patch[0];
  for (Node from = loop.back(); const Node to : loop) {
    if (from.x == to.x && to.x == -half_cell) add(0, to.y, from.y);
    if (from.x == to.x && to.x == half_cell) add(1, from.y, to.y);
    if (from.y == to.y && to.y == -half_cell) add(2, from.x, to.x);
    if (from.y == to.y && to.y == half_cell) add(3, to.x, from.x);
    from = to;
  }
  return closed;
}

Mapping cells_to_shape(const TileSet& set) {
  const Mapping linear{{wide(set.source.cell_size.x), 0}, {0, wide(set.down * set.source.cell_size.y)}};
  return {linear.x, linear.y, linear({set.source.first.column + 0.5, set.source.first.row + 0.5})};
}

Mapping lattice_to_cells(const TileGrid& grid, u32 cell) {
  const u32 row = cell / grid.columns();
  return {{cell_lattice.unit, 0},
          {0, cell_lattice.unit},
          {static_cast<double>(cell % grid.columns()), static_cast<double>(row)}};
}

double overhang_of(const TileSet& set) {
  const double overhang = extent_of(set.reach).reach() - 0.5;
  return overhang < reach_rounding ? 0 : overhang + reach_rounding;
}

CellRange cells_within(const TileSet& set, const Extent& box) {
  const auto first = [](double low, u32 count) {
    return static_cast<int>(std::clamp(std::ceil(low - 0.5), 0.0, 1.0 * count));
  };
  const auto last = [](double high, u32 count) {
    return static_cast<int>(std::clamp(std::floor(high + 0.5), -1.0, count - 1.0));
  };
  return {first(box.low.x, set.source.columns), last(box.high.x, set.source.columns), first(box.low.y, set.rows),
          last(box.high.y, set.rows)};
}

const Patches& CellReader::of_tile(TileIndex tile) {
  const auto [place, is_new] = tiles_.try_emplace(tile);
  const TileSet& set = *grid_.set;
  if (!is_new || tile == 0 || set.source.tiles[tile - 1].trigger) return place->second;
  const Tile& source = set.source.tiles[tile - 1];
  if (source.shapes.empty() && source.form == TileForm::Full && source.collision_scale == Vec2{1, 1})
    return place->second = {
               {{{-half_cell, -half_cell}, {half_cell, -half_cell}, {half_cell, half_cell}, {-half_cell, half_cell}}}};
  const std::vector<Outline> outlines = outlines_of(source, set.source.cell_size, set.down);
  const Mapping to_cells = tile_to_cells(set.source.cell_size, set.down);
  PointLoops loops;
  for (const Outline& outline : outlines) {
    for (PointLoop& loop : flattened(outline, curve_tolerance * meter_, line_thickness * meter_))
      loops.push_back(std::move(loop));
  }
  loops = clipped(mapped(std::move(loops), to_cells), room_of(outlines, to_cells));
  place->second = combine(cell_lattice.rounded(loops), {}, Boolean::Union).patches;
  smooth(place->second, half_cell);
  return place->second;
}

Patches CellReader::of_cell(u32 cell) {
  const CutCell* cut = grid_.cuts[cell];
  return cut != nullptr ? patches_of(*cut) : of_tile(grid_.cells[cell]);
}

PointLoops CellReader::within(const Extent& box) {
  const TileSet& set = *grid_.set;
  const Mapping to_shape = cells_to_shape(set);
  const CellRange range = cells_within(set, box.mapped(to_shape.inverse()).grown(overhang_of(set)));
  PointLoops loops;
  for (int row = range.first_row; row <= range.last_row; ++row) {
    for (int column = range.first_column; column <= range.last_column; ++column) {
      const u32 cell = static_cast<u32>(row) * grid_.columns() + static_cast<u32>(column);
      if (grid_.cells[cell] == 0) continue;
      for (const Patch& patch : of_cell(cell)) append_mapped(patch, lattice_to_cells(grid_, cell), loops);
    }
  }
  return mapped(std::move(loops), to_shape);
}

}  // namespace carom::core
