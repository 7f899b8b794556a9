// The smaller piece is turned into a polygon, and clipped by the larger piece.
#include "geometry/submerged.hpp"

#include <utility>

#include "geometry/distance.hpp"

namespace carom::core {

namespace {

/// Arcs are drawn in steps of a 32nd of a turn, this far out so that each step keeps its sector's area.
constexpr u32 arc_steps = 32;
constexpr Point arc_step{0.9807852804032304, 0.19509032201612825};
constexpr double arc_bulge = 1.0032221;

/// The larger piece's arcs clip by tangents, until nothing sticks out by more than this share of the smaller size.
constexpr double tangent_accuracy = 2e-3;
constexpr u32 most_tangents = 64;

class Overlap {
 public:
  /// Coordinates are measured from the shape's origin.
  explicit Overlap(const Convex& shape) {
    for (u32 i = 0; i < shape.count; ++i) {
      const Point corner = shape.corners[i];
      if (shape.radius == 0) {
        add(corner);
      } else if (shape.count == 1) {
        add_circle(shape.radius);
      } else {
        const Point before = shape.corners[(i + shape.count - 1) % shape.count];
        add_arc(corner, side_normal(before, corner), side_normal(corner, shape.corners[shape.after(i)]), shape.radius);
      }
    }
  }

  [[nodiscard]] std::span<const Point> corners() const { return std::span(corners_).first(count_); }

  /// Keeps what is behind the line through `point`.
  void cut(Point point, Point normal) {
    const auto height = [&](Point corner) { return dot(normal, corner - point); };
    if (std::none_of(corners().begin(), corners().end(), [&](Point corner) { return height(corner) > 0; })) return;
    std::array<Point, capacity> old;
    const u32 count = std::exchange(count_, 0);
    std::copy_n(corners_.begin(), count, old.begin());
    for (u32 i = 0; i < count; ++i) {
      const Point next = old[i + 1 == count ? 0 : i + 1];
      const double here = height(old[i]);
      const double there = height(next);
      if (here <= 0) add(old[i]);
      if (here * there < 0) add(between(old[i], next, here / (here - there)));
    }
  }

 private:
  /// The corners of both cores, the arcs and their ends, and one for each tangent.
  static constexpr u32 capacity = 4 * most_corners + arc_steps + most_tangents;

  static Point stepped(Point direction) { return arc_step.x * direction + arc_step.y * perpendicular(direction); }

  void add(Point corner) {
    if (count_ < capacity) corners_[count_++] = corner;
  }

  // The polygon is aligned with the world's axes however the body is turned, so level water gives a ball no torque.
  void add_circle(double radius) {
    Point direction{1, 0};
    for (u32 i = 0; i < arc_steps; ++i, direction = stepped(direction)) add(arc_bulge * radius * direction);
  }

  void add_arc(Point center, Point from, Point to, double radius) {
    add(center + radius * from);
    for (Point at = stepped(from); cross(at, to) > arc_step.y / 2; at = stepped(at))
      add(center + arc_bulge * radius * at);
    add(center + radius * to);
  }

  std::array<Point, capacity> corners_;
  u32 count_ = 0;
};

Area area_of(const Piece& piece, const Convex& shape) {
  if (piece.hull == nullptr) return area_of_box(narrow(shape.origin), piece.half, piece.radius);
  const auto corners = std::span(shape.corners).first(shape.count);
  Moments moments({0, 0});
  moments.add_polygon(corners);
  moments.add_skin(corners, shape.radius);
  Area area = moments.area();
  area.centroid = narrow(shape.origin + moments.centroid());
  return area;
}

/// For the one of `points`, measured from `origin`, that is farthest out of the shape.
Gap farthest_out(std::span<const Point> points, Point origin, const Convex& shape) {
  const Convex start(origin);
  const Difference difference(start, shape);
  Gap farthest{.distance = -infinity};
  for (const Point point : points) {
    const Gap gap = gap_between(start, shape, difference, point);
    if (gap.distance > farthest.distance) farthest = gap;
  }
  return farthest;
}

Area part_within(const Convex& small, const Area& whole, const Convex& large) {
  const Area nothing{.centroid = whole.centroid};
  if (whole.area == 0) return nothing;
  if (farthest_out(std::span(small.corners).first(small.count), small.origin, large).distance <= -small.radius)
    return whole;

  Overlap patch(small);
  for (u32 i = 0; i < large.count && large.count > 1; ++i) {
    const Point normal = side_normal(large.corners[i], large.corners[large.after(i)]);
    patch.cut(large.origin - small.origin + large.corners[i] + large.radius * normal, normal);
  }
  const double accuracy = tangent_accuracy * std::min(large.radius, std::sqrt(wide(whole.area)));
  for (u32 i = 0; i < most_tangents && large.radius > 0; ++i) {
    const Gap gap = farthest_out(patch.corners(), small.origin, large);
    if (gap.distance <= accuracy) break;
    patch.cut(gap.on_b - small.origin, gap.normal);
  }

  Moments moments({0, 0});
  moments.add_polygon(patch.corners());
  if (!(moments.weight() > 0)) return nothing;
  const Area part = moments.area();
  return {min(part.area, whole.area), narrow(small.origin + moments.centroid()), part.gyration_squared};
}

}  // namespace

Area shared_area(const Piece& a, const Transform& body_a, const Piece& b, const Transform& body_b) {
  const Convex shape_a(a, body_a);
  const Convex shape_b(b, body_b);
  const Area area_a = area_of(a, shape_a);
  const Area area_b = area_of(b, shape_b);
  return area_a.area <= area_b.area ? part_within(shape_a, area_a, shape_b) : part_within(shape_b, area_b, shape_a);
}

}  // namespace carom::core
