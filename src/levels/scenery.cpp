#include "levels/scenery.hpp"

#include "levels/placing.hpp"

namespace carom::levels {
namespace {

/// Beyond it, cells are specks in any picture.
constexpr std::size_t most_runs = 200'000;

void add_idle_cells(Scenery& scenery, const Affine& frame, const Layer& layer, const std::vector<Fate>& fates) {
  const Affine corner = frame * scaled_by(layer.grid.cell);
  const Outline shape{.points = layer.grid.corners()};
  std::optional<std::pair<int, int>> next_in_run;
  for_each_cell(layer, [&](int column, int row, u32 stamp) {
    if (!fates[stamp].parts.empty() || scenery.cells.size() + scenery.areas.size() == most_runs) return;
    if (!layer.grid.is_orthogonal()) {
      scenery.areas.push_back(transformed(shape, frame * moved_by(layer.grid.box_of(column, row).min)).points);
      return;
    }
    const Vec2 a = corner(cell_point(column, row)), b = corner(cell_point(column + 1, row + 1));
    if (next_in_run != std::pair(column, row)) scenery.cells.push_back(core::empty_bounds);
    scenery.cells.back() = core::merged(scenery.cells.back(), {core::min(a, b), core::max(a, b)});
    next_in_run = {column + 1, row};
  });
}

std::vector<Vec2> line_of(const Object& object, const Affine& frame) {
  const Affine place = frame * moved_by(object.position) * turned_by(object.angle);
  std::optional<Outline> outline = outline_of(object);
  if (!outline || outline->points.empty()) return {place.shift};
  if (outline->form == Outline::Form::Round) outline = polygon_of_round(*outline);
  if (outline->form != Outline::Form::Line) outline->points.push_back(outline->points[0]);
  return transformed(*outline, place).points;
}

}  // namespace

Scenery scenery_of(const Description& description, const World& world, const LevelOptions& options) {
  const Plan plan = plan_for(description, options);
  Scenery scenery;
  for (const MapPlan& map : plan.maps) {
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
      const Layer& layer = map.map->layers[i];
      if (layer.parallax != Vec2{1, 1} || !layer.visible) continue;
      const Affine frame = frame_in(world, options) * moved_by(map.position + layer.offset);
      add_idle_cells(scenery, frame, layer, map.layers[i]);
      for (std::size_t k = 0; k < layer.objects.size(); ++k) {
        if (map.layers[i][k].parts.empty()) scenery.lines.push_back(line_of(layer.objects[k], frame));
      }
    }
  }
  return scenery;
}

}  // namespace carom::levels
