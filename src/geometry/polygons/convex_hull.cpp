// `convex_hull`, by Andrew's monotone chain.
#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "base/sort.hpp"
#include "geometry/outline.hpp"
#include "geometry/polygons/ring.hpp"

namespace carom {

Polygon convex_hull(const std::vector<Vec2>& points) {
  using namespace core;
  const StandardFloats floats;
  for (const Vec2 point : points) check_within("points", point, largest_amount);
  std::vector<Vec2> sorted = points;
  sort_items(sorted, [](Vec2 a, Vec2 b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2 && !sorted.empty(); ++half) {
    const std::size_t first = hull.size();
    for (const Vec2 point : sorted) {
      while (hull.size() >= first + 2 && turn(wide(hull[hull.size() - 2]), wide(hull.back()), wide(point)) <= 0)
        hull.pop_back();
      hull.push_back(point + Vec2{});
    }
    // The other half starts with this point.
    hull.pop_back();
    std::reverse(sorted.begin(), sorted.end());
  }
  if (hull.size() < 3) throw Error("points", "enclose no area: at least three must be off one line");
  return {hull};
}

}  // namespace carom
