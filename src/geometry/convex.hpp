// Pieces where they are in the world, and the Minkowski difference that distances and casts are read from.
#pragma once

#include <span>

#include "geometry/piece.hpp"
#include "geometry/precise.hpp"

namespace carom::core {

/// A point, a line or a convex polygon, grown by `radius`.
struct Convex {
  Point origin{};
  /// From the origin, along the world's axes, winding by positive angles.
  std::array<Point, most_corners> corners{};
  u32 count = 1;
  double radius = 0;

  Convex() = default;
  explicit Convex(Point point) : origin(point) {}
  /// Its corners are those of `core_of(piece)`.
  Convex(const Piece& piece, const Transform& body);
  /// The same, without clearing the corners that are not used.
  void assign(const Piece& piece, const Transform& body);

  [[nodiscard]] u32 after(u32 corner) const { return corner + 1 == count ? 0 : corner + 1; }
  /// How far it reaches from its origin along a unit vector.
  [[nodiscard]] double extent(Point direction) const;
  /// Rounded to the nearest floats.
  [[nodiscard]] Bounds bounds() const;
};

inline Point precise_apply(const Transform& frame, Point point) {
  return wide(frame.position) + rotate(frame.rotation, point);
}

inline Point precise_unapply(const Transform& frame, Point point) {
  return unrotate(frame.rotation, point - wide(frame.position));
}

/// Where a line first meets a `Difference`.
struct Entry {
  /// Along the line, which goes on behind its start. Infinite for a miss.
  double distance = infinity;
  Point normal{};
  /// `none` on a rounded corner.
  u32 side = none;
};

/// All the displacements of `a` that would make it touch `b`: a convex polygon, grown by both radii.
/// Its outward normals point out of `b`.
class Difference {
 public:
  /// A corner, with the side that leaves it.
  struct Corner {
    Point at;
    Point normal;
    /// The corner is corner `of_b` of `b` minus corner `of_a` of `a`.
    u32 of_a;
    u32 of_b;
  };

  Difference(const Convex& a, const Convex& b);

  [[nodiscard]] std::span<const Corner> corners() const { return std::span(corners_).first(count_); }
  [[nodiscard]] const Corner& after(u32 corner) const { return corners_[corner + 1 == count_ ? 0 : corner + 1]; }
  [[nodiscard]] bool has_sides() const { return count_ > 1; }
  [[nodiscard]] double radius() const { return radius_; }
  /// The side of `b` that a side of the difference runs along, or `none`.
  [[nodiscard]] u32 side_of_b(u32 side) const {
    return side != none && corners_[side].of_b != after(side).of_b ? corners_[side].of_b : none;
  }
  /// How far it reaches from zero along a unit vector.
  [[nodiscard]] double extent(Point direction) const;

  /// For the line through zero along a unit vector, with the core grown by `reach` instead of the radius. Where
  /// `reach` is not positive, the line must be known to pass through the core.
  [[nodiscard]] Entry entry(Point direction, double reach) const;

 private:
  std::array<Corner, std::size_t{2} * most_corners> corners_;
  u32 count_ = 0;
  double radius_;
};

}  // namespace carom::core
