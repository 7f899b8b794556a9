#include "geometry/outline.hpp"

#include <utility>

#include "geometry/convex_pieces.hpp"
#include "geometry/regions/flattening.hpp"

namespace carom::core {

namespace {

Outline outline_of_box(const Piece& piece) {
  return {.piece = piece, .area = area_of_box(piece.frame.position, piece.half, piece.radius)};
}

/// `corners` are already placed, and wind by positive angles.
Area area_of_polygon(std::vector<Point> corners, double radius) {
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  if (corners.size() == 1) return area_of_box(narrow(corners[0]), {}, narrow(radius));
  Moments moments(corners[0]);
  moments.add_polygon(corners);
  moments.add_skin(corners, radius);
  return moments.area();
}

float area_of(const Piece& piece) {
  if (piece.hull == nullptr) return area_of_box({}, piece.half, piece.radius).area;
  std::vector<Point> corners;
  for (const Vec2 corner : std::span(piece.hull->corners).first(piece.hull->count)) corners.push_back(wide(corner));
  return area_of_polygon(std::move(corners), wide(piece.radius)).area;
}

bool is_upright_rectangle(const Ring& ring) {
  if (ring.size() != 4) return false;
  for (u32 i = 0; i < 4; ++i) {
    const Point side = ring.corners[ring.after(i)] - ring.corners[i];
    if (side.x != 0 && side.y != 0) return false;
  }
  return true;
}

class OutlineBuilder {
 public:
  OutlineBuilder(const Mapping& place, const Heap& heap, float line_radius)
      : place_(place), heap_(heap), line_radius_(line_radius) {}

  Outline operator()(const Circle& circle) const {
    return outline_of_box(box_piece(place_.origin, {1, 0}, {}, grown_radius(circle.radius)));
  }

  Outline operator()(const Capsule& capsule) const {
    return outline_of_box(line_piece(place_(wide(capsule.a)), place_(wide(capsule.b)), grown_radius(capsule.radius)));
  }

  Outline operator()(const Tilemap& /*map*/) const { return {}; }

  Outline operator()(const Segment& segment) const { return (*this)(Capsule{segment.a, segment.b, line_radius_}); }

  Outline operator()(const Box& box) const {
    const Point half{wide(box.width) / 2, wide(box.height) / 2};
    if (!place_.keeps_boxes()) return sheared_box(half, grown_radius(box.radius));
    const Point scale = place_.scale();
    const Point outer{scale.x * half.x, scale.y * half.y};
    const double radius = std::min({grown_radius(box.radius), outer.x, outer.y});
    return outline_of_box(box_piece(place_.origin, place_.x / scale.x, outer - Point{radius, radius}, radius));
  }

  Outline operator()(const Polygon& polygon) const {
    Ring ring = ring_of(polygon.points);
    const double radius = grown_radius(polygon.radius);
    if (is_upright_rectangle(ring) && place_.keeps_boxes()) {
      const Point center = between(ring.corners[0], ring.corners[2], 0.5);
      const Point half = ring.corners[0] - center;
      const Point scale = place_.scale();
      const Point core{scale.x * std::fabs(half.x), scale.y * std::fabs(half.y)};
      return outline_of_box(box_piece(place_(center), place_.x / scale.x, core, radius));
    }
    const std::vector<ConvexCell> cells = decompose(ring);
    for (Point& corner : ring.corners) corner = place_(corner);
    if (place_.mirrors()) std::reverse(ring.corners.begin(), ring.corners.end());
    const Area area = area_of_polygon(std::move(ring.corners), radius);
    if (cells.size() > 1) return concave(cells, radius, area);
    Outline outline = convex(cells[0], radius);
    if (outline.parts != nullptr) outline.area = area;
    return outline;
  }

  Outline operator()(const Region& region) const {
    const auto [lattice, patches] = solid_of(region);
    const Mapping place = place_ * lattice.to_plane();
    std::vector<ConvexCell> cells;
    for (const Patch& patch : patches) {
      for (const ConvexCell& cell : decompose(ring_of(patch))) cells.push_back(placed(cell, lattice.to_plane()));
    }
    const Area area = moments_of(patches, place).area();
    if (cells.size() > 1) return concave(cells, 0, area);
    Outline outline = convex(cells[0], 0);
    if (outline.parts != nullptr) outline.area = area;
    return outline;
  }

  Outline operator()(const Chain& chain) const {
    if (chain.points.size() == 2) return (*this)(Segment{chain.points[0], chain.points[1]});
    std::vector<Vec2> points = chain.points;
    if (chain.loop) points.push_back(points.front());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    const bool there_and_back = points.size() == 3 && points[0] == points[2];
    if (points.size() == 2 || there_and_back) return (*this)(Segment{points[0], points[1]});

    const std::shared_ptr<Parts> parts = new_parts();
    parts->pieces.reserve(static_cast<u32>(points.size() - 1));
    const double radius = grown_radius(line_radius_);
    Moments moments(place_(wide(points[0])));
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Point a = place_(wide(points[i - 1]));
      const Point b = place_(wide(points[i]));
      parts->pieces.push_back(line_piece(a, b, radius));
      moments.add_line(a, b);
      // A round end weighs as much as this much more line.
      const double end = chain.loop || a == b ? 0 : wide(pi) * radius / 4 / length(b - a);
      if (i == 1) moments.add_line(a, a + end * (a - b));
      if (i + 1 == points.size()) moments.add_line(b, b + end * (b - a));
    }
    parts->inner_sides.fill(parts->pieces.size(), 0);
    // A strip along the line. What its bends overlap on one side they nearly add on the other.
    Area area = moments.area();
    area.area = narrow(2 * radius * moments.weight());
    area.gyration_squared += narrow(radius * radius / 3);
    return compound(parts, area);
  }

 private:
  [[nodiscard]] double grown_radius(float radius) const { return radius == 0 ? 0 : wide(radius) * place_.stretch(); }
  [[nodiscard]] std::shared_ptr<Parts> new_parts() const { return make_shared_on<Parts>(heap_, Parts{heap_}); }

  // The core is set in from each pair of sides by the radius, which keeps the outer size.
  [[nodiscard]] Outline sheared_box(Point half, double radius) const {
    Point core = half;
    if (const double spread = std::fabs(cross(place_.x, place_.y)); spread > 0) {
      const Point outer{half.x * spread / length(place_.y), half.y * spread / length(place_.x)};
      radius = std::min({radius, outer.x, outer.y});
      core = {half.x * (1 - radius / outer.x), half.y * (1 - radius / outer.y)};
    } else {
      radius = 0;
    }
    const ConvexCell cell{{-core, {core.x, -core.y}, core, {-core.x, core.y}}, 4};
    Outline outline = convex(cell, radius);
    if (outline.parts == nullptr) return outline;
    const ConvexCell image = placed(cell, place_);
    outline.area = area_of_polygon({image.corners.begin(), image.corners.begin() + 4}, radius);
    return outline;
  }

  // Leaves a hull's area to the caller.
  [[nodiscard]] Outline convex(const ConvexCell& cell, double radius) const {
    const std::shared_ptr<Parts> parts = new_parts();
    ConvexCell image = placed(cell, place_);
    const Piece piece = hull_piece(image, radius, parts->only_hull);
    return piece.hull == nullptr ? outline_of_box(piece) : Outline{piece, parts};
  }

  [[nodiscard]] Outline concave(const std::vector<ConvexCell>& cells, double radius, const Area& area) const {
    const std::shared_ptr<Parts> parts = new_parts();
    const auto count = static_cast<u32>(cells.size());
    parts->hulls.fill(count, {});
    parts->pieces.resize(count);
    parts->inner_sides.resize(count);
    for (u32 i = 0; i < count; ++i) {
      ConvexCell image = placed(cells[i], place_);
      parts->pieces[i] = hull_piece(image, radius, parts->hulls[i]);
      parts->inner_sides[i] = image.inner_sides;
    }
    return compound(parts, area);
  }

  [[nodiscard]] Outline compound(const std::shared_ptr<Parts>& parts, const Area& area) const {
    if (parts->pieces[0].radius > 0) {
      double sum = 0;
      for (const Piece& piece : parts->pieces) sum += wide(area_of(piece));
      parts->own_share = narrow(wide(area.area) / sum);
    }
    BoxTree::Scratch scratch{heap_};
    scratch.entries.resize(parts->pieces.size());
    Bounds all = empty_bounds;
    for (u32 i = 0; i < parts->pieces.size(); ++i) {
      scratch.entries[i] = {bounds_of(parts->pieces[i], {}), i, 0};
      all = merged(all, scratch.entries[i].box);
    }
    parts->tree.build(scratch);
    const Point center = wide(center_of(all));
    const Point low = center - wide(all.min);
    const Point high = wide(all.max) - center;
    return {box_piece(center, {1, 0}, {std::max(low.x, high.x), std::max(low.y, high.y)}, 0), parts, area};
  }

  Mapping place_;
  const Heap& heap_;
  float line_radius_;
};

}  // namespace

Outline build_outline(const Shape& shape, const Matrix& map, Vec2 origin, const Heap& heap, float line_radius) {
  return std::visit(OutlineBuilder(mapping_of(map, origin), heap, line_radius), shape);
}

}  // namespace carom::core
