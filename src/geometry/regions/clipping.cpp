#include "geometry/regions/clipping.hpp"

#include "base/sort.hpp"

namespace carom::core {

void clip_loop(const PointLoop& loop, Point normal, double limit, PointLoop& out) {
  out.clear();
  if (loop.empty()) return;
  Point last = loop.back();
  double last_excess = dot(normal, last) - limit;
  for (const Point point : loop) {
    const double excess = dot(normal, point) - limit;
    if ((excess < 0 && last_excess > 0) || (excess > 0 && last_excess < 0)) {
      Point crossing = between(last, point, last_excess / (last_excess - excess));
      if (normal.y == 0) crossing.x = limit / normal.x;
      if (normal.x == 0) crossing.y = limit / normal.y;
      out.push_back(crossing);
    }
    if (excess <= 0) out.push_back(point);
    last = point;
    last_excess = excess;
  }
}

PointLoops clipped(const PointLoops& loops, Point normal, double limit) {
  PointLoops result;
  PointLoop part;
  for (const PointLoop& loop : loops) {
    part.reserve(loop.size() + 2);
    clip_loop(loop, normal, limit, part);
    if (area_of(part) != 0) result.push_back(std::exchange(part, {}));
  }
  return result;
}

PointLoops clipped(const PointLoops& loops, const Extent& box) {
  return clipped(clipped(clipped(clipped(loops, {1, 0}, box.high.x), {-1, 0}, -box.low.x), {0, 1}, box.high.y), {0, -1},
                 -box.low.y);
}

PointLoops mapped(PointLoops loops, const Mapping& map) {
  for (PointLoop& loop : loops) {
    for (Point& point : loop) point = map(point);
    if (map.mirrors()) std::reverse(loop.begin(), loop.end());
  }
  return loops;
}

bool reaches_into(const PointLoops& loops, const Extent& box) {
  double area = 0;
  double rounding = 0;
  for (const PointLoop& loop : clipped(loops, box)) {
    area += area_of(loop);
    const double size = extent_of(PointLoops{loop}).size();
    rounding += 1e-12 * size * size;
  }
  return std::fabs(area) > rounding;
}

std::vector<Passage> passages(const PointLoops& loops, Point from, Point to) {
  const Point line = to - from;
  std::vector<std::pair<double, int>> crossings;
  for (const PointLoop& loop : loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Point a = loop[i == 0 ? loop.size() - 1 : i - 1] - from;
      const Point b = loop[i] - from;
      const double side_a = cross(line, a);
      const double side_b = cross(line, b);
      if ((side_a > 0) == (side_b > 0)) continue;
      crossings.emplace_back(dot(between(a, b, side_a / (side_a - side_b)), line) / dot(line, line),
                             side_a > 0 ? -1 : 1);
    }
  }
  sort_items(crossings);
  std::vector<Passage> result;
  int winding = 0;
  for (const auto& [fraction, change] : crossings) {
    if (winding == 0) result.push_back({fraction, fraction});
    winding += change;
    result.back().leave = fraction;
  }
  return result;
}

}  // namespace carom::core
