#include "geometry/regions/lattice.hpp"

namespace carom::core {

double power_of_two_from(double value) {
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  return std::ldexp(1.0, fraction == 0.5 ? exponent - 1 : exponent);
}

Lattice Lattice::over(const Extent& extent, double least_unit) {
  constexpr double least_float = 1e-30;
  return {power_of_two_from(std::max({extent.reach() * 0x1p-24, least_unit, least_float}))};
}

Loops Lattice::rounded(const PointLoops& loops, Point origin) const {
  const auto whole = [scale = 1 / unit](double value) { return static_cast<int>(std::floor(value * scale + 0.5)); };
  Loops result(loops.size());
  for (std::size_t i = 0; i < loops.size(); ++i) {
    result[i].reserve(loops[i].size());
    for (const Point point : loops[i]) result[i].push_back({whole(point.x - origin.x), whole(point.y - origin.y)});
  }
  return result;
}

Loops loops_of(const Patches& patches) {
  Loops loops;
  for (const Patch& patch : patches) loops.insert(loops.end(), patch.begin(), patch.end());
  return loops;
}

Ring ring_of(const Patch& patch) {
  Ring ring;
  for (const Loop& loop : patch) {
    const u32 first = ring.size();
    const auto count = static_cast<u32>(loop.size());
    for (u32 i = 0; i < count; ++i) {
      ring.corners.push_back(wide(loop[i]));
      if (patch.size() > 1) ring.neighbours.push_back({first + (i + count - 1) % count, first + (i + 1) % count});
    }
  }
  return ring;
}

bool is_strictly_convex(const Patch& patch) {
  const Loop& loop = patch[0];
  for (std::size_t i = 0; i < loop.size(); ++i) {
    if (double_area(loop[i], loop[(i + 1) % loop.size()], loop[(i + 2) % loop.size()]) <= 0) return false;
  }
  return patch.size() == 1;
}

void append_mapped(const Loops& loops, const Mapping& map, PointLoops& out) {
  for (const Loop& loop : loops) {
    PointLoop& image = out.emplace_back();
    image.reserve(loop.size());
    for (const Node node : loop) image.push_back(map(wide(node)));
    if (map.mirrors()) std::reverse(image.begin(), image.end());
  }
}

std::vector<Contour> contours_of(const Loops& loops, const Mapping& map) {
  std::vector<Contour> contours(loops.size());
  for (std::size_t i = 0; i < loops.size(); ++i) {
    contours[i].points.reserve(loops[i].size());
    for (const Node node : loops[i]) contours[i].points.push_back(narrow(map(wide(node))));
  }
  return contours;
}

PointLoops point_loops_of(const std::vector<Contour>& contours) {
  PointLoops loops(contours.size());
  for (std::size_t i = 0; i < contours.size(); ++i) {
    loops[i].reserve(contours[i].points.size());
    for (const Vec2 point : contours[i].points) loops[i].push_back(wide(point));
  }
  return loops;
}

Extent extent_of(const PointLoops& loops) {
  Extent extent;
  for (const PointLoop& loop : loops) {
    for (const Point point : loop) extent.add(point);
  }
  return extent;
}

double area_of(const PointLoop& loop) {
  double sum = 0;
  for (std::size_t i = 2; i < loop.size(); ++i) sum += cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
  return sum / 2;
}

Moments moments_of(std::span<const Patch> patches, const Mapping& map) {
  Moments moments(patches.empty() ? map.origin : map(wide(patches[0][0][0])));
  for (const Patch& patch : patches) {
    for (const Loop& loop : patch) {
      const Point first = map(wide(loop[0]));
      Point last = map(wide(loop[1]));
      for (std::size_t i = 2; i < loop.size(); ++i) {
        const Point next = map(wide(loop[i]));
        moments.add_triangle(first, map.mirrors() ? next : last, map.mirrors() ? last : next);
        last = next;
      }
    }
  }
  return moments;
}

double perimeter_of(const Patch& patch, const Mapping& map) {
  double sum = 0;
  for (const Loop& loop : patch) {
    for (Node last = loop.back(); const Node node : loop)
      sum += length(map.along(wide(node) - wide(std::exchange(last, node))));
  }
  return sum;
}

}  // namespace carom::core
