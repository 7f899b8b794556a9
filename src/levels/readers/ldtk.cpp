// Reads LDtk's projects and level files.
#include <fmt/core.h>

#include <set>

#include "levels/readers/cell_data.hpp"
#include "levels/readers/sources.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

/// A tile's id is kept above its two flips, and above 0.
constexpr int flip_bits = 2;

Vec2 pair_field(Value object, std::string_view key, std::optional<Vec2> fallback = {}) {
  const std::vector<Value> pair = list_field(object, key);
  if (pair.empty() && fallback) return *fallback;
  if (pair.size() != 2) throw Error(std::string(key), "must be [x, y]");
  return {static_cast<float>(number_of(pair[0], key)), static_cast<float>(number_of(pair[1], key))};
}

Marks marks_of(Value instance, std::string name) {
  Marks marks{.name = std::move(name)};
  for (const Value each : list_field(instance, "fieldInstances")) {
    if (const Value value = field(each, "__value"))
      set_property(marks.properties, text_field(each, "__identifier"), value);
  }
  return marks;
}

class LdtkReader {
 public:
  LdtkReader(Sources& sources, const std::string& path) : sources_(sources), path_(path) {}

  void read_project(Value root) {
    const Value definitions = field(root, "defs");
    for (const Value layer : list_field(definitions, "layers")) define_values(layer);
    for (const Value tileset : list_field(definitions, "tilesets")) define_tileset(tileset);
    for (const Value entity : list_field(definitions, "entities")) entities_[index_field(entity, "uid")] = entity;
    read_world(root, "");
    for (const Value world : list_field(root, "worlds")) read_world(world, text_field(world, "identifier"));
  }

  void read_lone_level(Value root) {
    Map map = map_of(root, "", Layout::Free);
    if (map.position == Vec2{-1, -1}) map.position = {};  // it is from a row or a column
    read_layers(root, map);
    sources_.description.maps.push_back(std::move(map));
    sources_.description.warnings.emplace_back(
        "a level file has no names for its IntGrid values, so a ladder cannot be told from a wall; give the project");
  }

 private:
  Tileset& set_of(std::map<int, Tileset*>& sets, int uid) {
    Tileset*& set = sets[uid];
    if (!set) set = &sources_.description.tilesets.emplace_back();
    return *set;
  }

  void define_values(Value layer) {
    Tileset& set = set_of(values_, index_field(layer, "uid"));
    std::map<int, std::string> groups;
    for (const Value group : list_field(layer, "intGridValuesGroups")) {
      groups[index_field(group, "uid")] = text_field(group, "identifier");
    }
    int position = 0;  // before LDtk 0.8 a value is its position
    for (const Value value : list_field(layer, "intGridValues")) {
      Marks& marks = set.tile(static_cast<u32>(count_field(value, "value", ++position))).marks;
      marks.name = text_field(value, "identifier");
      if (const std::string& group = groups[index_field(value, "groupUid", 0)]; !group.empty()) marks.classes = {group};
    }
  }

  void define_tileset(Value source) {
    Tileset& set = set_of(tilesets_, index_field(source, "uid"));
    set.marks.name = text_field(source, "identifier");
    for (const Value tag : list_field(source, "enumTags")) {
      for (const Value id : list_field(tag, "tileIds")) {
        const auto tile = static_cast<u32>(std::abs(number_of(id, "tileIds")));
        set.tile(tile).marks.classes.push_back(text_field(tag, "enumValueId"));
      }
    }
    for (const Value data : list_field(source, "customData")) {
      Tile& tile = set.tile(static_cast<u32>(count_field(data, "tileId")));
      set_property(tile.marks.properties, "data", field(data, "data"));
    }
  }

  static Map map_of(Value level, const std::string& world, Layout layout) {
    return {.marks = marks_of(level, text_field(level, "identifier")),
            .world = world,
            .depth = index_field(level, "worldDepth", 0),
            .layout = layout,
            .position = field(level, "worldX") ? vector_field(level, "worldX", "worldY") : Vec2{},
            .size = vector_field(level, "pxWid", "pxHei")};
  }

  void read_world(Value world, const std::string& name) {
    const std::string word = text_field(world, "worldLayout");
    for (const Value level : list_field(world, "levels")) {
      // Before LDtk 0.6 levels had no positions.
      const bool in_row = word == "LinearHorizontal" || !field(level, "worldX");
      within(named("level", text_field(level, "identifier")), [&] {
        read_listed_level(level, map_of(level, name,
                                        word == "LinearVertical" ? Layout::Column
                                        : in_row                 ? Layout::Row
                                                                 : Layout::Free));
      });
    }
  }

  void read_listed_level(Value level, Map map) {
    const std::string external = text_field(level, "externalRelPath");
    if (external.empty() || field(level, "layerInstances")) {
      read_layers(level, map);
    } else {
      const std::string path = resolve(path_, external);
      within(path, [&] {
        const io::Tree tree = sources_.parse(path);
        map.marks = marks_of(Value(tree), map.marks.name);
        read_layers(Value(tree), map);
      });
    }
    sources_.description.maps.push_back(std::move(map));
  }

  void read_layers(Value level, Map& map) {
    if (!field(level, "layerInstances")) throw Error("layerInstances", "is missing");
    for (const Value source : list_field(level, "layerInstances")) {
      const std::string name = text_field(source, "__identifier");
      sources_.count_details(1);
      within(named("layer", name), [&] { map.layers.push_back(read_layer(source, name)); });
    }
  }

  Layer read_layer(Value source, const std::string& name) {
    const auto side = static_cast<float>(whole_field(source, "__gridSize", 1, 1 << 20));
    Layer layer{.marks = {.name = name},
                .offset = {length_field(source, "__pxTotalOffsetX", length_field(source, "pxOffsetX", 0.f)),
                           length_field(source, "__pxTotalOffsetY", length_field(source, "pxOffsetY", 0.f))},
                .visible = flag_field(source, "visible", true),
                .cell = {side, side}};
    const std::string type = text_field(source, "__type");
    if (type == "IntGrid") {
      layer.kind = LayerKind::Values;
      read_values(source, layer);
    } else if (type == "Tiles" || type == "AutoLayer") {
      layer.kind = type == "Tiles" ? LayerKind::Tiles : LayerKind::AutoTiles;
      read_tiles(source, type == "Tiles" ? "gridTiles" : "autoLayerTiles", layer);
    } else if (type == "Entities") {
      layer.kind = LayerKind::Objects;
      for (const Value entity : list_field(source, "entityInstances")) {
        within(named("entity", text_field(entity, "__identifier")),
               [&] { layer.objects.push_back(read_entity(entity, layer.cell)); });
      }
    } else {
      throw Error("__type", "must be IntGrid, Entities, Tiles or AutoLayer, not " + io::in_quotes(type));
    }
    return layer;
  }

  void read_values(Value source, Layer& layer) {
    const int width = count_field(source, "__cWid"), height = count_field(source, "__cHei");
    sources_.count_cells(width, height);
    Chunk chunk{.width = width};
    if (const Value data = field(source, "intGridCsv"); data || !field(source, "intGrid")) {
      within("intGridCsv", [&] { chunk.cells = decode_cells(data, "", "", width, height); });
    } else {  // before LDtk 0.8 the grid is sparse, and counts its values from 0
      chunk.cells.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
      for (const Value cell : list_field(source, "intGrid")) {
        const auto at = static_cast<std::size_t>(whole_field(cell, "coordId", 0, std::ssize(chunk.cells) - 1));
        chunk.cells[at] = static_cast<u32>(whole_field(cell, "v", -1, INT32_MAX) + 1);
      }
    }
    Tileset& set = set_of(values_, index_field(source, "layerDefUid", -1));
    StampTable(layer, [&](u32 value) { return Stamp{&set.tile(value)}; }).add(std::move(chunk));
  }

  /// Tiles can share a cell and can lie outside the level. Each of those gets a chunk of its own.
  void read_tiles(Value source, std::string_view key, Layer& layer) {
    const int width = count_field(source, "__cWid"), height = count_field(source, "__cHei");
    sources_.count_cells(width, height);
    Tileset& set = set_of(tilesets_, index_field(source, "__tilesetDefUid", -1));
    StampTable stamps(layer, [&](u32 number) {
      return Stamp{&set.tile((number >> flip_bits) - 1), {(number & 1) != 0, (number & 2) != 0}};
    });
    Chunk grid{.width = width, .cells = std::vector<u32>(static_cast<std::size_t>(width) * height)};
    std::set<std::pair<int, int>> filled;
    for (const Value tile : list_field(source, key)) {
      const Vec2 corner = pair_field(tile, "px");
      const auto column = static_cast<int>(std::floor(corner.x / layer.cell.x));
      const auto row = static_cast<int>(std::floor(corner.y / layer.cell.y));
      // Before LDtk 0.6 the id is the last of some numbers for the editor.
      const std::vector<Value> editors = list_field(tile, "d");
      const int old_id = editors.empty() ? 0 : static_cast<int>(std::abs(number_of(editors.back(), "d")));
      const auto number =
          static_cast<u32>((count_field(tile, "t", old_id) + 1) << flip_bits | whole_field(tile, "f", 0, 3, 0));
      if (filled.emplace(column, row).second && column >= 0 && column < width && row >= 0 && row < height) {
        grid.cells[static_cast<std::size_t>(row) * width + column] = number;
      } else {
        stamps.add({column, row, 1, {number}});
      }
    }
    stamps.add(std::move(grid));
    layer.filled = filled.size();
  }

  Object read_entity(Value source, Vec2 cell) {
    const auto known = entities_.find(index_field(source, "defUid", -1));
    const Value definition = known == entities_.end() ? Value{} : known->second;
    const auto side = [&](const char* key, float fallback) {
      return length_field(source, key, length_field(definition, key, fallback));
    };
    Object object{.id = text_field(source, "iid"),
                  .marks = marks_of(source, text_field(source, "__identifier")),
                  .object_shape =
                      text_field(definition, "renderMode") == "Ellipse" ? ObjectShape::Ellipse : ObjectShape::Rectangle,
                  .position = pair_field(source, "px"),
                  .size = {side("width", cell.x), side("height", cell.y)},
                  .anchor = pair_field(source, "__pivot", vector_field(definition, "pivotX", "pivotY"))};
    object.marks.classes = {object.marks.name};
    for (const Value tag : field(source, "__tags") ? list_field(source, "__tags") : list_field(definition, "tags")) {
      object.marks.classes.emplace_back(tag.text());
    }
    sources_.count_details(object.marks.classes.size() + object.marks.properties.size());
    return object;
  }

  Sources& sources_;
  const std::string& path_;
  // By their uids.
  std::map<int, Tileset*> values_;
  std::map<int, Tileset*> tilesets_;
  std::map<int, Value> entities_;
};

}  // namespace

void read_ldtk(Sources& sources, const std::string& path, Value root) {
  LdtkReader reader(sources, path);
  if (root.has("layerInstances")) return reader.read_lone_level(root);
  reader.read_project(root);
  if (sources.description.maps.empty()) throw Error("the project has no levels");
}

}  // namespace carom::levels
