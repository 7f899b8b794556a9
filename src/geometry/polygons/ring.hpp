// The boundary of a polygon: its true corners, and whether it is simple.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "geometry/precise.hpp"

namespace carom::core {

/// 1 where the way from `a` through `b` to `c` turns by a positive angle, -1 where by a negative one, and 0 where it
/// is straight. Exact, provided that every coordinate is a float.
int turn(Point a, Point b, Point c);

/// Whether `d` is inside the circle through `a`, `b` and `c` beyond doubt, so that no flip is ever undone.
bool is_inside_circle(Point a, Point b, Point c, Point d);

/// Corners joined in a loop, or in several that bound one area. Side `i` runs from corner `i` to the next.
struct Ring {
  std::vector<Point> corners;
  /// Which of the user's points each corner is.
  std::vector<u32> sources;
  /// Only where there are several loops: the corner before each, and the one after it.
  std::vector<std::array<u32, 2>> neighbours;

  [[nodiscard]] u32 size() const { return static_cast<u32>(corners.size()); }
  [[nodiscard]] u32 after(u32 corner) const {
    return !neighbours.empty() ? neighbours[corner][1] : corner + 1 == size() ? 0 : corner + 1;
  }
  [[nodiscard]] u32 before(u32 corner) const {
    return !neighbours.empty() ? neighbours[corner][0] : (corner == 0 ? size() : corner) - 1;
  }
};

/// Drops repeated points, those that lie within rounding of a straight side, and spikes without width. A simple ring
/// comes out winding by positive angles; one that encloses nothing has fewer than three corners.
Ring ring_of(std::span<const Vec2> points);

/// Whether it always turns the same way, and goes round once.
bool is_convex(const Ring& ring);

/// The corners in the order of `precedes`. Of those at one point, the ones that end sides come first.
std::vector<u32> sweep_order(const Ring& ring);

/// A side of a ring as a sweeping line meets it.
struct SweptSide {
  Point first;
  Point last;
  u32 index;

  SweptSide(const Ring& ring, u32 side);
  /// Whether `a` is below `b` on a line that cuts both. They must not have crossed before it.
  friend bool operator<(const SweptSide& a, const SweptSide& b);
};

struct Crossing {
  u32 side;
  u32 other_side;
};

/// Two sides that are not neighbours and yet share a point, if there are any. Takes O(n log n).
std::optional<Crossing> find_crossing(const Ring& ring);

}  // namespace carom::core
