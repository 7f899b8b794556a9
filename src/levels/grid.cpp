#include "levels/grid.hpp"

#include <algorithm>

namespace carom::levels {

Bounds Grid::box_at(Cell place) const {
  const Vec2 corner =
      origin + Vec2{pitch().x * static_cast<float>(place.column), pitch().y * static_cast<float>(place.row)};
  return {corner, corner + cell};
}

std::vector<Vec2> Grid::corners() const {
  if (is_orthogonal()) return {{0, 0}, {cell.x, 0}, cell, {0, cell.y}};
  const Vec2 low = 0.5f * (cell - side), high = low + side;
  std::vector<Vec2> points{{low.x, 0},       {high.x, 0},     {cell.x, low.y}, {cell.x, high.y},
                           {high.x, cell.y}, {low.x, cell.y}, {0, high.y},     {0, low.y}};
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.front() == points.back()) points.pop_back();
  return points;
}

Vec2 Grid::size_of(int columns, int rows) const {
  if (columns == 0 || rows == 0) return {};
  if (orientation == Orientation::Isometric) return 0.5f * static_cast<float>(columns + rows) * cell;
  if (is_orthogonal()) return box_of(columns - 1, rows - 1).max;
  return box_at(staggers_columns ? Cell{columns - 1, 2 * rows - (columns > 1 ? 1 : 2)}
                                 : Cell{2 * columns - (rows > 1 ? 1 : 2), rows - 1})
      .max;
}

}  // namespace carom::levels
