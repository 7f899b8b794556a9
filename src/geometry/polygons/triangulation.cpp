// A line sweeps toward +x. Each stretch of it that is inside the polygon has a front behind it: the corners, from the
// stretch's floor to its ceiling, that still wait for a triangle. A front only ever bulges toward the line, so a new
// corner at either end of it cuts off triangles until it can see no farther.
#include "geometry/polygons/triangulation.hpp"

#include <map>

namespace carom::core {

namespace {

enum End : u8 { Low, High };

constexpr End opposite(End end) { return end == Low ? High : Low; }

struct Link {
  u32 corner;
  /// The next link toward each end.
  std::array<u32, 2> toward;
};

struct Front {
  std::array<u32, 2> ends;
  /// The link nearest to the line, which every point of the stretch can see.
  u32 newest;
};

class TriangleSweep {
 public:
  explicit TriangleSweep(const Ring& ring) : ring_(ring) { triangles_.reserve(ring.size() - 2); }

  std::vector<Triangle> run() {
    for (const u32 corner : sweep_order(ring_)) pass(corner);
    return std::move(triangles_);
  }

 private:
  using Fronts = std::map<SweptSide, Front>;

  // The inside is to the left of each side, so floors run with the sweep and ceilings against it.
  void pass(u32 corner) {
    const u32 before = ring_.before(corner);
    const Point here = ring_.corners[corner];
    const bool ends_floor = precedes(ring_.corners[before], here);
    const bool starts_floor = precedes(here, ring_.corners[ring_.after(corner)]);
    const bool is_reflex = turn(ring_.corners[before], here, ring_.corners[ring_.after(corner)]) < 0;
    const SweptSide side(ring_, corner);

    if (ends_floor) {
      const auto place = fronts_.find(SweptSide(ring_, before));
      Front front = place->second;
      const auto above = fronts_.erase(place);
      extend(front, Low, corner);
      if (starts_floor) {
        fronts_.emplace_hint(above, side, front);
      } else if (is_reflex) {
        join(std::prev(above)->second, front, corner);
      }
    } else if (!starts_floor) {
      extend(front_below(side), High, corner);
    } else if (is_reflex) {
      const Front upper = split(front_below(side), corner);
      fronts_.emplace(side, upper);
    } else {
      const u32 link = new_link(corner);
      fronts_.emplace(side, Front{{link, link}, link});
    }
  }

  // `side` may be a ceiling that ends on the line: it is compared where it and each floor were first cut together.
  Front& front_below(const SweptSide& side) { return std::prev(fronts_.lower_bound(side))->second; }

  u32 new_link(u32 corner) {
    links_.push_back({corner, {none, none}});
    return static_cast<u32>(links_.size() - 1);
  }

  void extend(Front& front, End end, u32 corner) {
    const End inward = opposite(end);
    u32 last = front.ends[end];
    while (last != front.ends[inward]) {
      const u32 next = links_[last].toward[inward];
      const u32 low = links_[end == Low ? last : next].corner;
      const u32 high = links_[end == Low ? next : last].corner;
      if (turn(ring_.corners[low], ring_.corners[corner], ring_.corners[high]) <= 0) break;
      triangles_.push_back({low, corner, high});
      last = next;
    }
    const u32 link = new_link(corner);
    links_[link].toward[inward] = last;
    links_[last].toward[end] = link;
    front.ends[end] = front.newest = link;
  }

  // `upper` already ends in the corner.
  void join(Front& lower, const Front& upper, u32 corner) {
    extend(lower, High, corner);
    const u32 next = links_[upper.ends[Low]].toward[High];
    links_[lower.newest].toward[High] = next;
    links_[next].toward[Low] = lower.newest;
    lower.ends[High] = upper.ends[High];
  }

  // Leaves the part below the corner in `lower`, and returns the part above.
  Front split(Front& lower, u32 corner) {
    const u32 copy = new_link(links_[lower.newest].corner);
    Front upper{{copy, copy}, copy};
    if (lower.newest != lower.ends[High]) {
      const u32 next = links_[lower.newest].toward[High];
      links_[copy].toward[High] = next;
      links_[next].toward[Low] = copy;
      upper.ends[High] = lower.ends[High];
    }
    lower.ends[High] = lower.newest;
    extend(lower, High, corner);
    extend(upper, Low, corner);
    return upper;
  }

  const Ring& ring_;
  /// By their floors, from the lowest up.
  Fronts fronts_;
  std::vector<Link> links_;
  std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<Triangle> triangulate(const Ring& ring) { return TriangleSweep(ring).run(); }

}  // namespace carom::core
