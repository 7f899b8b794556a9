#include "levels/readers/ldtk_tiles.hpp"

#include "levels/readers/cell_data.hpp"

namespace carom::levels {
namespace {

struct ListedTile {
  u32 id = 0;
  int flips = 0;
  int column = 0;
  int row = 0;
  /// From the corner of that cell. An automatic rule can move a tile by any pixels.
  Vec2 shift{};

  ListedTile(Value source, Vec2 cell) : flips(static_cast<int>(whole_field(source, "f", 0, 3, 0))) {
    // Before LDtk 0.6 the id is the last of some numbers for the editor.
    const std::vector<Value> editors = list_field(source, "d");
    id = static_cast<u32>(
        count_field(source, "t", editors.empty() ? 0 : static_cast<int>(std::abs(number_of(editors.back(), "d")))));
    const Vec2 corner = pair_field(source, "px");
    column = static_cast<int>(std::floor(corner.x / cell.x));
    row = static_cast<int>(std::floor(corner.y / cell.y));
    shift = corner - Vec2{static_cast<float>(column) * cell.x, static_cast<float>(row) * cell.y};
  }
};

Flips flips_of(int bits) { return {(bits & 1) != 0, (bits & 2) != 0}; }

Stamp stamp_of_listed(const ListedTile& listed, Tileset& set, Vec2 pivot, Vec2 cell) {
  Stamp stamp{&set.tile(listed.id), flips_of(listed.flips), listed.shift};
  if (set.tile_size == Vec2{}) return stamp;
  // A flip mirrors a tile about the middle of its cell. The editor does so only where the pivot is 0: with another, it
  // draws even a tile of the size of its cell away from that cell.
  const Vec2 room = cell - set.tile_size;
  stamp.shift.x += room.x * (stamp.flips.horizontal ? 1 - pivot.x : pivot.x);
  stamp.shift.y -= room.y * (stamp.flips.vertical ? pivot.y : 1 - pivot.y);
  return stamp;
}

}  // namespace

Vec2 pair_field(Value object, std::string_view key, std::optional<Vec2> fallback) {
  const std::vector<Value> pair = list_field(object, key);
  if (pair.empty() && fallback) return *fallback;
  if (pair.size() != 2) throw Error(std::string(key), "must be [x, y]");
  return {static_cast<float>(number_of(pair[0], key)), static_cast<float>(number_of(pair[1], key))};
}

// Tiles can share a cell and can lie outside the level. Each of those gets a chunk of its own.
void add_listed_tiles(Layer& layer, const std::vector<Value>& tiles, Tileset& set, Vec2 pivot, int width, int height) {
  std::map<std::tuple<u32, int, float, float>, u32> numbers;
  std::vector<Stamp> different;
  StampTable stamps(layer, [&](u32 number) { return different[number - 1]; });
  Chunk grid{.width = width, .cells = std::vector<u32>(static_cast<std::size_t>(width) * height)};
  std::set<std::pair<int, int>> filled;
  for (const Value source : tiles) {
    const ListedTile tile(source, layer.grid.cell);
    u32& number = numbers[{tile.id, tile.flips, tile.shift.x, tile.shift.y}];
    if (number == 0) {
      different.push_back(stamp_of_listed(tile, set, pivot, layer.grid.cell));
      number = static_cast<u32>(different.size());
    }
    if (filled.emplace(tile.column, tile.row).second && tile.column >= 0 && tile.column < width && tile.row >= 0 &&
        tile.row < height) {
      grid.cells[static_cast<std::size_t>(tile.row) * width + tile.column] = number;
    } else {
      stamps.add({tile.column, tile.row, 1, {number}});
    }
  }
  stamps.add(std::move(grid));
  layer.filled = filled.size();
}

std::vector<Value> tag_values(Layer& layer, const std::vector<Value>& tiles, Tileset& set, Tileset& tags) {
  using Art = std::pair<std::set<std::string>, int>;
  Chunk& chunk = layer.chunks[0];
  std::map<std::size_t, Art> art_at;
  std::vector<Value> loose;
  for (const Value source : tiles) {
    const ListedTile tile(source, layer.grid.cell);
    const std::vector<std::string>& classes = set.tile(tile.id).marks.classes;
    if (classes.empty()) continue;
    const std::size_t at = static_cast<std::size_t>(tile.row) * chunk.width + tile.column;
    if (tile.column < 0 || tile.column >= chunk.width || tile.row < 0 || at >= chunk.cells.size() ||
        chunk.cells[at] == 0) {
      loose.push_back(source);
      continue;
    }
    art_at[at].first.insert(classes.begin(), classes.end());
    art_at[at].second = tile.flips;
  }
  std::map<std::pair<u32, Art>, u32> positions;
  for (const auto& [at, art] : art_at) {
    u32& cell = chunk.cells[at];
    u32& position = positions[{cell, art}];
    if (position == 0) {
      Tile& holder = tags.tile(static_cast<u32>(tags.tiles.size()));
      holder.marks.classes.assign(art.first.begin(), art.first.end());
      layer.stamps.push_back({.tile = layer.stamps[cell - 1].tile, .flips = flips_of(art.second), .art = &holder});
      layer.uses.push_back(0);
      position = static_cast<u32>(layer.stamps.size());
    }
    --layer.uses[cell - 1];
    ++layer.uses[(cell = position) - 1];
  }
  return loose;
}

}  // namespace carom::levels
