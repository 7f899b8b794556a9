// Affine maps and upright boxes, in double precision.
#pragma once

#include "geometry/precise.hpp"

namespace carom::core {

/// How far, relatively, a product of a few float rotations may be from having square axes of unit length.
inline constexpr double map_rounding = 4 * float_spacing;

struct Mapping {
  /// The images of the two axes, and of zero.
  Point x{1, 0};
  Point y{0, 1};
  Point origin{0, 0};

  [[nodiscard]] Point along(Point vector) const { return vector.x * x + vector.y * y; }
  [[nodiscard]] Point operator()(Point point) const { return origin + along(point); }
  [[nodiscard]] double determinant() const { return cross(x, y); }
  [[nodiscard]] bool mirrors() const { return determinant() < 0; }
  [[nodiscard]] bool keeps_boxes() const {
    return determinant() != 0 && std::fabs(dot(x, y)) <= map_rounding * std::fabs(determinant());
  }
  /// The most that it lengthens any line: the larger singular value.
  [[nodiscard]] double stretch() const {
    return snapped((length(Point{x.x + y.y, x.y - y.x}) + length(Point{x.x - y.y, x.y + y.x})) / 2);
  }
  [[nodiscard]] Point scale() const { return {snapped(length(x)), snapped(length(y))}; }
  [[nodiscard]] Mapping inverse() const {
    const Mapping linear{Point{y.y, -x.y} / determinant(), Point{-y.x, x.x} / determinant()};
    return {linear.x, linear.y, -linear.along(origin)};
  }

  /// First `b`, then `a`.
  friend Mapping operator*(const Mapping& a, const Mapping& b) { return {a.along(b.x), a.along(b.y), a(b.origin)}; }

 private:
  // A rotated shape must keep its exact size.
  static double snapped(double scale) { return std::fabs(scale - 1) <= map_rounding ? 1 : scale; }
};

inline Mapping mapping_of(const Matrix& map, Vec2 origin = {}) { return {wide(map.x), wide(map.y), wide(origin)}; }
inline Mapping mapping_of(const Transform& frame) { return mapping_of(matrix_of(frame.rotation), frame.position); }

/// An upright box in double precision. It holds nothing at first.
struct Extent {
  Point low{infinity, infinity};
  Point high{-infinity, -infinity};

  void add(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  void add(const Extent& other) {
    if (other.is_empty()) return;
    add(other.low);
    add(other.high);
  }
  [[nodiscard]] bool is_empty() const { return low.x > high.x || low.y > high.y; }
  /// Of its longer side.
  [[nodiscard]] double size() const { return magnitude(high - low); }
  /// The largest coordinate in it, without its sign.
  [[nodiscard]] double reach() const { return std::max(magnitude(low), magnitude(high)); }
  [[nodiscard]] Extent grown(double margin) const {
    return {low - Point{margin, margin}, high + Point{margin, margin}};
  }
  [[nodiscard]] Extent mapped(const Mapping& map) const {
    Extent image;
    if (is_empty()) return image;
    for (const Point corner : {low, high, Point{low.x, high.y}, Point{high.x, low.y}}) image.add(map(corner));
    return image;
  }
  [[nodiscard]] Bounds bounds() const { return is_empty() ? empty_bounds : Bounds{narrow(low), narrow(high)}; }
};

/// Far beyond any shape, and far within what can be multiplied.
inline constexpr Extent everywhere{{-1e30, -1e30}, {1e30, 1e30}};

inline Extent extent_of(const Bounds& box) { return {wide(box.min), wide(box.max)}; }

}  // namespace carom::core
