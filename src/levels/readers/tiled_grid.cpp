#include "levels/readers/tiled_grid.hpp"

#include <array>

#include "text/spelling.hpp"

namespace carom::levels {
namespace {

constexpr int largest_side = 1 << 20;

/// The position among `words` of what the field says, or `fallback` where it is missing.
std::size_t choice_field(Value object, const char* key, std::span<const std::string_view> words, std::size_t fallback) {
  const std::string text = text_field(object, key);
  if (text.empty()) return fallback;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (io::equal_ignoring_case(trimmed(text), words[i])) return i;
  }
  throw Error(key, "must be " + io::alternatives(words) + ", not " + io::in_quotes(text));
}

/// The top corner of cell (0, 0) is as far to the right as the last row reaches to the left, in whole pixels.
Grid isometric_grid(Vec2 cell, int rows) {
  const double top_corner = std::floor(static_cast<double>(rows) * cell.x / 2);
  return {Orientation::Isometric, cell, {static_cast<float>(top_corner) - cell.x / 2, 0}};
}

}  // namespace

Grid read_grid(Value map) {
  constexpr std::array<std::string_view, 4> orientations{"orthogonal", "isometric", "staggered", "hexagonal"};
  constexpr std::array<std::string_view, 2> axes{"x", "y"}, indices{"even", "odd"};
  const auto side = [&](const char* key) { return static_cast<float>(whole_field(map, key, 1, largest_side)); };
  Grid grid{static_cast<Orientation>(choice_field(map, "orientation", orientations, 0)),
            {side("tilewidth"), side("tileheight")}};
  if (grid.is_orthogonal()) return grid;
  if (grid.orientation == Orientation::Isometric) return isometric_grid(grid.cell, count_field(map, "height", 0));

  grid.staggers_columns = choice_field(map, "staggeraxis", axes, 1) == 0;
  grid.staggers_even = choice_field(map, "staggerindex", indices, 1) == 0;
  if (grid.orientation == Orientation::Hexagonal) {
    const auto longest = static_cast<int>(grid.staggers_columns ? grid.cell.x : grid.cell.y);
    (grid.staggers_columns ? grid.side.x : grid.side.y) =
        static_cast<float>(whole_field(map, "hexsidelength", 0, longest, 0));
  }
  // The slanted sides span whole pixels, so a cell can be one smaller than its tile.
  const Vec2 slant = 0.5f * (grid.cell - grid.side);
  grid.cell = grid.side + 2 * Vec2{std::floor(slant.x), std::floor(slant.y)};
  if (grid.cell.x == 0 || grid.cell.y == 0) throw Error("its cells must be at least 2 pixels wide and high");
  return grid;
}

Grid read_shape_grid(Value tileset, float height) {
  const Value source = field(tileset, "grid");
  if (text_field(source, "orientation") != "isometric") return {};
  const auto side = [&](const char* key) { return static_cast<float>(whole_field(source, key, 1, largest_side)); };
  Grid grid = within("grid", [&] { return isometric_grid({side("width"), side("height")}, 1); });
  grid.origin.y = height - grid.cell.y;
  return grid;
}

void project(Object& object, const Grid& grid) {
  if (grid.orientation != Orientation::Isometric) return;
  // Along both axes of the floor, a cell is as long as the tile is high.
  const float across = grid.cell.x / grid.cell.y / 2;
  const core::Matrix floor{{across, 0.5f}, {-across, 0.5f}};
  object.position = grid.origin + Vec2{grid.cell.x / 2, 0} + floor * object.position;
  for (Vec2& point : object.points) point = floor * point;
  if (!object.stamp.tile && object.points.empty() && object.object_shape != ObjectShape::Text)
    object.projection = floor;
}

}  // namespace carom::levels
