// Checks a tilemap, and builds its grid: what tile_grid.hpp declares outside `TileGrid`.
#include <string>

#include "base/checks.hpp"
#include "geometry/tiles/cut_cells.hpp"

namespace carom::core {

namespace {

constexpr float most_collision_scale = 16;
/// In cells from a tile's centre. Every search looks this much farther.
constexpr float most_tile_reach = 64;
constexpr std::size_t most_tile_pieces = 256;
constexpr std::int64_t farthest_cell = 1 << 30;

Shape widened(const SimpleShape& shape) {
  return std::visit([](const auto& each) { return Shape{each}; }, shape);
}

std::vector<TileShape> shapes_of(const Tile& tile, Vec2 size, float down) {
  if (!tile.shapes.empty()) return tile.shapes;
  if (tile.form == TileForm::Full) return {{Box{size.x, size.y}}};
  const Vec2 corner{0.5f * size.x, 0.5f * down * size.y};
  const float peak = tile.form == TileForm::RisingSlope ? corner.x : -corner.x;
  return {{Polygon{{{-corner.x, corner.y}, corner, {peak, -corner.y}}}}};
}

Outline outline_in_tile(const TileShape& shape, const Tile& tile, const Matrix& map, const Heap& heap) {
  const Matrix scaled = map * Matrix{{tile.collision_scale.x, 0}, {0, tile.collision_scale.y}};
  return build_outline(widened(shape.shape), scaled * matrix_of(rotation_of(shape.angle)), scaled * shape.offset, heap);
}

// Returns how many pieces it has.
std::size_t check_tile(const Tile& tile, Vec2 cell_size, const Tolerances& tolerances) {
  if (tile.form > TileForm::FallingSlope) throw Error("form", "is not a form");
  check_sides(tile.solid_sides);
  for (const float scale : {tile.collision_scale.x, tile.collision_scale.y}) {
    check_between("collision_scale", scale, 1e-3f, most_collision_scale);
  }
  std::size_t pieces = 0;
  for (const TileShape& shape : tile.shapes) {
    check_shape(widened(shape.shape), tolerances);
    check_within("offset", shape.offset, tolerances.range);
    check_within("angle", shape.angle, largest_angle);
    const Outline outline = outline_in_tile(shape, tile, {}, Heap());
    const Bounds allowed{-most_tile_reach * cell_size, most_tile_reach * cell_size};
    if (!contains(allowed, bounds_of(outline.piece, {}))) {
      throw Error("shapes", "must be within " + text_of(most_tile_reach) + " cells of the tile's centre");
    }
    pieces += outline.pieces().size();
    if (pieces > most_tile_pieces) {
      throw Error("shapes", "must make at most " + std::to_string(most_tile_pieces) + " convex pieces");
    }
  }
  return pieces;
}

void add_piece(TileSet& set, TileKind& kind, const Piece& piece) {
  TilePiece& tile = set.pieces.push_back({piece});
  ++kind.piece_count;
  find_borders(set, tile);
  const bool closes = !kind.trigger && (!kind.sides.is_listed() || kind.sides.bits == side::all);
  for (u32 border = 0; border < 4 && closes; ++border) {
    const auto size = [](Stretch stretch) { return wide(stretch.high) - wide(stretch.low); };
    if (size(tile.borders[border]) > size(kind.closed[border])) kind.closed[border] = tile.borders[border];
  }
  const Hull core = core_of(piece);
  const Vec2 skin = piece.radius * Vec2{narrow(length(set.to_columns)), narrow(length(set.to_rows))};
  for (u32 i = 0; i < core.count; ++i) {
    const Vec2 corner = narrow(set.in_cells(wide(apply(piece.frame, core.corners[i]))));
    set.reach = merged(set.reach, {corner - skin, corner + skin});
  }
}

void add_kind(TileSet& set, const Tile& tile, const Matrix& map) {
  TileKind& kind = set.kinds.push_back({.first_piece = set.pieces.size(),
                                        .trigger = tile.trigger,
                                        .solo = tile.trigger || tile.tag != 0,
                                        .sides = list_of(tile.solid_sides),
                                        .material = tile.material,
                                        .tag = tile.tag});
  for (const TileShape& shape : shapes_of(tile, set.source.cell_size, set.down)) {
    const Outline& outline = set.outlines.emplace_back(outline_in_tile(shape, tile, map, set.heap));
    for (const Piece& piece : outline.pieces()) add_piece(set, kind, piece);
  }
  const Piece& first = set.pieces[kind.first_piece].piece;
  kind.joins = !kind.solo && kind.piece_count == 1 && first.kind == PieceKind::Box && first.radius == 0 &&
               first.half.y > 0 && first.frame.rotation == Rotation{} && set.across == Point{2 * wide(first.half.x), 0};
  set.any_trigger |= tile.trigger;
  set.any_sided |= kind.sides.is_listed();
  set.piece_bits = std::max(set.piece_bits, static_cast<u32>(std::bit_width(kind.piece_count - 1)));
}

Piece box_around(const TileSet& set) {
  Bounds all = empty_bounds;
  for (const double column : {wide(set.reach.min.x), set.source.columns - 1 + wide(set.reach.max.x)}) {
    for (const double row : {wide(set.reach.min.y), set.rows - 1 + wide(set.reach.max.y)}) {
      const Vec2 corner = narrow(set.center_of(column, row));
      all = merged(all, {corner, corner});
    }
  }
  const Vec2 center = center_of(all);
  const float rounding = narrow(4 * float_spacing * (magnitude(wide(all.min)) + magnitude(wide(all.max))));
  const Vec2 half = grown(all, rounding).max - center;
  return {.frame = {center}, .half = half, .depth = min(half.x, half.y), .kind = PieceKind::Box};
}

}  // namespace

void find_borders(const TileSet& set, TilePiece& tile) {
  constexpr double flush = 1e-4;
  const Hull core = core_of(tile.piece);
  if (tile.piece.radius > 0 || core.count < 3) return;
  for (u32 side = 0; side < core.count; ++side) {
    const Point from = set.in_cells(wide(apply(tile.piece.frame, core.corners[side])));
    const Point to = set.in_cells(wide(apply(tile.piece.frame, core.corners[(side + 1) % core.count])));
    for (u32 border = 0; border < 4; ++border) {
      const auto across = border < 2 ? &Point::x : &Point::y;
      const auto along = border < 2 ? &Point::y : &Point::x;
      const double place = border % 2 == 0 ? -0.5 : 0.5;
      const bool faces_out = set.in_cells(wide(tile.piece.frame.position)).*across * place < 0.25;
      if (!faces_out || std::fabs(from.*across - place) > flush || std::fabs(to.*across - place) > flush) continue;
      tile.border_sides[border] = static_cast<u8>(side);
      tile.borders[border] = {narrow(std::min(from.*along, to.*along)), narrow(std::max(from.*along, to.*along))};
    }
  }
}

std::vector<Outline> outlines_of(const Tile& tile, Vec2 cell_size, float down) {
  std::vector<Outline> outlines;
  for (const TileShape& shape : shapes_of(tile, cell_size, down))
    outlines.push_back(outline_in_tile(shape, tile, {}, Heap()));
  return outlines;
}

u32 cut_piece_bits(std::size_t cells) {
  return std::min(31 - static_cast<u32>(std::bit_width(cells)), most_piece_bits);
}

void check_tilemap(const Tilemap& map, const Tolerances& tolerances) {
  check_between("shape.cell_size", map.cell_size.x, 10 * tolerances.smallest, tolerances.range);
  check_between("shape.cell_size", map.cell_size.y, 10 * tolerances.smallest, tolerances.range);
  if (map.cells.empty() || map.cells.size() > most_cells) {
    throw Error("shape.cells", "must number from 1 to " + std::to_string(most_cells));
  }
  if (map.columns == 0 || map.cells.size() % map.columns != 0) {
    throw Error("shape.cells",
                std::to_string(map.cells.size()) + " do not make whole rows of " + std::to_string(map.columns));
  }
  const auto check_extent = [&](std::int64_t first, std::size_t count, float size) {
    const std::int64_t farthest = std::max(-first, first + static_cast<std::int64_t>(count));
    if (farthest > farthest_cell || static_cast<float>(farthest) * size > tolerances.range) {
      throw Error("shape", "the map must lie within " + text_of(tolerances.range) + " of its origin");
    }
  };
  check_extent(map.first.column, map.columns, map.cell_size.x);
  check_extent(map.first.row, map.cells.size() / map.columns, map.cell_size.y);
  if (map.tiles.size() > std::numeric_limits<TileIndex>::max()) throw Error("shape.tiles", "must be at most 65535");
  for (std::size_t i = 0; i < map.tiles.size(); ++i) {
    try {
      const std::size_t pieces = std::max<std::size_t>(check_tile(map.tiles[i], map.cell_size, tolerances), 1);
      if (u64{map.cells.size()} << std::bit_width(pieces - 1) >= solo_part) {
        throw Error("shapes", "make too many convex pieces for a map of this many cells");
      }
    } catch (const Error& error) {
      throw Error("shape.tiles[" + std::to_string(i) + "]." + error.argument(), error.cause());
    }
  }
  const auto highest = std::max_element(map.cells.begin(), map.cells.end());
  if (*highest > map.tiles.size()) {
    throw Error("shape.cells[" + std::to_string(highest - map.cells.begin()) + "]",
                "there is no tile " + std::to_string(*highest) + " among " + std::to_string(map.tiles.size()));
  }
  check_cuts(map);
}

Outline unplaced_tiles(const Tilemap& map, float down, GridRole role, const Heap& heap) {
  const auto grid = make_shared_on<TileGrid>(heap, TileGrid{{.heap = heap, .is_grid = true}});
  grid->set = make_shared_on<TileSet>(heap, TileSet{heap,
                                                    {map.cell_size, map.first, map.columns, {}, map.tiles},
                                                    static_cast<u32>(map.cells.size() / map.columns),
                                                    down,
                                                    map.cuts.empty() ? role : std::max(role, GridRole::Cuttable)});
  grid->cells.assign(map.cells);
  grid->cuts = Trie<CutCell>(grid->cells.size());
  for (const CutTile& cut : map.cuts) store_cut(*grid, grid->index_of(cut.cell), patches_of(cut));
  return {.parts = grid};
}

Outline placed_tiles(const TileGrid& grid, const Matrix& map, Vec2 origin) {
  const TileSet& old = *grid.set;
  const auto built = make_shared_on<TileSet>(grid.heap, TileSet{grid.heap, old.source, old.rows, old.down, old.role});
  TileSet& set = *built;
  set.across = wide(set.source.cell_size.x) * wide(map.x);
  set.along = wide(set.down * set.source.cell_size.y) * wide(map.y);
  set.origin = wide(origin) + ((set.source.first.column + 0.5) * set.across + (set.source.first.row + 0.5) * set.along);
  // A map that rounding has squashed flat is searched as if it had a tiny area.
  const double area = cross(set.across, set.along);
  const double divisor = std::copysign(std::max(std::fabs(area), 1e-12 * length(set.across) * length(set.along)), area);
  set.to_columns = -perpendicular(set.along) / divisor;
  set.to_rows = perpendicular(set.across) / divisor;
  set.reach = {{-0.5f, -0.5f}, {0.5f, 0.5f}};
  set.kinds.push_back({});
  if (set.role != GridRole::Plain) set.piece_bits = cut_piece_bits(grid.cells.size());
  for (const Tile& tile : set.source.tiles) add_kind(set, tile, map);

  const auto placed = make_shared_on<TileGrid>(grid.heap, grid);
  placed->set = built;
  grid.cuts.for_each([&](u32 cell, const CutCell& cut) { store_cut(*placed, cell, patches_of(cut)); });
  const Piece box = box_around(set);
  return {box, placed, {.centroid = box.frame.position}};
}

Tilemap tilemap_of(const TileGrid& grid) {
  Tilemap map = grid.set->source;
  map.cells.resize(grid.cells.size());
  for (u32 cell = 0; cell < grid.cells.size(); ++cell) map.cells[cell] = grid.cells[cell];
  grid.cuts.for_each([&](u32 cell, const CutCell& cut) {
    map.cuts.push_back({grid.place_of(cell), contours_of(loops_of(patches_of(cut)), cell_lattice.to_plane())});
  });
  return map;
}

void set_tile(Outline& outline, u32 cell, TileIndex tile) {
  // Releasing a temporary copy synchronises with the reads that another thread made before it released its own copy.
  const bool shared = std::shared_ptr(outline.parts).use_count() > 2;
  if (shared) outline.parts = make_shared_on<TileGrid>(outline.parts->heap, *tiles_of(outline));
  TileGrid& grid = *const_cast<TileGrid*>(tiles_of(outline));
  store_cut(grid, cell, {});
  grid.cells.edit(cell) = tile;
}

}  // namespace carom::core
