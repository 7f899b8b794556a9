#include "geometry/tiles/loose_matter.hpp"

#include <queue>

#include "geometry/regions/clipping.hpp"

namespace carom::core {

namespace {

/// Searches from patch to patch across the borders of cells, always on from the one that is nearest to an anchor.
class HoldSearch {
 public:
  HoldSearch(GridCutter& cutter, std::span<const Bounds> anchors, FunctionRef<bool(double, double)> is_ample)
      : cutter_(cutter), grid_(cutter.grid()), to_shape_(cells_to_shape(*grid_.set)), is_ample_(is_ample) {
    for (const Bounds& anchor : anchors) anchors_.push_back(extent_of(anchor).mapped(to_shape_.inverse()));
  }

  std::vector<Lump> run() {
    for (const u32 changed : cutter_.changed_cells()) {
      for (const u32 cell : {changed, beside(changed, 0), beside(changed, 1), beside(changed, 2), beside(changed, 3)}) {
        if (cell == none) continue;
        for (u32 patch = 0; patch < members_in(cell).size(); ++patch) {
          if (members_in(cell)[patch].mark == Mark::Unseen) search_from({cell, patch});
        }
      }
    }
    for (auto& [cell, members] : cells_) {
      Patches kept;
      for (Member& member : members) {
        if (member.mark != Mark::Loose) kept.push_back(std::move(member.patch));
      }
      // The junctions with what has gone are no longer corners.
      if (kept.size() < members.size())
        cutter_.set_matter(cell, grid_.cells[cell], combine(loops_of(kept), {}, Boolean::Union).patches);
    }
    return std::move(lumps_);
  }

 private:
  enum class Mark : u8 { Unseen, Held, Loose };
  struct Member {
    Patch patch;
    std::vector<ClosedStretch> closed;
    Mark mark = Mark::Unseen;
  };
  /// A cell, and one of its patches.
  using Place = std::pair<u32, u32>;

  [[nodiscard]] u32 beside(u32 cell, u32 border) const {
    const u32 columns = grid_.columns();
    const std::array<u32, 4> cells{cell % columns == 0 ? none : cell - 1, (cell + 1) % columns == 0 ? none : cell + 1,
                                   cell < columns ? none : cell - columns, cell + columns};
    return cells[border] < grid_.cells.size() && grid_.cells[cells[border]] != 0 ? cells[border] : none;
  }

  std::vector<Member>& members_in(u32 cell) {
    const auto [place, is_new] = cells_.try_emplace(cell);
    if (!is_new) return place->second;
    for (Patch& patch : cutter_.reader().of_cell(cell)) {
      std::vector<ClosedStretch> closed = closed_stretches(patch);
      place->second.push_back({std::move(patch), std::move(closed)});
    }
    return place->second;
  }

  // In cells, from the cell's centre to the nearest anchor, along the axis on which that is farther.
  [[nodiscard]] double remoteness(u32 cell) const {
    const Point center = lattice_to_cells(grid_, cell).origin;
    double least = anchors_.empty() ? 0 : infinity;
    for (const auto& [low, high] : anchors_)
      least =
          std::min(least, std::max({0.0, low.x - center.x, center.x - high.x, low.y - center.y, center.y - high.y}));
    return least;
  }

  [[nodiscard]] bool is_anchored(u32 cell, const Patch& patch) const {
    if (remoteness(cell) > 0.5 + overhang_of(*grid_.set)) return false;
    PointLoops loops;
    append_mapped(patch, lattice_to_cells(grid_, cell), loops);
    return std::ranges::any_of(anchors_, [&](const Extent& anchor) { return reaches_into(loops, anchor); });
  }

  static bool are_joined(const ClosedStretch& own, const Member& other) {
    return std::ranges::any_of(other.closed, [&](const ClosedStretch& each) {
      return each.border == (own.border ^ 1) && each.stretch.low < own.stretch.high &&
             own.stretch.low < each.stretch.high;
    });
  }

  void search_from(Place start) {
    std::vector<Place> found;
    std::priority_queue<std::pair<double, Place>> open;
    const auto reach = [&](Place place) {
      members_in(place.first)[place.second].mark = Mark::Loose;
      found.push_back(place);
      open.emplace(-remoteness(place.first), place);
    };
    const Mapping lattice_to_shape = to_shape_ * cell_lattice.to_plane();
    double area = 0;
    double perimeter = 0;
    bool is_held = false;
    for (reach(start); !is_held && !open.empty();) {
      const auto [cell, number] = open.top().second;
      open.pop();
      const Member& member = members_in(cell)[number];
      if (anchors_.empty()) {
        area += moments_of({&member.patch, 1}, lattice_to_shape).weight();
        perimeter += perimeter_of(member.patch, lattice_to_shape);
      }
      is_held = anchors_.empty() ? is_ample_(area, perimeter) : is_anchored(cell, member.patch);
      for (const ClosedStretch& own : member.closed) {
        const u32 next = beside(cell, own.border);
        for (u32 other = 0; !is_held && next != none && other < members_in(next).size(); ++other) {
          const Member& neighbour = members_in(next)[other];
          if (neighbour.mark == Mark::Loose || !are_joined(own, neighbour)) continue;
          is_held = neighbour.mark == Mark::Held;
          if (!is_held) reach({next, other});
        }
      }
    }
    if (!is_held) lumps_.emplace_back();
    for (const auto& [cell, number] : found) {
      Member& member = members_in(cell)[number];
      if (is_held) {
        member.mark = Mark::Held;
      } else {
        append_mapped(member.patch, lattice_to_cells(grid_, cell), lumps_.back()[grid_.cells[cell]]);
      }
    }
    if (is_held) return;
    for (auto& [tile, loops] : lumps_.back()) loops = mapped(std::move(loops), to_shape_);
  }

  GridCutter& cutter_;
  const TileGrid& grid_;
  Mapping to_shape_;
  FunctionRef<bool(double, double)> is_ample_;
  std::vector<Extent> anchors_;
  std::map<u32, std::vector<Member>> cells_;
  std::vector<Lump> lumps_;
};

}  // namespace

std::vector<Lump> take_loose_matter(GridCutter& cutter, std::span<const Bounds> anchors,
                                    FunctionRef<bool(double, double)> is_ample) {
  return HoldSearch(cutter, anchors, is_ample).run();
}

}  // namespace carom::core
