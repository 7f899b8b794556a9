// Turns a user's shape into convex pieces.
#pragma once

#include <memory>
#include <span>

#include "base/array.hpp"
#include "base/tolerances.hpp"
#include "carom/shapes.hpp"
#include "geometry/area.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/piece.hpp"

namespace carom::core {

/// The most points in one polygon or chain.
inline constexpr u32 most_points = 100'000;
inline constexpr u32 most_region_points = 4'000'000;

/// What a polygon or a chain needs beyond one `Piece`. It never changes once built, so worlds share it.
struct Parts {
  Heap heap;
  /// Whether this is the base of a `TileGrid`. The other members are then empty.
  bool is_grid = false;
  /// The hull that a convex polygon's piece points at. The other members are then empty.
  Hull only_hull{};
  /// A chain's segments are in their order, without those between repeated points.
  Array<Piece> pieces{heap};
  /// For each piece, bit `i` is set where side `i` of its core borders other pieces and so is not on the surface.
  Array<u8> inner_sides{heap};
  /// What the pieces point into.
  Array<Hull> hulls{heap};
  /// Over the pieces, in the body's frame.
  BoxTree tree{heap};
  /// The shape's area over the sum of its pieces', which overlap where they have a radius.
  float own_share = 1;
};

/// A shape as it sits on a body.
struct Outline {
  /// The only piece; or, where there are several, a box around them all.
  Piece piece{};
  std::shared_ptr<const Parts> parts{};
  Area area{};

  [[nodiscard]] bool is_compound() const { return parts != nullptr && (parts->pieces.size() > 1 || parts->is_grid); }
  /// How much of an area that was measured piece by piece is the shape's.
  [[nodiscard]] float own_share() const { return parts == nullptr ? 1 : parts->own_share; }
  /// Of a tilemap this gives only the box around it. parts.hpp reaches the pieces of any outline.
  [[nodiscard]] std::span<const Piece> pieces() const {
    return parts != nullptr && parts->pieces.size() > 1 ? std::span<const Piece>(parts->pieces) : std::span(&piece, 1);
  }
};

/// Throws an `Error` for the argument "shape" unless the shape is finite, within the range, not too small and, for a
/// polygon, simple. Repeated and collinear points are fine.
void check_shape(const Shape& shape, const Tolerances& tolerances);

/// Builds a checked shape other than a tilemap, with each of its points `p` at `origin + map * p`. The map may scale,
/// shear and mirror; radii grow by its longest axis. It never throws an `Error`, however the map squashes the shape: a
/// piece that is too thin for floats becomes a line, even within a polygon. Circles, unsheared boxes, capsules and
/// segments allocate nothing. `line_radius` thickens a segment or a chain.
Outline build_outline(const Shape& shape, const Matrix& map, Vec2 origin, const Heap& heap, float line_radius = 0);

}  // namespace carom::core
