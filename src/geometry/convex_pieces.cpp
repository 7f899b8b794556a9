#include "geometry/convex_pieces.hpp"

#include <utility>

#include "geometry/area.hpp"

namespace carom::core {

namespace {

void drop_corner(ConvexCell& cell, u32 corner) {
  const u32 before = (corner + cell.count - 1) % cell.count;
  u32 inner = cell.inner_sides;
  if ((inner >> corner & 1) == 0) inner &= ~(1U << before);
  cell.inner_sides = static_cast<u8>((inner & ((1U << corner) - 1)) | (inner >> (corner + 1) << corner));
  --cell.count;
  for (u32 i = corner; i < cell.count; ++i) cell.corners[i] = cell.corners[i + 1];
}

/// Rounding can flatten a corner. This drops such corners, but never the tip of a sliver, and returns whether a
/// strictly convex polygon is left.
bool survives_rounding(ConvexCell& cell, Point center) {
  const auto rounded = [&](u32 i) { return wide(narrow(cell.corners[i % cell.count] - center)); };
  for (u32 i = 0; i < cell.count && cell.count >= 3;) {
    const Point before = rounded(i + cell.count - 1);
    const Point here = rounded(i);
    const Point after = rounded(i + 1);
    if (turn(before, here, after) > 0) {
      ++i;
      continue;
    }
    if (dot(here - before, after - here) < 0 && length(here - before) > map_rounding * magnitude(here) &&
        length(after - here) > map_rounding * magnitude(here)) {
      return false;
    }
    drop_corner(cell, i);
    i = 0;
  }
  return cell.count >= 3;
}

/// The line between the two corners that are farthest apart.
Piece flattened_piece(const ConvexCell& cell, double radius) {
  std::pair ends{cell.corners[0], cell.corners[0]};
  for (u32 i = 0; i < cell.count; ++i) {
    for (u32 j = 0; j < i; ++j) {
      if (length(cell.corners[i] - cell.corners[j]) > length(ends.second - ends.first)) {
        ends = {cell.corners[j], cell.corners[i]};
      }
    }
  }
  return line_piece(ends.first, ends.second, radius);
}

}  // namespace

Piece box_piece(Point center, Point axis, Point core, double radius) {
  Piece piece{.frame = {narrow(center), {narrow(axis.x), narrow(axis.y)}}, .half = narrow(core)};
  if (piece.half.x == 0 && piece.half.y != 0) {
    piece.half = {piece.half.y, 0};
    piece.frame.rotation = {0 - piece.frame.rotation.s, piece.frame.rotation.c};
  }
  piece.radius = narrow(radius);
  piece.depth = min(piece.half.x, piece.half.y) + piece.radius;
  piece.kind = piece.half.x == 0 ? PieceKind::Circle : PieceKind::Box;
  return piece;
}

Piece line_piece(Point a, Point b, double radius) {
  const double size = length(b - a);
  return box_piece(between(a, b, 0.5), size > 0 ? (b - a) / size : Point{1, 0}, {size / 2, 0}, radius);
}

ConvexCell placed(const ConvexCell& cell, const Mapping& place) {
  ConvexCell image{.count = cell.count};
  const bool mirrors = place.mirrors();
  for (u32 i = 0; i < cell.count; ++i) {
    // Under a mirror, corners are taken in reverse, so each side is indexed by its other end.
    const u32 corner = mirrors ? cell.count - 1 - i : i;
    const u32 side = mirrors ? (corner + cell.count - 1) % cell.count : i;
    image.corners[i] = place(cell.corners[corner]);
    image.inner_sides |= static_cast<u8>((u32{cell.inner_sides} >> side & 1U) << i);
  }
  return image;
}

Piece hull_piece(ConvexCell& cell, double radius, Hull& hull) {
  const ConvexCell whole = cell;
  Moments moments(cell.corners[0]);
  moments.add_polygon(std::span(cell.corners).first(cell.count));
  const Point center = wide(narrow(moments.centroid()));
  if (!(moments.weight() > 0) || !survives_rounding(cell, center)) {
    cell.inner_sides = u32{whole.inner_sides} + 1 == 1U << whole.count ? 3 : 0;
    return flattened_piece(whole, radius);
  }
  Piece piece{.frame = {narrow(center)}, .radius = narrow(radius), .hull = &hull, .kind = PieceKind::Hull};
  double depth = infinity;
  hull.count = cell.count;
  for (u32 i = 0; i < cell.count; ++i) {
    const Point normal = side_normal(cell.corners[i], cell.corners[(i + 1) % cell.count]);
    hull.corners[i] = narrow(cell.corners[i] - center);
    hull.normals[i] = narrow(normal);
    piece.half = max(piece.half, max(hull.corners[i], -hull.corners[i]));
    depth = std::min(depth, dot(normal, cell.corners[i] - center));
  }
  for (u32 i = cell.count; i < most_corners; ++i) {
    hull.corners[i] = hull.corners[i - 1];
    hull.normals[i] = hull.normals[i - 1];
  }
  piece.depth = narrow(std::max(depth, 0.0) + radius);
  return piece;
}

}  // namespace carom::core
