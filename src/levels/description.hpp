// What a level file holds, whichever editor made it. Lengths are pixels, with x to the right and y down.
#pragma once

#include <algorithm>
#include <deque>
#include <set>

#include "base/math.hpp"
#include "carom/level.hpp"
#include "levels/grid.hpp"

namespace carom::levels {

using core::u32;
using core::u64;
using core::u8;

/// In one file with all that it refers to, empty cells included.
inline constexpr u64 most_cells = u64{1} << 27;
/// Of any column, row or length in pixels.
inline constexpr double farthest = 1e8;

enum class PropertyType : u8 {
  Plain,
  /// A value of an enumeration. Its text is its name, and its number says nothing.
  Choice,
  /// Another object, a file, a colour, or a default that is blank: whatever its name, it marks nothing.
  Opaque,
};

/// From the nearest to the farthest.
enum class Origin : u8 { Own, Template, Tile, Class };

struct TypedProperty : Property {
  PropertyType type = PropertyType::Plain;
  Origin origin = Origin::Own;
  /// The length of the part of its name that the editor shows: 5 in "route.0.x".
  u32 root_size = 0;
};

using TypedProperties = std::map<std::string, TypedProperty, std::less<>>;

/// All by which a designer can mark a thing.
struct Marks {
  std::string name{};
  /// Tiled's class; LDtk's identifier, tags and group.
  std::vector<std::string> classes{};
  TypedProperties properties{};
};

struct Tile;

/// The diagonal flip comes first.
struct Flips {
  bool horizontal = false;
  bool vertical = false;
  bool diagonal = false;
  /// On a hexagonal map it then turns clockwise by so many sixths of a turn.
  u8 sixths = 0;
};

/// A tile as it is put down.
struct Stamp {
  const Tile* tile = nullptr;
  Flips flips{};
  /// From where the tile would stand on its cell's bottom-left corner.
  Vec2 shift{};
  /// For an IntGrid value: the tags of the tiles that its layer draws on the cell. `flips` are the topmost one's.
  const Tile* art = nullptr;
};

enum class ObjectShape : u8 { Rectangle, Ellipse, Capsule, Polygon, Polyline, Point, Text };

struct Object {
  std::string id{};
  /// With what it inherits from its template and its tile.
  Marks marks{};
  ObjectShape object_shape = ObjectShape::Rectangle;
  /// It turns about this point.
  Vec2 position{};
  float angle = 0;
  Vec2 size{};
  /// Where `position` lies in its box: (0, 0) is the top-left corner and (1, 1) the bottom-right one.
  Vec2 anchor{};
  /// From `position`.
  std::vector<Vec2> points{};
  Stamp stamp{};
  /// Lays the box of a rectangle, an ellipse or a capsule on an isometric floor, before it is turned.
  core::Matrix projection{};
};

struct Tileset;

struct Tile {
  const Tileset* set = nullptr;
  u32 id = 0;
  Marks marks{};
  Vec2 size{};
  /// From the top-left corner of its image.
  std::vector<Object> shapes{};
};

/// The values of an IntGrid layer are a tileset too.
struct Tileset {
  Marks marks{};
  Vec2 tile_size{};
  Vec2 offset{};
  /// Of its tiles as objects. Otherwise the map decides.
  std::optional<Vec2> anchor{};
  /// A tile without shapes is as large as its picture, and not as its cell.
  bool has_own_sizes = false;
  bool fits_cell = false;
  bool keeps_aspect = false;
  std::map<u32, Tile> tiles{};

  /// A plain one where the file describes none.
  Tile& tile(u32 id) { return tiles.try_emplace(id, Tile{.set = this, .id = id, .size = tile_size}).first->second; }
};

/// A rectangle of cells, row by row from the top. 0 is empty, and n is the layer's nth stamp. Chunks can overlap.
struct Chunk {
  int column = 0;
  int row = 0;
  int width = 0;
  std::vector<u32> cells{};
};

enum class LayerKind : u8 { Tiles, Values, AutoTiles, Objects, Image, Group };

struct Layer {
  LayerKind kind = LayerKind::Tiles;
  Marks marks{};
  /// The position of its group among the map's layers.
  u32 group = core::none;
  /// These three include its groups'.
  Vec2 offset{};
  Vec2 parallax{1, 1};
  bool visible = true;

  /// It holds the tagged tiles that an IntGrid layer draws on its empty cells. Only their tags choose them.
  bool is_intgrid_art = false;

  Grid grid{};
  std::vector<Stamp> stamps{};
  /// How often each stamp is put down.
  std::vector<u64> uses{};
  std::vector<Chunk> chunks{};
  /// The cells that are not empty.
  u64 filled = 0;

  std::vector<Object> objects{};
};

enum class Layout : u8 { Free, Row, Column };

/// A Tiled map, or one level of an LDtk project.
struct Map {
  Marks marks{};
  /// Only maps of one world and one depth lie side by side.
  std::string world{};
  int depth = 0;
  /// In a row or a column only the order counts, and not `position`.
  Layout layout = Layout::Free;
  Vec2 position{};
  Vec2 size{};
  /// In the order of the file, with each group before its layers.
  std::vector<Layer> layers{};
};

/// Tiles point into it, so it is never copied.
struct Description {
  std::string path{};
  std::string editor{};
  std::deque<Tileset> tilesets{};
  std::vector<Map> maps{};
  std::vector<std::string> warnings{};
  /// Those that were read, and those that are only named, such as images.
  std::set<std::string> files{};
};

struct Access {
  static const Description& description(const Level& level) { return *level.description_; }
};

/// Throws an `Error` that names the file, the place in it and the cause. Without a `reader` it reads from the disk.
std::unique_ptr<const Description> read_level(const std::string& path, const FileReader& reader);

/// Whether a file's name or, failing that, its outermost keys are those of a level and not of a scene.
bool is_level(const std::filesystem::path& path);

/// Calls `visit(column, row, stamp)` for each cell that is not empty, with the stamp's position in `layer.stamps`.
template <class Visit>
void for_each_cell(const Layer& layer, Visit&& visit) {
  for (const Chunk& chunk : layer.chunks) {
    int x = 0, row = chunk.row;
    for (const u32 cell : chunk.cells) {
      if (cell != 0) visit(chunk.column + x, row, cell - 1);
      if (++x == chunk.width) {
        x = 0;
        ++row;
      }
    }
  }
}

inline Vec2 cell_point(int column, int row) { return {static_cast<float>(column), static_cast<float>(row)}; }

/// `right` and `bottom` are one past the last.
struct CellRange {
  int left = INT32_MAX;
  int top = INT32_MAX;
  int right = INT32_MIN;
  int bottom = INT32_MIN;

  void include(int column, int row) {
    *this = {std::min(left, column), std::min(top, row), std::max(right, column + 1), std::max(bottom, row + 1)};
  }
};

/// Around the cells that are not empty, without the layer's offset. There must be some.
inline Bounds bounds_of_cells(const Layer& layer) {
  CellRange range;
  for_each_cell(layer, [&](int column, int row, u32) {
    const Cell place = layer.grid.place_of(column, row);
    range.include(place.column, place.row);
  });
  return {layer.grid.box_at({range.left, range.top}).min, layer.grid.box_at({range.right - 1, range.bottom - 1}).max};
}

}  // namespace carom::levels
