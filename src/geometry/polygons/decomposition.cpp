// Triangulates, flips diagonals toward the Delaunay triangulation, which has the fattest triangles, and then removes
// every diagonal that convexity can spare: those that cure no reflex corner first, and the longest of them first.
#include "geometry/polygons/decomposition.hpp"

#include <deque>
#include <tuple>
#include <utility>

#include "base/sort.hpp"
#include "geometry/polygons/triangulation.hpp"

namespace carom::core {

namespace {

/// The flips allowed for each triangle. Ordinary outlines need under ten. A few would need a number that grows with
/// their size, and keep some thin triangles instead.
constexpr std::size_t flip_budget = 100;

/// One side of one face.
struct Edge {
  /// Where it starts; `none` once it is removed or collected.
  u32 corner;
  u32 next;
  u32 previous;
  /// The same diagonal in the neighbouring face; `none` on the boundary.
  u32 twin;
};

class Mesh {
 public:
  explicit Mesh(const Ring& ring) : ring_(ring) {
    std::vector<std::pair<u64, u32>> halves;
    for (const Triangle& triangle : triangulate(ring)) {
      const auto first = static_cast<u32>(edges_.size());
      for (u32 i = 0; i < 3; ++i) {
        const u32 from = triangle[i];
        const u32 to = triangle[(i + 1) % 3];
        edges_.push_back({from, first + (i + 1) % 3, first + (i + 2) % 3, none});
        if (to != ring.after(from)) halves.emplace_back(u64{std::min(from, to)} << 32 | std::max(from, to), first + i);
      }
    }
    sort_items(halves);
    for (std::size_t i = 0; i + 1 < halves.size(); i += 2) {
      edges_[halves[i].second].twin = halves[i + 1].second;
      edges_[halves[i + 1].second].twin = halves[i].second;
      diagonals_.push_back(halves[i].second);
    }
  }

  void flip_to_delaunay() {
    std::deque<u32> suspects(diagonals_.begin(), diagonals_.end());
    std::vector<bool> waiting(edges_.size());
    for (const u32 edge : suspects) waiting[edge] = true;
    for (std::size_t flips = flip_budget * ring_.size(); flips > 0 && !suspects.empty(); suspects.pop_front()) {
      const u32 edge = suspects.front();
      const u32 twin = edges_[edge].twin;
      waiting[edge] = false;
      if (!is_inside_circle(start(edge), start(twin), start(edges_[edge].previous), start(edges_[twin].previous))) {
        continue;
      }
      flip(edge);
      --flips;
      for (const u32 side : {edges_[edge].next, edges_[edge].previous, edges_[twin].next, edges_[twin].previous}) {
        if (!is_inner(side) || waiting[side] || waiting[edges_[side].twin]) continue;
        waiting[side] = true;
        suspects.push_back(side);
      }
    }
  }

  void merge_faces() {
    std::vector<std::tuple<int, double, u32>> order;
    order.reserve(diagonals_.size());
    for (const u32 edge : diagonals_) {
      const u32 twin = edges_[edge].twin;
      const int worth = int{cures_reflex_corner(edge)} + int{cures_reflex_corner(twin)};
      order.emplace_back(worth, -length(start(twin) - start(edge)), edge);
    }
    sort_items(order);
    label_triangles();
    for (const auto& entry : order) try_to_remove(std::get<u32>(entry));
  }

  std::vector<ConvexCell> take_cells() {
    std::vector<ConvexCell> cells;
    for (u32 first = 0; first < edges_.size(); ++first) {
      if (edges_[first].corner == none) continue;
      ConvexCell& cell = cells.emplace_back();
      Point before = start(edges_[first].previous);
      const Point closing = start(first);
      for (u32 edge = first; edges_[edge].corner != none; edge = edges_[edge].next) {
        const Point here = start(edge);
        if (turn(before, here, edges_[edge].next == first ? closing : start(edges_[edge].next)) != 0) {
          if (is_inner(edge)) cell.inner_sides |= static_cast<u8>(1U << cell.count);
          cell.corners[cell.count++] = here;
        }
        before = here;
        edges_[edge].corner = none;
      }
    }
    return cells;
  }

 private:
  [[nodiscard]] Point start(u32 edge) const { return ring_.corners[edges_[edge].corner]; }
  [[nodiscard]] bool is_inner(u32 edge) const { return edges_[edge].twin != none; }

  // Whether a diagonal starts at a reflex corner and, all by itself, cuts it into two convex ones.
  [[nodiscard]] bool cures_reflex_corner(u32 edge) const {
    const Point before = ring_.corners[ring_.before(edges_[edge].corner)];
    const Point after = ring_.corners[ring_.after(edges_[edge].corner)];
    const Point here = start(edge);
    const Point end = start(edges_[edge].twin);
    return turn(before, here, after) < 0 && turn(before, here, end) > 0 && turn(end, here, after) > 0;
  }

  void link(u32 edge, u32 next) {
    edges_[edge].next = next;
    edges_[next].previous = edge;
  }

  // A diagonal that fails the circle test always lies in a convex quadrilateral.
  void flip(u32 edge) {
    const u32 twin = edges_[edge].twin;
    const Edge one = edges_[edge];
    const Edge other = edges_[twin];
    edges_[edge].corner = edges_[other.previous].corner;
    edges_[twin].corner = edges_[one.previous].corner;
    link(edge, one.previous);
    link(one.previous, other.next);
    link(other.next, edge);
    link(twin, other.previous);
    link(other.previous, one.next);
    link(one.next, twin);
  }

  // Faces are sets of edges, each named by one of its members.
  void label_triangles() {
    owners_.resize(edges_.size());
    corner_counts_.assign(edges_.size(), 3);
    for (u32 edge = 0; edge < edges_.size(); ++edge) {
      owners_[edge] = std::min({edge, edges_[edge].next, edges_[edge].previous});
    }
  }

  u32 face_of(u32 edge) {
    while (owners_[edge] != edge) edge = owners_[edge] = owners_[owners_[edge]];
    return edge;
  }

  // The turn at the start of a diagonal once it is gone. A straight side must be all surface or all inside.
  [[nodiscard]] int turn_without(u32 edge) const {
    const u32 arriving = edges_[edge].previous;
    const u32 leaving = edges_[edges_[edge].twin].next;
    const int way = turn(start(arriving), start(edge), start(edges_[leaving].next));
    return way == 0 && is_inner(arriving) != is_inner(leaving) ? -1 : way;
  }

  void try_to_remove(u32 edge) {
    const u32 twin = edges_[edge].twin;
    const int here = turn_without(edge);
    const int there = turn_without(twin);
    if (here < 0 || there < 0) return;
    const u32 face = face_of(edge);
    const u32 neighbour = face_of(twin);
    const u32 count = corner_counts_[face] + corner_counts_[neighbour] - 4 + static_cast<u32>(here + there);
    if (count > most_corners) return;
    owners_[neighbour] = face;
    corner_counts_[face] = count;
    link(edges_[edge].previous, edges_[twin].next);
    link(edges_[twin].previous, edges_[edge].next);
    edges_[edge].corner = edges_[twin].corner = none;
  }

  const Ring& ring_;
  std::vector<Edge> edges_;
  /// One half-edge of each diagonal.
  std::vector<u32> diagonals_;
  std::vector<u32> owners_;
  std::vector<u32> corner_counts_;
};

}  // namespace

std::vector<ConvexCell> decompose(const Ring& ring) {
  if (ring.size() <= most_corners && is_convex(ring)) {
    ConvexCell whole{.count = ring.size()};
    std::copy(ring.corners.begin(), ring.corners.end(), whole.corners.begin());
    return {whole};
  }
  Mesh mesh(ring);
  mesh.flip_to_delaunay();
  mesh.merge_faces();
  return mesh.take_cells();
}

}  // namespace carom::core
