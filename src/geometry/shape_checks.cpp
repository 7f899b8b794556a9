// `check_shape`, which outline.hpp declares.
#include <string>

#include "base/checks.hpp"
#include "geometry/regions/flattening.hpp"
#include "geometry/tiles/tile_grid.hpp"

namespace carom::core {

namespace {

[[noreturn]] void refuse(const std::string& cause) { throw Error("shape", cause); }

std::string text_of_point(Vec2 point) { return "(" + text_of(point.x) + ", " + text_of(point.y) + ")"; }

class ShapeCheck {
 public:
  explicit ShapeCheck(const Tolerances& tolerances)
      : tolerances_(tolerances), smallest_(tolerances.smallest), range_(tolerances.range) {}

  void operator()(const Circle& circle) const { check_size("a circle's radius", circle.radius, smallest_, range_); }

  void operator()(const Tilemap& map) const { check_tilemap(map, tolerances_); }

  void operator()(const Region& region) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < region.outlines.size(); ++i) {
      const std::vector<Vec2>& points = region.outlines[i].points;
      const auto name = [i] { return "outline " + std::to_string(i); };
      if (points.size() < 3)
        refuse(name() + " of the region takes at least 3 points, not " + std::to_string(points.size()));
      for (std::size_t k = 0; k < points.size(); ++k) {
        if (!is_in_range(points[k])) refuse_point("point " + std::to_string(k) + " in " + name(), "region", points[k]);
      }
      count += points.size();
    }
    if (count > most_region_points) refuse("a region takes at most " + std::to_string(most_region_points) + " points");
    if (count == 0 || solid_of(region).patches.empty()) refuse("the region has no area");
  }

  void operator()(const Box& box) const {
    check_size("a box's width", box.width, smallest_, range_);
    check_size("a box's height", box.height, smallest_, range_);
    check_size("the radius of a box's corners", box.radius, 0, min(box.width, box.height) / 2);
  }

  void operator()(const Capsule& capsule) const {
    check_ends("capsule", capsule.a, capsule.b);
    check_size("a capsule's radius", capsule.radius, smallest_, range_);
  }

  void operator()(const Segment& segment) const {
    check_ends("segment", segment.a, segment.b);
    check_size("a segment's length", length(segment.b - segment.a), smallest_, huge);
  }

  void operator()(const Chain& chain) const {
    check_points("chain", chain.points, 2);
    float reach = 0;
    for (const Vec2 point : chain.points) reach = max(reach, length(point - chain.points[0]));
    check_size("a chain's length", reach, smallest_, huge);
  }

  void operator()(const Polygon& polygon) const {
    check_points("polygon", polygon.points, 3);
    check_size("a polygon's radius", polygon.radius, 0, range_);
    const Ring ring = ring_of(polygon.points);
    if (ring.size() < 3) refuse("the polygon has no area: " + all_of(polygon) + " lie on one line, or retrace it");
    if (const auto crossing = find_crossing(ring)) refuse_crossing(ring, *crossing);

    Moments moments(ring.corners[0]);
    moments.add_polygon(ring.corners);
    double perimeter = 0;
    for (u32 i = 0; i < ring.size(); ++i) perimeter += length(ring.corners[ring.after(i)] - ring.corners[i]);
    // 4 * area / perimeter is the diameter of a triangle's incircle, and the side of a square.
    if (4 * moments.weight() / perimeter < wide(smallest_)) {
      refuse("the polygon has almost no area: " + all_of(polygon) + " enclose a strip thinner than " +
             text_of(smallest_));
    }
  }

 private:
  static void check_size(const char* what, float value, float low, float high) {
    try {
      check_between("", value, low, high);
    } catch (const Error& error) {
      refuse(std::string(what) + " " + error.cause());
    }
  }

  [[nodiscard]] bool is_in_range(Vec2 point) const { return abs(point.x) <= range_ && abs(point.y) <= range_; }

  [[noreturn]] void refuse_point(const std::string& name, const char* kind, Vec2 point) const {
    refuse(name + " of the " + kind + " must be finite and within " + text_of(range_) + " of the origin, not " +
           text_of_point(point));
  }

  void check_ends(const char* kind, Vec2 a, Vec2 b) const {
    if (!is_in_range(a)) refuse_point("end a", kind, a);
    if (!is_in_range(b)) refuse_point("end b", kind, b);
  }

  void check_points(const char* kind, const std::vector<Vec2>& points, std::size_t fewest) const {
    if (points.size() < fewest || points.size() > most_points) {
      refuse(std::string("a ") + kind + " takes from " + std::to_string(fewest) + " to " + std::to_string(most_points) +
             " points, not " + std::to_string(points.size()));
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (!is_in_range(points[i])) refuse_point("point " + std::to_string(i), kind, points[i]);
    }
  }

  static std::string all_of(const Polygon& polygon) {
    return "points 0 to " + std::to_string(polygon.points.size() - 1);
  }

  [[noreturn]] static void refuse_crossing(const Ring& ring, Crossing crossing) {
    const auto corner_text = [&](u32 corner) {
      return "point " + std::to_string(ring.sources[corner]) + " " + text_of_point(narrow(ring.corners[corner]));
    };
    const auto lower_end = [&](u32 side) { return std::min(ring.sources[side], ring.sources[ring.after(side)]); };
    const auto side_text = [&](u32 side) {
      const bool forward = lower_end(side) == ring.sources[side];
      return "the side from " + corner_text(forward ? side : ring.after(side)) + " to " +
             corner_text(forward ? ring.after(side) : side);
    };
    if (lower_end(crossing.other_side) < lower_end(crossing.side)) std::swap(crossing.side, crossing.other_side);
    refuse("the polygon crosses or touches itself: " + side_text(crossing.side) + " meets " +
           side_text(crossing.other_side));
  }

  const Tolerances& tolerances_;
  float smallest_;
  float range_;
};

}  // namespace

void check_shape(const Shape& shape, const Tolerances& tolerances) { std::visit(ShapeCheck(tolerances), shape); }

}  // namespace carom::core
