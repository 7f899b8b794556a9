// Snap rounding (Greene and Yao 1986; Hobby 1999). The square of one unit around each end and each crossing is "hot",
// and every line is bent through the centres of the hot squares that it passes. No new crossing can come of that.
#include "geometry/regions/snapping.hpp"

#include "base/sort.hpp"

namespace carom::core {

namespace {

void add_stitch(Node from, Node to, std::array<int, 2> winding, std::vector<Stitch>& stitches) {
  if (from < to) stitches.push_back({from, to, winding});
  if (to < from) stitches.push_back({to, from, {-winding[0], -winding[1]}});
}

void merge_equal_stitches(std::vector<Stitch>& stitches) {
  sort_items(stitches, [](const Stitch& a, const Stitch& b) {
    if (a.from != b.from) return a.from < b.from;
    const i64 turning = double_area(a.from, a.to, b.to);
    return turning != 0 ? turning > 0 : a.to < b.to;
  });
  std::size_t kept = 0;
  for (std::size_t next = 0; next < stitches.size();) {
    Stitch sum = stitches[next];
    while (++next < stitches.size() && stitches[next].from == sum.from && stitches[next].to == sum.to)
      sum.winding = {sum.winding[0] + stitches[next].winding[0], sum.winding[1] + stitches[next].winding[1]};
    if (sum.winding[0] != 0 || sum.winding[1] != 0) stitches[kept++] = sum;
  }
  stitches.resize(kept);
}

// `span * part / whole` to the nearest whole number, with halves going up. The product may need 76 bits, but a
// double gives the quotient to within one, and the remainder is small enough to be found modulo 2^64.
int nearest_share(int span, i64 part, i64 whole) {
  auto share = static_cast<i64>(std::floor(span * (static_cast<double>(part) / static_cast<double>(whole)) + 0.5));
  const auto remainder = static_cast<i64>(2 * static_cast<u64>(i64{span}) * static_cast<u64>(part) +
                                          static_cast<u64>(whole) * static_cast<u64>(1 - 2 * share));
  share += remainder < 0 ? -1 : remainder >= 2 * whole ? 1 : 0;
  return static_cast<int>(share);
}

bool have_opposite_signs(i64 a, i64 b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

void add_crossings(const std::vector<Stitch>& stitches, std::vector<Node>& hot) {
  for (auto a = stitches.begin(); a != stitches.end(); ++a) {
    const auto [low, high] = std::minmax(a->from.y, a->to.y);
    for (auto b = a + 1; b != stitches.end() && b->from.x < a->to.x; ++b) {
      if (std::max(b->from.y, b->to.y) < low || std::min(b->from.y, b->to.y) > high) continue;
      const i64 start = double_area(b->from, b->to, a->from);
      const i64 end = double_area(b->from, b->to, a->to);
      if (!have_opposite_signs(start, end) ||
          !have_opposite_signs(double_area(a->from, a->to, b->from), double_area(a->from, a->to, b->to))) {
        continue;
      }
      const i64 part = std::abs(start);
      const i64 whole = part + std::abs(end);
      hot.push_back({a->from.x + nearest_share(a->to.x - a->from.x, part, whole),
                     a->from.y + nearest_share(a->to.y - a->from.y, part, whole)});
    }
  }
}

// For a centre within the stitch's box. Of its corners, a square owns only the one toward the least x and y.
bool passes_square(const Stitch& stitch, Node center) {
  const i64 aside = double_area(stitch.from, stitch.to, center);
  const i64 reach = i64{stitch.to.x - stitch.from.x} + std::abs(stitch.to.y - stitch.from.y);
  return 2 * std::abs(aside) < reach || (2 * aside == reach && stitch.to.y < stitch.from.y);
}

}  // namespace

void add_stitches(const Loops& loops, u32 area, std::vector<Stitch>& stitches) {
  for (const Loop& loop : loops) {
    for (std::size_t i = 0; i < loop.size(); ++i)
      add_stitch(loop[i == 0 ? loop.size() - 1 : i - 1], loop[i], {area == 0 ? 1 : 0, area == 0 ? 0 : 1}, stitches);
  }
}

void snap_together(std::vector<Stitch>& stitches) {
  merge_equal_stitches(stitches);
  std::vector<Node> hot;
  hot.reserve(2 * stitches.size() + 8);
  add_crossings(stitches, hot);
  const bool bends = !hot.empty();
  for (const Stitch& stitch : stitches) {
    hot.push_back(stitch.from);
    hot.push_back(stitch.to);
  }
  sort_items(hot);
  hot.erase(std::unique(hot.begin(), hot.end()), hot.end());

  const std::size_t count = stitches.size();
  std::vector<Node> way;
  auto column = hot.begin();
  for (std::size_t i = 0; i < count; ++i) {
    const Stitch stitch = stitches[i];
    const auto [low, high] = std::minmax(stitch.from.y, stitch.to.y);
    while (column->x < stitch.from.x) ++column;
    way.clear();
    for (auto node = column; node != hot.end() && node->x <= stitch.to.x; ++node) {
      if (node->y < low || node->y > high) continue;
      if (bends ? passes_square(stitch, *node) : double_area(stitch.from, stitch.to, *node) == 0) way.push_back(*node);
    }
    if (way.size() == 2) continue;
    if (stitch.to.y < stitch.from.y) sort_items(way, [](Node a, Node b) { return a.x != b.x ? a.x < b.x : a.y > b.y; });
    stitches[i].winding = {};
    for (std::size_t k = 1; k < way.size(); ++k) add_stitch(way[k - 1], way[k], stitch.winding, stitches);
  }
  if (stitches.size() > count) merge_equal_stitches(stitches);
}

}  // namespace carom::core
