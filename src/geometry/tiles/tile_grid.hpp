// A tilemap as an outline whose pieces are made when they are asked for.
//
// A part is `cell << piece_bits | piece of the tile`, with `solo_part` added where the tile reports on its own.
#pragma once

#include <vector>

#include "base/function_ref.hpp"
#include "base/trie.hpp"
#include "geometry/outline.hpp"
#include "geometry/regions/lattice.hpp"
#include "geometry/sides.hpp"

namespace carom::core {

inline constexpr u32 solo_part = 1U << 31;
inline constexpr u32 most_cells = 1U << 26;
/// The cells of a map that can be cut share the numbers of parts evenly, up to this many bits each.
inline constexpr u32 most_piece_bits = 14;

constexpr bool is_solo(u32 part) { return part != none && (part & solo_part) != 0; }

/// A stretch of one of a cell's four borders, in cells from its middle.
struct Stretch {
  float low = huge;
  float high = -huge;
};

struct TilePiece {
  /// About the centre of its cell.
  Piece piece{};
  /// For the borders toward the column before and after, and the row before and after: the piece's side on it.
  std::array<u8, 4> border_sides{};
  std::array<Stretch, 4> borders{};
  /// In a cut cell: the sides that border other pieces of the cell.
  u8 inner_sides = 0;
};

/// A stretch of a cell's border that is solid.
struct ClosedStretch {
  u32 border;
  Stretch stretch;
};

/// What replaces a tile's shape in one cell. It never changes once built.
struct CutCell {
  struct LoopEnd {
    u32 end;
    bool is_hole;
  };

  Heap heap;
  /// Its patches, on `cell_lattice`.
  Array<Node> corners{heap};
  Array<LoopEnd> loops{heap};
  /// Derived.
  Array<TilePiece> pieces{heap};
  Array<Hull> hulls{heap};
  Array<ClosedStretch> closed{heap};
};

enum class GridRole : u8 {
  Plain,
  /// A tilemap whose parts are numbered so as to leave room for cut cells.
  Cuttable,
  /// Not a tilemap to users, but a large region in chunks, so that a cut costs by its own size.
  Terrain,
};

struct TileKind {
  u32 first_piece = 0;
  u32 piece_count = 0;
  bool trigger = false;
  bool solo = false;
  /// The tile is one upright box as wide as its cell, in a map whose rows run along +x. So a run of them is one box.
  bool joins = false;
  SideList sides{};
  std::optional<Material> material{};
  Tag tag = 0;
  /// The part of each border that the tile covers.
  std::array<Stretch, 4> closed{};
};

/// All of a tilemap but its cells, as it sits on a body. It never changes once built.
struct TileSet {
  Heap heap;
  /// As it was given, without `cells` and `cuts`.
  Tilemap source{};
  u32 rows = 0;
  /// 1 or -1: the way that rows run along y.
  float down = 1;
  GridRole role = GridRole::Plain;
  /// By `TileIndex`, so the first has no pieces.
  Array<TileKind> kinds{heap};
  Array<TilePiece> pieces{heap};
  /// What the pieces point into.
  std::vector<Outline, HeapAllocator<Outline>> outlines{heap};
  u32 piece_bits = 0;
  bool any_trigger = false;
  bool any_sided = false;

  /// The centre of the first cell, and the steps to the next column and row.
  Point origin{};
  Point across{};
  Point along{};
  /// Dotted with a displacement, these give it in columns and in rows.
  Point to_columns{};
  Point to_rows{};
  /// What the tiles cover, in cells from their centres.
  Bounds reach{};

  [[nodiscard]] Point in_cells(Point displacement) const {
    return {dot(to_columns, displacement), dot(to_rows, displacement)};
  }
  [[nodiscard]] Point center_of(double column, double row) const { return origin + (column * across + row * along); }
};

/// A range of cells, both ends included. It is empty if a first index is beyond its last.
struct CellRange {
  int first_column, last_column, first_row, last_row;
};

struct TileGrid : Parts {
  std::shared_ptr<const TileSet> set{};
  Paged<TileIndex, 12> cells{heap};
  /// Only for cells that have a tile which is no trigger.
  Trie<CutCell> cuts{};
  /// How many corners those have.
  u64 cut_corners = 0;

  [[nodiscard]] bool is_terrain() const { return set->role == GridRole::Terrain; }
  /// The pieces of a cell, about its centre.
  [[nodiscard]] std::span<const TilePiece> pieces_in(u32 cell) const {
    if (const CutCell* cut = cuts[cell]) return cut->pieces;
    const TileKind& kind = set->kinds[cells[cell]];
    return {set->pieces.data() + kind.first_piece, kind.piece_count};
  }
  [[nodiscard]] u32 columns() const { return set->source.columns; }
  [[nodiscard]] u32 cell_of(u32 part) const { return (part & ~solo_part) >> set->piece_bits; }
  [[nodiscard]] Cell place_of(u32 cell) const {
    const Cell first = set->source.first;
    return {first.column + static_cast<int>(cell % columns()), first.row + static_cast<int>(cell / columns())};
  }
  /// `none` outside the map.
  [[nodiscard]] u32 index_of(Cell place) const;

  /// Whether the part's cell still holds such a piece. The next four functions require that.
  [[nodiscard]] bool has_part(u32 part) const {
    if (part == none || cell_of(part) >= cells.size()) return false;
    return (part & ((1U << set->piece_bits) - 1)) < pieces_in(cell_of(part)).size() &&
           kind_of(part).solo == is_solo(part);
  }
  [[nodiscard]] const TileKind& kind_of(u32 part) const { return set->kinds[cells[cell_of(part)]]; }
  [[nodiscard]] const TilePiece& pattern_of(u32 part) const {
    return pieces_in(cell_of(part))[part & ((1U << set->piece_bits) - 1)];
  }
  [[nodiscard]] Piece piece_at(u32 part) const {
    Piece piece = pattern_of(part).piece;
    const u32 row = cell_of(part) / columns();
    piece.frame.position = narrow(set->center_of(cell_of(part) - row * columns(), row) + wide(piece.frame.position));
    return piece;
  }
  /// As `Parts::inner_sides`: the sides that a neighbour covers.
  [[nodiscard]] u32 inner_sides_at(u32 part) const;

  /// The cells whose tiles may touch a box in the outline's frame.
  [[nodiscard]] CellRange range_of(const Bounds& box) const;

  /// Calls `visit(part)` in the order of the cells.
  template <class Visit>
  void search(const CellRange& range, bool triggers, Visit visit) const {
    for (int row = range.first_row; row <= range.last_row; ++row) {
      for (int column = range.first_column; column <= range.last_column; ++column) {
        const u32 cell = static_cast<u32>(row) * columns() + static_cast<u32>(column);
        if (cells[cell] == 0) continue;
        const TileKind& kind = set->kinds[cells[cell]];
        if (kind.trigger && !triggers) continue;
        const u32 first = cell << set->piece_bits | (kind.solo ? solo_part : 0);
        const auto count = static_cast<u32>(pieces_in(cell).size());
        for (u32 part = first; part != first + count; ++part) visit(part);
      }
    }
  }

  /// As `search` without triggers, but calls `visit(part, piece, cells, kind)` once for each run of tiles that join.
  template <class Visit>
  void search_runs(const CellRange& range, Visit visit) const {
    for (int row = range.first_row; row <= range.last_row; ++row) {
      const u32 start = static_cast<u32>(row) * columns();
      for (int column = range.first_column; column <= range.last_column; ++column) {
        const u32 cell = start + static_cast<u32>(column);
        const TileIndex tile = cells[cell];
        if (tile == 0 || set->kinds[tile].trigger) continue;
        const TileKind& kind = set->kinds[tile];
        u32 run = 1;
        const bool joins = kind.joins && cuts[cell] == nullptr;
        while (joins && column + static_cast<int>(run) <= range.last_column && cells[cell + run] == tile &&
               cuts[cell + run] == nullptr) {
          ++run;
        }
        const std::span<const TilePiece> patterns = pieces_in(cell);
        for (u32 i = 0; i < patterns.size(); ++i) {
          Piece piece = patterns[i].piece;
          piece.frame.position = narrow(set->center_of(column + 0.5 * (run - 1), row) + wide(piece.frame.position));
          piece.half.x *= static_cast<float>(run);
          visit((cell << set->piece_bits | (kind.solo ? solo_part : 0)) + i, piece, run, &kind);
        }
        column += static_cast<int>(run) - 1;
      }
    }
  }

  /// These visit at least the parts that a moving box reaches by the fraction `limit`, or that are within the distance
  /// `limit` of a box, roughly nearest first. `visit` may lower the limit.
  void walk_along(const Bounds& start, Vec2 motion, const double& limit, bool triggers,
                  FunctionRef<void(u32)> visit) const;
  void walk_around(const Bounds& start, const double& limit, bool triggers, FunctionRef<void(u32)> visit) const;
};

/// Null for any other outline.
inline const TileGrid* tiles_of(const Outline& outline) {
  return outline.parts != nullptr && outline.parts->is_grid ? static_cast<const TileGrid*>(outline.parts.get())
                                                            : nullptr;
}

/// Throws as `check_shape` does. It leaves the materials to the caller.
void check_tilemap(const Tilemap& map, const Tolerances& tolerances);
/// Holds a checked map's cells and source, and cannot be used otherwise until `placed_tiles`.
Outline unplaced_tiles(const Tilemap& map, float down, GridRole role, const Heap& heap);
/// As `build_outline`. The result shares its cells with `grid`.
Outline placed_tiles(const TileGrid& grid, const Matrix& map, Vec2 origin);
Tilemap tilemap_of(const TileGrid& grid);
/// The most convex pieces in a cut cell of a map with this many cells, as a power of two.
u32 cut_piece_bits(std::size_t cells);
/// A tile's shapes, as they lie about the centre of its cell before the map is placed.
std::vector<Outline> outlines_of(const Tile& tile, Vec2 cell_size, float down);
/// Fills in the borders of its cell that a piece lies on.
void find_borders(const TileSet& set, TilePiece& tile);
/// Gives a cell a whole tile. Copies a shared grid first, so that other users of the outline see no change.
void set_tile(Outline& outline, u32 cell, TileIndex tile);

}  // namespace carom::core
