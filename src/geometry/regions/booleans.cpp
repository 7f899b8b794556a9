// Once the sides meet only at their ends, a sweep gives each the winding numbers beside it. Those with the result on
// one side only are its boundary, and are joined into loops.
#include "geometry/regions/booleans.hpp"

#include "base/sort.hpp"
#include "geometry/regions/snapping.hpp"

namespace carom::core {

namespace {

/// In units. Rounding the two ends of a line, and a crossing on it, moves it by less than this.
constexpr double rounding_noise = 2.5;

bool is_in_result(std::array<int, 2> winding, Boolean operation) {
  if (operation == Boolean::Odd) return (winding[0] & 1) != 0;
  if (operation == Boolean::Union) return winding[0] != 0 || winding[1] != 0;
  return winding[0] != 0 && (winding[1] != 0) == (operation == Boolean::Intersection);
}

/// A side of the result, which is on its left.
struct Border {
  Node from;
  Node to;
  /// For a ceiling, the floor that was below it where it began.
  u32 floor = none;
};

bool find_borders_by_sweep(const std::vector<Stitch>& stitches, Boolean operation, std::vector<Border>& borders) {
  struct Crossed {
    Node from;
    Node to;
    std::array<int, 2> above;
    u32 border;
  };
  std::vector<Crossed> line;
  bool differs = false;
  for (std::size_t next = 0; next < stitches.size();) {
    const Node here = stitches[next].from;
    std::erase_if(line, [&](const Crossed& each) { return each.to <= here; });
    auto place = std::partition_point(line.begin(), line.end(),
                                      [&](const Crossed& each) { return double_area(each.from, each.to, here) > 0; });
    for (; next < stitches.size() && stitches[next].from == here; ++next) {
      const Stitch& stitch = stitches[next];
      const std::array<int, 2> below = place == line.begin() ? std::array{0, 0} : place[-1].above;
      const std::array above{below[0] + stitch.winding[0], below[1] + stitch.winding[1]};
      const bool is_floor = is_in_result(above, operation);
      differs = differs || is_floor != (above[0] != 0);
      u32 border = none;
      if (is_floor != is_in_result(below, operation)) {
        border = static_cast<u32>(borders.size());
        auto under = place;
        while (!is_floor && under[-1].border == none) --under;
        borders.push_back(is_floor ? Border{stitch.from, stitch.to} : Border{stitch.to, stitch.from, under[-1].border});
      }
      place = line.insert(place, {stitch.from, stitch.to, above, border}) + 1;
    }
  }
  return differs;
}

class LoopTracer {
 public:
  explicit LoopTracer(const std::vector<Border>& borders) : borders_(borders), loop_of_(borders.size(), none) {
    starts_.reserve(borders.size());
    for (u32 i = 0; i < borders.size(); ++i) starts_.emplace_back(borders[i].from, i);
    sort_items(starts_);
  }

  // The sweep meets a patch's outer loop before its holes, and that loop's first side is a floor.
  Patches trace() {
    Patches patches;
    std::vector<u32> patch_of;
    for (u32 first = 0; first < borders_.size(); ++first) {
      if (loop_of_[first] != none) continue;
      const u32 floor = borders_[first].floor;
      if (floor == none) patches.emplace_back();
      patch_of.push_back(floor == none ? static_cast<u32>(patches.size() - 1) : patch_of[loop_of_[floor]]);
      patches[patch_of.back()].push_back(follow(first, static_cast<u32>(patch_of.size() - 1)));
    }
    return patches;
  }

 private:
  Loop follow(u32 first, u32 number) {
    Loop loop;
    for (u32 border = first; loop_of_[border] == none;) {
      loop_of_[border] = number;
      const Border& arriving = borders_[border];
      auto leaving = std::lower_bound(starts_.begin(), starts_.end(), std::pair(arriving.to, 0U));
      bool is_junction = false;
      for (border = leaving->second; ++leaving != starts_.end() && leaving->first == arriving.to; is_junction = true) {
        if (turns_more(arriving, borders_[leaving->second].to, borders_[border].to)) border = leaving->second;
      }
      if (is_junction || double_area(arriving.from, arriving.to, borders_[border].to) != 0) loop.push_back(arriving.to);
    }
    std::rotate(loop.begin(), std::min_element(loop.begin(), loop.end()), loop.end());
    return loop;
  }

  // Whether going on to `a` is a sharper turn to the left than going on to `b`.
  static bool turns_more(const Border& arriving, Node a, Node b) {
    const bool a_left = double_area(arriving.from, arriving.to, a) > 0;
    const bool b_left = double_area(arriving.from, arriving.to, b) > 0;
    return a_left != b_left ? a_left : double_area(arriving.to, b, a) > 0;
  }

  const std::vector<Border>& borders_;
  std::vector<u32> loop_of_;
  std::vector<std::pair<Node, u32>> starts_;
};

bool is_noise(Node a, Node b, Node c, int frame) {
  if (frame != 0 && (std::abs(b.x) == frame || std::abs(b.y) == frame)) return false;
  const auto squared = [](Node from, Node to) { return dot(wide(to) - wide(from), wide(to) - wide(from)); };
  const auto area = static_cast<double>(double_area(a, b, c));
  return area * area <= rounding_noise * rounding_noise * std::max({squared(a, b), squared(b, c), squared(c, a)});
}

// No two neighbours go in one pass, so a fine curve loses corners only until its bend shows.
bool drop_noise(Loop& loop, int frame) {
  const std::size_t before = loop.size();
  for (std::size_t count = 0; count != loop.size() && loop.size() >= 3;) {
    count = loop.size();
    std::size_t kept = 0;
    Node last = loop.back();
    bool may_drop = true;
    const Node first = loop[0];
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_last = i + 1 == count;
      may_drop = !(may_drop && (!is_last || (kept > 0 && loop[0] == first)) &&
                   is_noise(last, loop[i], is_last ? first : loop[i + 1], frame));
      if (may_drop) last = loop[kept++] = loop[i];
    }
    loop.resize(kept);
  }
  return loop.size() < before;
}

}  // namespace

Combined combine(const Loops& first, const Loops& second, Boolean operation) {
  std::vector<Stitch> stitches;
  stitches.reserve(64);
  add_stitches(first, 0, stitches);
  add_stitches(second, 1, stitches);
  snap_together(stitches);
  std::vector<Border> borders;
  borders.reserve(stitches.size());
  const bool differs = find_borders_by_sweep(stitches, operation, borders);
  return {LoopTracer(borders).trace(), differs};
}

void smooth(Patches& patches, int frame) {
  bool any = false;
  for (Patch& patch : patches) {
    for (Loop& loop : patch) any |= drop_noise(loop, frame);
  }
  if (any) patches = combine(loops_of(patches), {}, Boolean::Union).patches;
}

}  // namespace carom::core
