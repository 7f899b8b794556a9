#include "levels/walking.hpp"

#include "levels/fields.hpp"
#include "levels/placing.hpp"

namespace carom::levels {
namespace {

/// The share of a cell, at each edge, that a hand-drawn shape may stray into without blocking it.
constexpr float stray = 0.1f;

/// Returns the finest layer that still has solid tiles; or else the first layer, if there is any.
const Layer* keep_only_walls(Plan& plan) {
  const Layer *finest = nullptr, *first = nullptr;
  for (MapPlan& map : plan.maps) {
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
      const Layer& layer = map.map->layers[i];
      if (!first) first = &layer;
      for (Fate& fate : map.layers[i]) {
        std::erase_if(fate.parts, [&](const Part& part) {
          return part.surface.trigger || part.surface.sides != 0 ||
                 (layer.kind == LayerKind::Objects && fate.type != BodyType::Static);
        });
        if (!fate.parts.empty() && layer.filled > 0 && (!finest || layer.grid.cell.x < finest->grid.cell.x))
          finest = &layer;
      }
    }
  }
  return finest ? finest : first;
}

/// Of an isometric map, whose corner is where its last row begins. In an infinite one, those of its chunks.
CellRange stored_cells(const Map& map, const Grid& grid) {
  if (map.size != Vec2{}) {
    const int rows = static_cast<int>(std::lround(2 * grid.origin.x / grid.cell.x)) + 1;
    return {0, 0, static_cast<int>(std::lround(2 * map.size.x / grid.cell.x)) - rows, rows};
  }
  CellRange range{0, 0, 1, 1};
  for (const Layer& layer : map.layers)
    for_each_cell(layer, [&](int column, int row, u32) { range.include(column, row); });
  return range;
}

}  // namespace

WalkingGrid walking_grid(const Description& description, const LevelOptions& options, std::span<const GridCell> ends) {
  Plan plan = plan_for(description, options);
  if (plan.maps.size() == 1) plan.maps[0].position = {};
  const Layer* const layer = keep_only_walls(plan);
  if (!layer) throw Error(description.path, "has no layers");
  const Grid& grid = layer->grid;
  if (!grid.is_orthogonal() && (grid.orientation != Orientation::Isometric || plan.maps.size() > 1)) {
    throw Error(description.path, "paths are found only in orthogonal levels and in single isometric maps");
  }
  World world(pixels);
  const PlacedLevel placed = place(description, plan, world, {});

  const auto cells_of = [&](const MapPlan& map) {
    const bool infinite = map.map->size == Vec2{};
    const Bounds box = bounds_of(map);
    const auto index = [](float cells) { return static_cast<int>(core::clamp(cells, -1e9f, 1e9f)); };
    const Vec2 low = box.min - (infinite ? layer->offset : Vec2{}), high = low + (box.max - box.min);
    CellRange range{index(std::floor(low.x / layer->grid.cell.x)), index(std::floor(low.y / layer->grid.cell.y)),
                    index(std::ceil(high.x / layer->grid.cell.x)), index(std::ceil(high.y / layer->grid.cell.y))};
    if (!grid.is_orthogonal()) range = stored_cells(*map.map, grid);
    if (!infinite) return range;
    for (const GridCell end : ends) range.include(end.x, end.y);
    return CellRange{range.left - 1, range.top - 1, range.right + 1, range.bottom + 1};
  };
  std::vector<CellRange> ranges;
  CellRange all;
  for (const MapPlan& map : plan.maps) {
    const CellRange range = ranges.emplace_back(cells_of(map));
    all.include(range.left, range.top);
    all.include(range.right - 1, range.bottom - 1);
  }

  WalkingGrid result{
      within(
          description.path,
          [&] { return NavigationGrid(all.right - all.left, all.bottom - all.top, 1, cell_point(all.left, all.top)); }),
      placed.warnings};
  for (int y = 0; y < result.grid.height(); ++y) {
    for (int x = 0; x < result.grid.width(); ++x) result.grid.set_blocked({x, y});
  }
  const Shape inside = collider_of(transformed({.points = grid.corners()},
                                               scaled_by({1 - 2 * stray, 1 - 2 * stray}) * moved_by(-0.5f * grid.cell)))
                           .shape;
  for (const CellRange& range : ranges) {
    for (int row = range.top; row < range.bottom; ++row) {
      for (int column = range.left; column < range.right; ++column) {
        const Vec2 center = layer->offset + core::center_of(grid.box_of(column, row));
        result.grid.set_blocked({column - all.left, row - all.top}, !world.overlap_shape(inside, {center}).empty());
      }
    }
  }
  return result;
}

}  // namespace carom::levels
