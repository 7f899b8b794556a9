// The members of `NavigationGrid` that read a world.
#include "base/checks.hpp"
#include "cutting/watching.hpp"
#include "edit/bounds_check.hpp"
#include "edit/handles.hpp"
#include "edit/structure.hpp"
#include "geometry/convex.hpp"
#include "geometry/tiles/tile_grid.hpp"
#include "navigation/survey.hpp"

namespace carom {

using namespace core;

namespace {

/// In cells. An area that is this much more than a whole number of them does not get another.
constexpr float spare_extent = 0.02f;

NavigationGrid grid_over(Bounds area, float cell_size) {
  const StandardFloats floats;
  check_bounds("area", area, largest_amount);
  if (area.min.x == area.max.x || area.min.y == area.max.y) throw Error("area", "is empty");
  check_between("cell_size", cell_size, 1e-9f, 1e12f);
  const auto cells = [cell_size](float extent) {
    return static_cast<int>(clamp(std::ceil(extent / cell_size - spare_extent), 1, 1e9f));
  };
  return {cells(area.max.x - area.min.x), cells(area.max.y - area.min.y), cell_size, area.min};
}

const TileGrid& placed_tilemap(const Reading<Collider>& tilemap) {
  const TileGrid* tiles = tiles_of(tilemap.record().outline);
  if (tiles == nullptr || tiles->is_terrain() || tilemap.record().owner == none)
    throw Error("tilemap", "must be a tilemap that is enabled");
  return *tiles;
}

NavigationGrid grid_over(const Collider& collider) {
  const Reading tilemap(collider);
  const TileSet& set = *placed_tilemap(tilemap).set;
  const Transform frame = frame_of(tilemap.objects, tilemap.record());
  const auto corner = [&](double column, double row) {
    return narrow(precise_apply(frame, set.center_of(column - 0.5, row - 0.5)));
  };
  Bounds area = empty_bounds;
  for (const double column : {0U, set.source.columns}) {
    for (const double row : {0U, set.rows}) area = merged(area, {corner(column, row), corner(column, row)});
  }
  return grid_over(area, narrow(std::min(length(set.across), length(set.along))));
}

void survey_checked(NavigationGrid& grid, const Engine& engine, Bounds area, const Obstacles& obstacles) {
  const StandardFloats floats;
  const Objects& objects = engine.state.objects;
  const float range = objects.tolerances.range;
  check_bounds("area", area, 4 * range);
  check_between("clearance", obstacles.clearance, 0, range);
  check_between("cell_size", grid.cell_size(), objects.tolerances.slop, range);
  if (obstacles.filter.ignore) index_of(objects, obstacles.filter.ignore, "filter.ignore");
  const CallbackGuard guard(engine);
  survey_grid(grid, objects, area, obstacles);
}

void start_watching(const Engine& engine, std::shared_ptr<const WatchedShapes>& seen) {
  const StandardFloats floats;
  if (!engine.stepping) watch_shapes(engine.state.objects, seen, Outlines::LeftOut);
}

Bounds all_of(const NavigationGrid& grid) {
  return {grid.cell_center({0, 0}), grid.cell_center({grid.width() - 1, grid.height() - 1})};
}

}  // namespace

NavigationGrid::NavigationGrid(const World& world, Bounds area, float cell_size, const Obstacles& obstacles)
    : NavigationGrid(grid_over(area, cell_size)) {
  survey(world, all_of(*this), obstacles);
  start_watching(Access::engine(world), seen_);
}

NavigationGrid::NavigationGrid(const Collider& tilemap, const Obstacles& obstacles)
    : NavigationGrid(grid_over(tilemap)) {
  survey_checked(*this, Access::engine(tilemap), all_of(*this), obstacles);
  start_watching(Access::engine(tilemap), seen_);
}

void NavigationGrid::survey(const World& world, Bounds area, const Obstacles& obstacles) {
  survey_checked(*this, Access::engine(world), area, obstacles);
}

void NavigationGrid::follow(const World& world, const Obstacles& obstacles) {
  const StandardFloats floats;
  const Engine& engine = Access::engine(world);
  engine.check_between_steps();
  std::shared_ptr<const WatchedShapes> seen = seen_;
  const Bounds own = grown(all_of(*this), cell_size_ + obstacles.clearance);
  for (const ShapeChange& change : watch_shapes(engine.state.objects, seen, Outlines::LeftOut)) {
    if (overlaps(change.bounds, own))
      survey_checked(*this, engine, {max(change.bounds.min, own.min), min(change.bounds.max, own.max)}, obstacles);
  }
  seen_ = seen;
}

void NavigationGrid::survey(const Collider& tilemap, Cell cell, const Obstacles& obstacles) {
  const Reading map(tilemap);
  const u32 index = placed_tilemap(map).index_of(cell);
  if (index == none) throw Error("cell", "is outside the tilemap");
  survey_checked(*this, map.engine, reach_of_cell(map.objects, map.record(), index), obstacles);
}

}  // namespace carom
