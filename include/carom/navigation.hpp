// Finding ways on a grid. None of this is a world's state: the same grid always gives the same answers, on every
// platform.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "carom/world.hpp"

namespace carom {

namespace core {
class GridReader;
struct SearchMemory;
struct WatchedShapes;
}  // namespace core

/// The cell (0, 0) is the one with the least x and y in the world.
struct GridCell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(GridCell, GridCell) = default;
};

/// Which of a world's solids block a grid's cells. One that is not solid on all four sides never does.
struct Obstacles {
  /// A cell is blocked if any part of it is nearer than this to a solid: the radius of whoever is to walk there.
  float clearance = 0;
  /// Bodies that move block too, where they are now.
  bool moving = false;
  Filter filter{};
};

/// Square cells, each free or blocked, with a cost. There are at most 2²⁴, and 65,536 to a side.
class NavigationGrid {
 public:
  /// All free, at a cost of 1. `origin` is the corner with the least x and y.
  NavigationGrid(int width, int height, float cell_size = 1, Vec2 origin = {});
  /// Covers `area` from its least corner on, and surveys all of it.
  NavigationGrid(const World& world, Bounds area, float cell_size, const Obstacles& obstacles = {});
  /// The same over a tilemap, with its cells, or as wide as their shorter side. Its world's other solids block too.
  explicit NavigationGrid(const Collider& tilemap, const Obstacles& obstacles = {});

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] float cell_size() const { return cell_size_; }
  [[nodiscard]] Vec2 origin() const { return origin_; }
  /// The nearest, for a point outside the grid.
  [[nodiscard]] GridCell cell_at(Vec2 point) const;
  [[nodiscard]] Vec2 cell_center(GridCell cell) const;

  /// True outside the grid.
  [[nodiscard]] bool blocked(GridCell cell) const;
  void set_blocked(GridCell cell, bool blocked = true);
  /// For each cell's width that a way runs through it: from 1 to a million.
  [[nodiscard]] float cost(GridCell cell) const;
  void set_cost(GridCell cell, float cost);

  /// Decides afresh which cells are blocked, wherever a change within `area` can matter. Costs stay.
  void survey(const World& world, Bounds area, const Obstacles& obstacles = {});
  /// The same after `Collider::set_tile`.
  void survey(const Collider& tilemap, Cell cell, const Obstacles& obstacles = {});
  /// The same wherever breakable colliders have changed, by cuts or restores, since the grid was made or last followed.
  void follow(const World& world, const Obstacles& obstacles = {});
  /// A copy in which every cell that is nearer than `clearance` to a blocked one is blocked too.
  [[nodiscard]] NavigationGrid with_clearance(float clearance) const;
  /// Whether the line runs only through free cells, and past no blocked cell's corner.
  [[nodiscard]] bool line_of_sight(Vec2 from, Vec2 to) const;

 private:
  friend class core::GridReader;
  void check_inside(const char* argument, GridCell cell) const;

  int width_ = 0;
  int height_ = 0;
  float cell_size_ = 1;
  Vec2 origin_;
  /// A bit for each free cell, by rows and again by columns, inside a blocked border.
  std::vector<std::uint64_t> rows_;
  std::vector<std::uint64_t> columns_;
  /// Empty until one is set.
  std::vector<float> costs_;
  std::size_t costly_cells_ = 0;
  std::shared_ptr<const core::WatchedShapes> seen_;
};

struct WayOptions {
  /// Eight ways out of a cell, and not four. A diagonal step never cuts a corner.
  bool diagonals = true;
  /// Leaves out each point that a straight line can skip at no greater cost. Without diagonals, keeps every turn.
  bool simplify = true;
  /// An end in a blocked cell moves to the nearest free one that is at most this many cells away, up to 64.
  int snap = 4;
  /// Asked, when given, whether such an end may move to a cell's centre. A grid cannot tell on which side of a thin
  /// wall a point is, and `!world.cast_ray_any(point, center)` can.
  std::function<bool(Vec2 point, Vec2 center)> can_snap{};
};

struct Way {
  /// Every cell of a cheapest way, with both ends.
  std::vector<GridCell> cells{};
  /// Of `cells`, in cells, and with each step weighed by the mean cost of its two.
  double length = 0;
  double cost = 0;
  /// In the world, for `PathDef::points`: the centres of the cells, and the two ends themselves unless they were moved.
  std::vector<Vec2> points{};
};

/// Keeps its memory from one search to the next. Threads that each have their own can share a grid.
class Pathfinder {
 public:
  Pathfinder();
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  Pathfinder(const Pathfinder&) = delete;
  Pathfinder& operator=(const Pathfinder&) = delete;
  ~Pathfinder();

  /// Nothing where there is no way.
  [[nodiscard]] std::optional<Way> find(const NavigationGrid& grid, Vec2 from, Vec2 to, const WayOptions& options = {});

 private:
  std::unique_ptr<core::SearchMemory> memory_;
};

/// The cheapest way from every cell to the nearest of some goals, for a crowd. It keeps a copy of the grid, and of
/// `WayOptions::can_snap`.
class FlowField {
 public:
  /// Goals are moved off obstacles as a way's ends are. `simplify` means nothing here.
  FlowField(const NavigationGrid& grid, std::span<const Vec2> goals, const WayOptions& options = {});

  /// Of unit length, toward the centre of the next cell. Zero in a goal's cell and where there is no way. From a
  /// blocked cell it leads to a free one.
  [[nodiscard]] Vec2 direction(Vec2 point) const;
  /// As `Way::cost`, or nothing where there is no way.
  [[nodiscard]] std::optional<double> cost(Vec2 point) const;

 private:
  NavigationGrid grid_;
  WayOptions options_;
  std::vector<std::uint64_t> costs_;
  std::vector<std::uint32_t> next_;
};

}  // namespace carom
