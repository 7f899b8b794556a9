// The outline is sampled evenly, the inside gets a hexagonal lattice, and flips keep the triangulation Delaunay
// (Lawson).
#include "geometry/polygons/meshing.hpp"

#include "base/sort.hpp"
#include "geometry/regions/booleans.hpp"
#include "geometry/regions/clipping.hpp"

namespace carom::core {

namespace {

/// The cosine of 25 degrees. A sharper turn is a corner.
constexpr double corner_cosine = 0.906;
/// In spacings: the least distance between two corners, and between the outline and an inner point.
constexpr double least_side = 0.3;
constexpr double least_depth = 0.55;
constexpr u32 smoothing_rounds = 4;

std::vector<u32> corners_of(const PointLoop& loop, const std::vector<double>& distances, double spacing) {
  std::vector<u32> corners;
  const std::size_t count = loop.size();
  for (u32 i = 0; i < count; ++i) {
    const Point before = loop[i] - loop[(i + count - 1) % count];
    const Point after = loop[(i + 1) % count] - loop[i];
    const bool is_meant = std::min(length(before), length(after)) >= spacing;
    if (!is_meant && dot(before, after) > corner_cosine * length(before) * length(after)) continue;
    if (corners.empty() || std::min(distances[i] - distances[corners.back()],
                                    distances[count] - distances[i] + distances[corners[0]]) >= least_side * spacing)
      corners.push_back(i);
  }
  return corners;
}

PointLoop resampled(const PointLoop& loop, double spacing) {
  const std::size_t count = loop.size();
  std::vector<double> distances{0};
  for (std::size_t i = 0; i < count; ++i) distances.push_back(distances[i] + length(loop[(i + 1) % count] - loop[i]));
  const double whole = distances[count];
  const auto at = [&](double distance) {
    distance -= whole * std::floor(distance / whole);
    const auto side = std::min(static_cast<std::size_t>(std::upper_bound(distances.begin(), distances.end(), distance) -
                                                        distances.begin()),
                               count) -
                      1;
    return between(loop[side], loop[(side + 1) % count],
                   (distance - distances[side]) / (distances[side + 1] - distances[side]));
  };
  const std::vector<u32> corners = corners_of(loop, distances, spacing);
  PointLoop result;
  for (std::size_t run = 0; run < std::max<std::size_t>(corners.size(), 1); ++run) {
    const double start = corners.empty() ? 0 : distances[corners[run]];
    const double end = corners.empty()            ? whole
                       : run + 1 < corners.size() ? distances[corners[run + 1]]
                                                  : whole + distances[corners[0]];
    const auto sides =
        static_cast<u32>(std::max(std::floor((end - start) / spacing + 0.5), corners.empty()      ? 8.0
                                                                             : corners.size() < 3 ? 3.0
                                                                                                  : 1.0));
    const double step = (end - start) / sides;
    for (u32 i = 0; i < sides; ++i) {
      const Point point = at(start + i * step);
      // Moving out by two thirds of a chord's sag keeps the area under a curve.
      const Point sag = (2 * point - at(start + (i - 1.0) * step) - at(start + (i + 1) * step)) / 8;
      result.push_back(i == 0 && !corners.empty() ? loop[corners[run]] : point + 2.0 / 3 * sag);
    }
  }
  return result;
}

class Mesher {
 public:
  Mesher(const Patch& patch, const Lattice& lattice) {
    const Ring ring = ring_of(patch);
    for (const Point corner : ring.corners) mesh.points.push_back(lattice.unit * corner);
    mesh.triangles = triangulate(ring);
    twins_ = twins_of(mesh.triangles);
    flip_all();
  }

  // Straight sides lost their inner points when the outline was checked.
  void divide_outline(double spacing) {
    for (bool any = true; std::exchange(any, false);) {
      for (u32 side = 0; side < twins_.size(); ++side) {
        const double parts = std::floor(length(start(next_side(side)) - start(side)) / spacing + 0.5);
        if (twins_[side] != none || parts < 2) continue;
        divide(side, between(start(side), start(next_side(side)), std::floor(parts / 2) / parts));
        any = true;
      }
      flip_all();
    }
    outline_points_ = static_cast<u32>(mesh.points.size());
  }

  void insert(Point point) {
    const u32 first = 3 * locate(point);
    const auto middle = static_cast<u32>(mesh.points.size());
    mesh.points.push_back(point);
    const auto [a, b, c] = mesh.triangles[first / 3];
    const std::array<u32, 3> outer{twins_[first], twins_[first + 1], twins_[first + 2]};
    const u32 second = add({b, c, middle});
    const u32 third = add({c, a, middle});
    corner(first + 2) = middle;
    link(second, outer[1]);
    link(third, outer[2]);
    link(first + 1, second + 2);
    link(second + 1, third + 2);
    link(third + 1, first + 2);
    suspects_ = {first, second, third};
    flip_suspects();
  }

  // Each inner point goes to the centre of the triangles around it.
  void smooth_inside() {
    std::vector<std::pair<Point, double>> sums(mesh.points.size(), {{0, 0}, 0});
    for (const auto [a, b, c] : mesh.triangles) {
      const double area = cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a]);
      for (const u32 each : {a, b, c})
        sums[each] = {sums[each].first + area / 3 * (mesh.points[a] + mesh.points[b] + mesh.points[c]),
                      sums[each].second + area};
    }
    const std::vector<Point> before = mesh.points;
    for (u32 i = outline_points_; i < sums.size(); ++i) mesh.points[i] = sums[i].first / sums[i].second;
    const auto is_folded = [&](const Triangle& t) {
      return cross(mesh.points[t[1]] - mesh.points[t[0]], mesh.points[t[2]] - mesh.points[t[0]]) <= 0;
    };
    if (std::ranges::any_of(mesh.triangles, is_folded)) mesh.points = before;
    flip_all();
  }

  TriangleMesh mesh;

 private:
  u32& corner(u32 side) { return mesh.triangles[side / 3][side % 3]; }
  Point start(u32 side) { return mesh.points[corner(side)]; }
  void link(u32 side, u32 twin) {
    twins_[side] = twin;
    if (twin != none) twins_[twin] = side;
  }
  u32 add(const Triangle& triangle) {
    mesh.triangles.push_back(triangle);
    twins_.resize(twins_.size() + 3, none);
    return static_cast<u32>(twins_.size() - 3);
  }

  void divide(u32 side, Point point) {
    const auto middle = static_cast<u32>(mesh.points.size());
    mesh.points.push_back(point);
    const u32 next = next_side(side);
    const u32 added = add({middle, corner(next), corner(previous_side(side))});
    link(added + 1, twins_[next]);
    link(added + 2, next);
    corner(next) = middle;
  }

  // The side that has the point farthest behind it, and how far.
  std::pair<double, u32> worst_side(u32 triangle, Point point) {
    std::pair worst{infinity, none};
    for (u32 side = 3 * triangle; side < 3 * triangle + 3; ++side) {
      const Point line = start(next_side(side)) - start(side);
      worst = std::min(worst, {cross(line, point - start(side)) / length(line), side});
    }
    return worst;
  }

  // A walk from the last point, which a hollow in the outline can stop.
  u32 locate(Point point) {
    auto triangle = static_cast<u32>(mesh.triangles.size() - 1);
    for (std::size_t steps = 0; steps < mesh.triangles.size(); ++steps) {
      const auto [depth, side] = worst_side(triangle, point);
      if (depth >= 0) return triangle;
      if (twins_[side] == none) break;
      triangle = twins_[side] / 3;
    }
    std::pair best{-infinity, none};
    for (u32 each = 0; each < mesh.triangles.size(); ++each)
      best = std::max(best, {worst_side(each, point).first, each});
    return best.second;
  }

  void flip_all() {
    for (u32 side = 0; side < twins_.size(); ++side) suspects_.push_back(side);
    flip_suspects();
  }

  void flip_suspects() {
    while (!suspects_.empty()) {
      const u32 side = suspects_.back();
      suspects_.pop_back();
      const u32 twin = twins_[side];
      if (twin == none ||
          !is_inside_circle(start(side), start(twin), start(previous_side(side)), start(previous_side(twin))))
        continue;
      const u32 own_tip = previous_side(side);
      const u32 far_tip = previous_side(twin);
      const std::array outer{twins_[far_tip], twins_[own_tip]};
      corner(side) = corner(far_tip);
      corner(twin) = corner(own_tip);
      link(side, outer[0]);
      link(twin, outer[1]);
      link(own_tip, far_tip);
      suspects_.insert(suspects_.end(), {side, twin, next_side(side), next_side(twin)});
    }
  }

  std::vector<u32> twins_;
  std::vector<u32> suspects_;
  u32 outline_points_ = 0;
};

bool is_deep(const PointLoops& outline, Point point, double depth) {
  for (const PointLoop& loop : outline) {
    for (Point last = loop.back(); const Point next : loop) {
      const Point gap = point - between(last, next, nearest_fraction(last, next, point));
      if (dot(gap, gap) < depth * depth) return false;
      last = next;
    }
  }
  return true;
}

}  // namespace

std::vector<u32> twins_of(std::span<const Triangle> triangles) {
  std::vector<std::pair<u64, u32>> sides;
  sides.reserve(3 * triangles.size());
  for (u32 side = 0; side < 3 * triangles.size(); ++side) {
    const u32 from = triangles[side / 3][side % 3];
    const u32 to = triangles[side / 3][next_side(side) % 3];
    sides.emplace_back(u64{std::min(from, to)} << 32 | std::max(from, to), side);
  }
  sort_items(sides);
  std::vector<u32> twins(sides.size(), none);
  for (std::size_t i = 0; i + 1 < sides.size(); ++i) {
    const u32 a = sides[i].second;
    const u32 b = sides[i + 1].second;
    if (sides[i].first != sides[i + 1].first || triangles[a / 3][a % 3] == triangles[b / 3][b % 3]) continue;
    twins[a] = b;
    twins[b] = a;
    ++i;
  }
  return twins;
}

std::optional<TriangleMesh> mesh_of(const PointLoops& loops, double spacing) {
  const Lattice lattice = Lattice::over(extent_of(loops).grown(spacing), spacing / 4096);
  Patches given = combine(lattice.rounded(loops), {}, Boolean::Union).patches;
  smooth(given);
  if (given.size() != 1) return {};
  PointLoops outline;
  append_mapped(given[0], lattice.to_plane(), outline);
  // A hole that is smaller than a triangle is filled.
  outline.erase(std::remove_if(outline.begin() + 1, outline.end(),
                               [&](const PointLoop& hole) { return -area_of(hole) < spacing * spacing / 4; }),
                outline.end());
  for (PointLoop& loop : outline) loop = resampled(loop, spacing);
  Patches sampled = combine(lattice.rounded(outline), {}, Boolean::Union).patches;
  smooth(sampled);
  if (sampled.size() != 1 || sampled[0].size() != outline.size()) return {};
  Mesher mesher(sampled[0], lattice);
  mesher.divide_outline(spacing);
  const auto [low, high] = extent_of(outline);
  const auto rows = static_cast<u32>(std::floor((high.y - low.y) / (0.866 * spacing) + 0.5));
  for (u32 row = 1; row < rows; ++row) {
    const Point from{between(low, high, 0.5).x + (row % 2 == 0 ? 0 : spacing / 2),
                     low.y + (high.y - low.y) * row / rows};
    for (const auto [enter, leave] : passages(outline, from, from + Point{spacing, 0})) {
      for (auto step = static_cast<int>(std::ceil(enter)); step < leave; ++step) {
        const Point point = from + Point{step * spacing, 0};
        if (is_deep(outline, point, least_depth * spacing)) mesher.insert(point);
      }
    }
  }
  for (u32 round = 0; round < smoothing_rounds; ++round) mesher.smooth_inside();
  return std::move(mesher.mesh);
}

}  // namespace carom::core
