// A grid of tiles as one shape.
#pragma once

#include <optional>

#include "carom/simple_shapes.hpp"
#include "carom/surface.hpp"

// X11 defines a macro of this name.
#pragma push_macro("TileShape")
#undef TileShape

namespace carom {

/// In world units, from the centre of its cell.
struct TileShape {
  SimpleShape shape{};
  Vec2 offset{};
  float angle = 0;
};

enum class TileForm : std::uint8_t {
  Full,
  /// From the bottom left corner to the top right one, solid below.
  RisingSlope,
  /// From the top left corner to the bottom right one, solid below.
  FallingSlope,
};

/// A kind of tile. Triggers and those with a tag report cell by cell; all others together count as one collider.
struct Tile {
  TileForm form = TileForm::Full;
  /// If there are any, they replace `form`.
  std::vector<TileShape> shapes{};
  /// Shrinks or grows it about the centre of its cell, by at most 16.
  Vec2 collision_scale{1, 1};
  /// These two replace the collider's.
  std::optional<Sides> solid_sides{};
  std::optional<Material> material{};
  bool trigger = false;
  /// Unless it is 0, it replaces the collider's in events and hits.
  Tag tag = 0;
};

/// 0 is an empty cell, and `n` is `Tilemap::tiles[n - 1]`.
using TileIndex = std::uint16_t;

/// What is left in a cell that has been carved or filled. It has the surface of the cell's tile.
struct CutTile {
  Cell cell{};
  /// As those of a `Region`, in columns and rows from the centre of the cell.
  std::vector<Contour> outlines{};
};

/// Cell (0, 0) has its top left corner at the collider's origin. Columns run toward +x and rows away from the world's
/// `up`. It has no seams and no weight, and two tilemaps never meet.
struct Tilemap {
  Vec2 cell_size{1, 1};
  /// The top left cell, which may be negative.
  Cell first{};
  std::uint32_t columns = 0;
  /// Row after row from the top: a multiple of `columns`, and at most 2^26.
  std::vector<TileIndex> cells{};
  std::vector<Tile> tiles{};
  std::vector<CutTile> cuts{};
};

}  // namespace carom

#pragma pop_macro("TileShape")
