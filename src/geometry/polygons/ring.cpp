#include "geometry/polygons/ring.hpp"

#include <array>
#include <numeric>
#include <set>

#include "base/sort.hpp"

namespace carom::core {

namespace {

int sign_of(double value) { return int{value > 0} - int{value < 0}; }

// The product of two floats is exact in a double. The six are summed without error into parts that share no bits
// (Knuth's two-sum), so the largest part has the sign of the whole.
int exact_turn(Point a, Point b, Point c) {
  std::array<double, 6> parts{a.x * b.y, -a.y * b.x, b.x * c.y, -b.y * c.x, c.x * a.y, -c.y * a.x};
  for (u32 i = 1; i < parts.size(); ++i) {
    for (u32 j = 0; j < i; ++j) {
      const double sum = parts[i] + parts[j];
      const double share = sum - parts[i];
      parts[j] = (parts[i] - (sum - share)) + (parts[j] - share);
      parts[i] = sum;
    }
  }
  int sign = 0;
  for (const double part : parts) sign = part != 0 ? sign_of(part) : sign;
  return sign;
}

// Indices wrap around the loop.
Point point_at(std::span<const Vec2> points, std::size_t index) { return wide(points[index % points.size()]); }

bool is_straight(std::span<const Vec2> points, std::size_t first, std::size_t last) {
  const Point a = point_at(points, first);
  const Point b = point_at(points, last);
  // Rounding moves a point and the line's ends by half a spacing each, along both axes.
  const double rounding = 1.5 * float_spacing * std::max(magnitude(a), magnitude(b));
  for (std::size_t i = first + 1; i < last; ++i) {
    const Point point = point_at(points, i);
    const Point gap = point - between(a, b, nearest_fraction(a, b, point));
    if (dot(gap, gap) > rounding * rounding) return false;
  }
  return true;
}

// Whole runs are tested, by doubling and then halving: dropping points one by one would flatten a fine curve.
std::size_t end_of_straight_run(std::span<const Vec2> points, std::size_t first, std::size_t limit) {
  std::size_t last = first + 1;
  bool growing = true;
  for (std::size_t step = 1; step > 0; step = growing ? 2 * step : step / 2) {
    if (last + step <= limit && is_straight(points, first, last + step)) {
      last += step;
    } else {
      growing = false;
    }
  }
  return last;
}

// The point farthest from any other is never in the middle of a side.
std::size_t certain_corner(std::span<const Vec2> points) {
  const auto remoteness = [&](Vec2 point) { return dot(wide(point) - wide(points[0]), wide(point) - wide(points[0])); };
  const auto nearer = [&](Vec2 a, Vec2 b) { return remoteness(a) < remoteness(b); };
  return static_cast<std::size_t>(std::max_element(points.begin(), points.end(), nearer) - points.begin());
}

// Afterwards no corner is exactly straight or folded back, which the sweeps rely on.
void drop_flat_corners(std::span<const Vec2> points, std::vector<u32>& kept) {
  const auto is_flat = [&](std::size_t a, std::size_t b, std::size_t c) {
    return turn(wide(points[kept[a]]), wide(points[kept[b]]), wide(points[kept[c]])) == 0;
  };
  std::size_t end = 0;
  for (std::size_t next = 0; next < kept.size(); ++next) {
    while (end >= 2 && is_flat(end - 2, end - 1, next)) --end;
    if (end == 0 || points[kept[end - 1]] != points[kept[next]]) kept[end++] = kept[next];
  }
  std::size_t first = 0;
  while (end - first >= 3) {
    if (is_flat(end - 2, end - 1, first)) {
      --end;
    } else if (is_flat(end - 1, first, first + 1)) {
      ++first;
    } else {
      break;
    }
  }
  kept.resize(end);
  kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(first));
}

bool sides_meet(const Ring& ring, const SweptSide& a, const SweptSide& b) {
  if (ring.after(a.index) == b.index || ring.after(b.index) == a.index) return false;
  if (precedes(a.last, b.first) || precedes(b.last, a.first)) return false;
  return turn(a.first, a.last, b.first) * turn(a.first, a.last, b.last) <= 0 &&
         turn(b.first, b.last, a.first) * turn(b.first, b.last, a.last) <= 0;
}

// Shamos and Hoey's sweep: the first two sides to meet are next to each other on the line just before they do.
class CrossingSweep {
 public:
  explicit CrossingSweep(const Ring& ring) : ring_(ring), places_(ring.size()) {}

  std::optional<Crossing> pass(u32 corner) {
    const std::array<SweptSide, 2> sides{SweptSide(ring_, ring_.before(corner)), SweptSide(ring_, corner)};
    for (const SweptSide& side : sides) {
      if (side.last == ring_.corners[corner]) compare_with_lower(cut_.erase(places_[side.index]));
    }
    for (const SweptSide& side : sides) {
      if (found_ || side.first != ring_.corners[corner]) continue;
      const auto [place, is_new] = cut_.insert(side);
      if (!is_new) return Crossing{place->index, side.index};
      places_[side.index] = place;
      compare_with_lower(place);
      compare_with_lower(std::next(place));
    }
    return found_;
  }

 private:
  using Place = std::set<SweptSide>::const_iterator;

  void compare_with_lower(Place place) {
    if (found_ || place == cut_.begin() || place == cut_.end()) return;
    if (sides_meet(ring_, *std::prev(place), *place)) found_ = Crossing{std::prev(place)->index, place->index};
  }

  const Ring& ring_;
  std::set<SweptSide> cut_;
  std::vector<Place> places_;
  std::optional<Crossing> found_;
};

}  // namespace

int turn(Point a, Point b, Point c) {
  // Relative to the two products: several times what their five roundings can add up to.
  constexpr double doubt = 1e-15;
  const double left = (b.x - a.x) * (c.y - a.y);
  const double right = (b.y - a.y) * (c.x - a.x);
  if (std::fabs(left - right) > doubt * (std::fabs(left) + std::fabs(right))) return sign_of(left - right);
  return exact_turn(a, b, c);
}

bool is_inside_circle(Point a, Point b, Point c, Point d) {
  constexpr double doubt = 1e-12;
  const std::array<Point, 3> arms{a - d, b - d, c - d};
  double sum = 0;
  double size = 0;
  for (u32 i = 0; i < 3; ++i) {
    const Point u = arms[(i + 1) % 3];
    const Point v = arms[(i + 2) % 3];
    sum += dot(arms[i], arms[i]) * cross(u, v);
    size += dot(arms[i], arms[i]) * (std::fabs(u.x * v.y) + std::fabs(u.y * v.x));
  }
  return sum > doubt * size;
}

Ring ring_of(std::span<const Vec2> points) {
  Ring ring;
  if (points.empty()) return ring;
  ring.sources.reserve(points.size());
  const std::size_t start = certain_corner(points);
  const std::size_t limit = start + points.size();
  for (std::size_t i = start; i < limit; i = end_of_straight_run(points, i, limit)) {
    ring.sources.push_back(static_cast<u32>(i % points.size()));
  }
  drop_flat_corners(points, ring.sources);
  ring.corners.reserve(ring.sources.size());
  for (const u32 source : ring.sources) ring.corners.push_back(wide(points[source]));

  std::vector<Point>& corners = ring.corners;
  const auto outermost = static_cast<u32>(std::min_element(corners.begin(), corners.end(), precedes) - corners.begin());
  if (turn(corners[ring.before(outermost)], corners[outermost], corners[ring.after(outermost)]) < 0) {
    std::reverse(corners.begin(), corners.end());
    std::reverse(ring.sources.begin(), ring.sources.end());
  }
  return ring;
}

bool is_convex(const Ring& ring) {
  u32 rounds = 0;
  for (u32 i = 0; i < ring.size(); ++i) {
    const Point before = ring.corners[ring.before(i)];
    const Point after = ring.corners[ring.after(i)];
    if (turn(before, ring.corners[i], after) <= 0) return false;
    if (precedes(ring.corners[i], before) && precedes(ring.corners[i], after)) ++rounds;
  }
  return rounds == 1;
}

std::vector<u32> sweep_order(const Ring& ring) {
  std::vector<u32> order(ring.size());
  std::iota(order.begin(), order.end(), 0U);
  // Tips that end, then ceilings and floors that go on, then the hollow that holds the rest, then tips that begin.
  const auto rank = [&](u32 corner) {
    const Point before = ring.corners[ring.before(corner)];
    const Point after = ring.corners[ring.after(corner)];
    const bool arrives_forward = precedes(before, ring.corners[corner]);
    const bool leaves_forward = precedes(ring.corners[corner], after);
    if (arrives_forward == leaves_forward) return std::pair(arrives_forward ? 2 : 1, corner);
    return std::pair(turn(before, ring.corners[corner], after) < 0 ? 3 : arrives_forward ? 0 : 4, corner);
  };
  sort_items(order, [&](u32 a, u32 b) {
    return ring.corners[a] != ring.corners[b] ? precedes(ring.corners[a], ring.corners[b]) : rank(a) < rank(b);
  });
  return order;
}

SweptSide::SweptSide(const Ring& ring, u32 side)
    : first(ring.corners[side]), last(ring.corners[ring.after(side)]), index(side) {
  if (precedes(last, first)) std::swap(first, last);
}

bool operator<(const SweptSide& a, const SweptSide& b) {
  const auto side_of = [](const SweptSide& earlier, const SweptSide& later) {
    const int start = turn(earlier.first, earlier.last, later.first);
    return start != 0 ? start : turn(earlier.first, earlier.last, later.last);
  };
  return precedes(a.first, b.first) ? side_of(a, b) > 0 : side_of(b, a) < 0;
}

std::optional<Crossing> find_crossing(const Ring& ring) {
  if (is_convex(ring)) return std::nullopt;
  const std::vector<u32> order = sweep_order(ring);
  for (u32 i = 1; i < order.size(); ++i) {
    if (ring.corners[order[i - 1]] == ring.corners[order[i]]) return Crossing{order[i - 1], order[i]};
  }
  CrossingSweep sweep(ring);
  for (const u32 corner : order) {
    if (const auto crossing = sweep.pass(corner)) return crossing;
  }
  return std::nullopt;
}

}  // namespace carom::core
