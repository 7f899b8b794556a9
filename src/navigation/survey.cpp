#include "navigation/survey.hpp"

#include "bodies/filters.hpp"
#include "collision/queries/search.hpp"
#include "navigation/grid_reader.hpp"

namespace carom::core {

namespace {

/// From `first` up to, and without, `end`.
struct CellBlock {
  GridCell first;
  GridCell end;

  [[nodiscard]] int width() const { return end.x - first.x; }
  [[nodiscard]] int height() const { return end.y - first.y; }
};

class Surveyor {
 public:
  Surveyor(const Objects& objects, const NavigationGrid& grid, const Obstacles& obstacles, const Bounds& area)
      : objects_(objects), grid_(grid), obstacles_(obstacles), whole_(block_near(area)) {
    blocked_.resize(static_cast<std::size_t>(whole_.width()) * whole_.height());
  }

  void look() {
    const Bounds reach = with_margin(bounds_of_block(whole_));
    const auto visit = [&](u32 collider, const ColliderRecord& record, const Transform& frame) {
      if (!obstacles_.moving && !objects_.bodies[record.owner].is_fixed()) return;
      search_parts(record.outline, seen_from(frame, reach), tiles_seen(obstacles_.filter), [&](u32 part) {
        const SideList sides = surface_of(record, part).sides;
        if (sides.is_listed() && sides.bits != side::all) return;
        if (is_accepted(objects_, obstacles_.filter, collider, part)) add(piece_at(record.outline, part), frame);
      });
    };
    walk_colliders(objects_, obstacles_.filter, DistanceGauge(reach), 0.0, visit);
  }

  void write(NavigationGrid& grid) const {
    for (int y = whole_.first.y; y < whole_.end.y; ++y) {
      for (int x = whole_.first.x; x < whole_.end.x; ++x) grid.set_blocked({x, y}, blocked_[place_of({x, y})]);
    }
  }

 private:
  [[nodiscard]] float touch_at(const Bounds& box) const {
    return max(objects_.tolerances.overlap_at(box.min), objects_.tolerances.overlap_at(box.max));
  }
  [[nodiscard]] Bounds with_margin(const Bounds& box) const {
    return grown(box, obstacles_.clearance + 2 * touch_at(box));
  }

  [[nodiscard]] CellBlock block_near(const Bounds& box) const {
    const Bounds reach = with_margin(box);
    return {grid_.cell_at(reach.min), grid_.cell_at(reach.max) + GridCell{1, 1}};
  }

  [[nodiscard]] Bounds bounds_of_block(const CellBlock& block) const {
    const auto corner = [this](GridCell cell) {
      return grid_.origin() + grid_.cell_size() * Vec2{static_cast<float>(cell.x), static_cast<float>(cell.y)};
    };
    return {corner(block.first), corner(block.end)};
  }

  [[nodiscard]] std::size_t place_of(GridCell cell) const {
    return static_cast<std::size_t>(cell.y - whole_.first.y) * whole_.width() + (cell.x - whole_.first.x);
  }

  void add(const Piece& piece, const Transform& frame) {
    const CellBlock near = block_near(bounds_of(piece, frame));
    const CellBlock shared{{std::max(near.first.x, whole_.first.x), std::max(near.first.y, whole_.first.y)},
                           {std::min(near.end.x, whole_.end.x), std::min(near.end.y, whole_.end.y)}};
    if (shared.width() > 0 && shared.height() > 0) mark(Convex(piece, frame), piece.depth == 0, shared);
  }

  // Halves the block until it is clear of the solid or is one cell, so a long thin solid costs its length.
  // A solid that only touches a cell leaves it free, but a line between two cells must block.
  void mark(const Convex& solid, bool is_line, const CellBlock& block) {
    const auto [first, end] = block;
    const bool is_cell = block.width() == 1 && block.height() == 1;
    const Bounds box = bounds_of_block(block);
    const Piece square{.half = 0.5f * (box.max - box.min), .kind = PieceKind::Box};
    const float nearest = obstacles_.clearance + (is_cell && !is_line ? -touch_at(box) : touch_at(box));
    if (gap_between(Convex(square, {center_of(box)}), solid).distance >= wide(nearest)) return;
    if (is_cell) {
      blocked_[place_of(first)] = true;
    } else if (block.width() > block.height()) {
      mark(solid, is_line, {first, {first.x + block.width() / 2, end.y}});
      mark(solid, is_line, {{first.x + block.width() / 2, first.y}, end});
    } else {
      mark(solid, is_line, {first, {end.x, first.y + block.height() / 2}});
      mark(solid, is_line, {{first.x, first.y + block.height() / 2}, end});
    }
  }

  const Objects& objects_;
  const NavigationGrid& grid_;
  const Obstacles& obstacles_;
  CellBlock whole_;
  std::vector<bool> blocked_;
};

}  // namespace

void survey_grid(NavigationGrid& grid, const Objects& objects, const Bounds& area, const Obstacles& obstacles) {
  Surveyor surveyor(objects, grid, obstacles, area);
  surveyor.look();
  surveyor.write(grid);
}

}  // namespace carom::core
