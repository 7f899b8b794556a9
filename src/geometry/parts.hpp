// The pieces of any outline, by their numbers.
#pragma once

#include "geometry/tiles/tile_grid.hpp"

namespace carom::core {

/// After an edit a pair may name a piece that is gone.
inline bool has_part(const Outline& outline, u32 part) {
  const TileGrid* grid = tiles_of(outline);
  return grid != nullptr ? grid->has_part(part) : part < outline.pieces().size();
}

inline Piece piece_at(const Outline& outline, u32 part) {
  const TileGrid* grid = tiles_of(outline);
  return grid != nullptr ? grid->piece_at(part) : outline.pieces()[part];
}

/// Null unless the part is a tile's.
inline const TileKind* tile_at(const Outline& outline, u32 part) {
  const TileGrid* grid = tiles_of(outline);
  return grid != nullptr ? &grid->kind_of(part) : nullptr;
}

/// `side` may be `none`.
inline bool is_inner_side(const Outline& outline, u32 part, u32 side) {
  if (side == none || !outline.is_compound()) return false;
  const TileGrid* grid = tiles_of(outline);
  return ((grid != nullptr ? grid->inner_sides_at(part) : u32{outline.parts->inner_sides[part]}) >> side & 1) != 0;
}

enum class Tiles : bool { Solid, All };

/// Calls `visit(part)`, in no order, for each piece whose bounds may touch `box`, which is in the outline's frame.
template <class Visit>
void search_parts(const Outline& outline, const Bounds& box, Tiles tiles, Visit visit) {
  if (!outline.is_compound()) {
    visit(0U);
  } else if (const TileGrid* grid = tiles_of(outline)) {
    grid->search(grid->range_of(box), tiles == Tiles::All, visit);
  } else {
    outline.parts->tree.search(box, visit);
  }
}

}  // namespace carom::core
