#include "levels/rules/survey.hpp"

#include "levels/rules/markings.hpp"
#include "levels/rules/plan.hpp"

namespace carom::levels {
namespace {

/// These bound the work, whatever the size of the level.
constexpr std::size_t most_samples = 256;
constexpr u64 most_sampled_cells = 1 << 14;

template <class Point>
std::vector<Point> thinned(const std::vector<Point>& points) {
  std::vector<Point> sample;
  for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / most_samples) sample.push_back(points[i]);
  return sample;
}

Affine frame_of_object(const Layer& layer, const Object& object) {
  return moved_by(layer.offset + object.position) * turned_by(object.angle);
}

}  // namespace

std::optional<u32> stamp_at(const Layer& layer, Vec2 point) {
  const Vec2 inside = point - layer.offset;
  const double column = std::floor(inside.x / layer.grid.cell.x), row = std::floor(inside.y / layer.grid.cell.y);
  for (const Chunk& chunk : layer.chunks) {
    const double x = column - chunk.column, at = (row - chunk.row) * chunk.width + x;
    if (x < 0 || x >= chunk.width || at < 0 || at >= static_cast<double>(chunk.cells.size())) continue;
    if (const u32 cell = chunk.cells[static_cast<std::size_t>(at)]; cell != 0) return cell - 1;
  }
  return {};
}

bool covers(const Layer& layer, Vec2 point, float margin) {
  return stamp_at(layer, point) || std::ranges::any_of(layer.objects, [&](const Object& object) {
           const std::optional<Outline> outline = outline_of(object);
           return outline &&
                  core::contains(core::grown(bounds_of(transformed(*outline, frame_of_object(layer, object))), margin),
                                 Bounds{point, point});
         });
}

std::vector<Vec2> upper_edges(const Layer& layer) {
  const auto stride = static_cast<int>(1 + layer.filled / most_sampled_cells);
  std::set<std::pair<int, int>> cells;
  for_each_cell(layer, [&](int column, int row, u32) {
    if (column % stride == 0 && cells.size() < 4 * most_sampled_cells) cells.emplace(column, row);
  });
  std::vector<Vec2> edges;
  for (const auto& [column, row] : cells) {
    if (cells.contains({column, row - 1})) continue;
    edges.push_back(layer.offset + layer.grid.box_of(column, row).min + Vec2{layer.grid.cell.x / 2, 0});
  }
  return thinned(edges);
}

std::vector<Inhabitant> inhabitants(const Map& map) {
  constexpr float largest = 3;  // cells
  std::vector<Inhabitant> points;
  for (const Layer& layer : map.layers) {
    for (const Object& object : layer.objects) {
      if (is_anonymous(object.marks, object.stamp.tile) || !object.points.empty() ||
          object.size.x > largest * layer.grid.cell.x || object.size.y > largest * layer.grid.cell.y) {
        continue;
      }
      // A point that is put on the ground is not in it.
      points.push_back(
          {frame_of_object(layer, object)(center_of(object)) - Vec2{0, layer.grid.cell.y / 4}, is_hero(object.marks)});
    }
  }
  return thinned(points);
}

void add_solid_sides(const Layer& layer, const std::vector<bool>& is_solid, std::map<u32, Vec2>& sums) {
  for_each_cell(layer, [&](int column, int row, u32 stamp) {
    const auto sum = sums.find(layer.stamps[stamp].tile->id);
    if (sum == sums.end()) return;
    for (const Cell step : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const std::optional<u32> other =
          stamp_at(layer, layer.offset + core::center_of(layer.grid.box_of(column + step.column, row + step.row)));
      if (other && is_solid[*other]) sum->second = sum->second + cell_point(step.column, step.row);
    }
  });
}

double cells_in(const Map& map, const Layer& layer) {
  constexpr float fewest_rows = 4;
  const Bounds box = bounds_of(MapPlan{&map});
  const Vec2 size = box.max - box.min, cell = layer.grid.cell;
  return size.y < fewest_rows * cell.y ? 0
                                       : std::ceil(size.x / cell.x) * static_cast<double>(std::ceil(size.y / cell.y));
}

}  // namespace carom::levels
