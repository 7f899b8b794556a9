// Areas, centroids and second moments.
#pragma once

#include <span>

#include "geometry/precise.hpp"

namespace carom::core {

/// Area and its distribution, in the frame that the shape is given in.
struct Area {
  float area = 0;
  Vec2 centroid{};
  /// The polar second moment about the centroid, over the area. For lines it is taken over their length.
  float gyration_squared = 0;
};

/// The integrals of 1, `p` and `p·p` over a region, with `p` measured from a point near it.
class Moments {
 public:
  explicit Moments(Point origin) : origin_(origin) {}

  /// Counts negatively if it winds by negative angles.
  void add_triangle(Point a, Point b, Point c);
  void add_polygon(std::span<const Point> corners);
  /// All that is outside a polygon and within `radius` of it. The polygon winds by positive angles. Exact unless the
  /// skins of two sides that are not neighbours overlap, as they do in a slot narrower than twice the radius.
  void add_skin(std::span<const Point> corners, double radius);
  /// Weighs by length instead of area.
  void add_line(Point a, Point b);

  [[nodiscard]] double weight() const { return weight_; }
  /// Returns the origin while the total weight is 0.
  [[nodiscard]] Point centroid() const { return weight_ > 0 ? origin_ + first_ / weight_ : origin_; }
  [[nodiscard]] Area area() const;

 private:
  void add(Point about, double weight, Point first, double second);
  void add_sector(Point center, Point from, Point to, double radius);

  Point origin_;
  double weight_ = 0;
  Point first_{};
  double second_ = 0;
};

/// Of the box from `-half` to `half`, grown by `radius` and moved to `center`: also a circle, a capsule or a segment.
Area area_of_box(Vec2 center, Vec2 half, float radius);

}  // namespace carom::core
