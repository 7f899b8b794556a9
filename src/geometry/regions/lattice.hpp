// Areas whose corners have whole coordinates, so that every question about them has an exact answer.
#pragma once

#include <compare>

#include "carom/simple_shapes.hpp"
#include "geometry/area.hpp"
#include "geometry/mapping.hpp"
#include "geometry/polygons/ring.hpp"

namespace carom::core {

using i64 = std::int64_t;

/// Both coordinates are within 2^24 of zero. So each is a float, and products of differences fit in 51 bits.
struct Node {
  int x = 0;
  int y = 0;

  /// The order of `precedes`.
  friend constexpr auto operator<=>(Node, Node) = default;
};

constexpr Point wide(Node node) { return {static_cast<double>(node.x), static_cast<double>(node.y)}; }

/// Twice the area of a triangle, which is positive where it winds by positive angles.
constexpr i64 double_area(Node a, Node b, Node c) {
  return i64{b.x - a.x} * (c.y - a.y) - i64{b.y - a.y} * (c.x - a.x);
}

/// The last corner is joined to the first.
using Loop = std::vector<Node>;
using Loops = std::vector<Loop>;
using PointLoop = std::vector<Point>;
using PointLoops = std::vector<PointLoop>;

/// One connected area: its outer loop, and then its holes. The area is to the left of each side. Sides meet only at
/// their ends, and where several corners share a point, each has a wedge of the area to itself.
using Patch = Loops;
using Patches = std::vector<Patch>;

/// A square grid through zero.
struct Lattice {
  /// A power of two.
  double unit = 1;

  /// The finest whose nodes reach over `extent` and are at least `least_unit` apart.
  static Lattice over(const Extent& extent, double least_unit = 0);

  [[nodiscard]] Mapping to_plane() const { return {{unit, 0}, {0, unit}}; }
  /// With `origin` as zero.
  [[nodiscard]] Loops rounded(const PointLoops& loops, Point origin = {0, 0}) const;
};

/// The least that is not below a positive `value`.
double power_of_two_from(double value);

Loops loops_of(const Patches& patches);
Ring ring_of(const Patch& patch);
bool is_strictly_convex(const Patch& patch);
/// They keep the area on their left, also under a mirror.
void append_mapped(const Loops& loops, const Mapping& map, PointLoops& out);
std::vector<Contour> contours_of(const Loops& loops, const Mapping& map);
PointLoops point_loops_of(const std::vector<Contour>& contours);

Extent extent_of(const PointLoops& loops);
/// Negative if it winds by negative angles.
double area_of(const PointLoop& loop);
/// Of the patches as `map` places them.
Moments moments_of(std::span<const Patch> patches, const Mapping& map);
double perimeter_of(const Patch& patch, const Mapping& map);

}  // namespace carom::core
