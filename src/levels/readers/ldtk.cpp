// Reads LDtk's projects and level files.
#include <fmt/core.h>

#include "levels/readers/cell_data.hpp"
#include "levels/readers/ldtk_tiles.hpp"
#include "levels/readers/sources.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

/// The editor scales a layer along both axes by its parallax along x.
float scale_of(Value layer) {
  constexpr float smallest = 0.01f;
  if (!flag_field(layer, "parallaxScaling", true)) return 1;
  return std::max(smallest, 1 - length_field(layer, "parallaxFactorX", 0.f));
}

class LdtkReader {
 public:
  LdtkReader(Sources& sources, std::string path) : sources_(sources), path_(std::move(path)) {}

  void read_project(Value root) {
    const Value definitions = field(root, "defs");
    for (const Value layer : list_field(definitions, "layers")) define_values(layer);
    for (const Value tileset : list_field(definitions, "tilesets")) define_tileset(tileset);
    for (const Value entity : list_field(definitions, "entities")) entities_[index_field(entity, "uid")] = entity;
    for (const Value each : list_field(definitions, "externalEnums"))
      sources_.refer(path_, text_field(each, "externalRelPath"));
    read_world(root, "");
    for (const Value world : list_field(root, "worlds")) read_world(world, text_field(world, "identifier"));
  }

  void read_lone_level(Value root) {
    // Its paths are from the project, which lies beside its folder.
    path_ = resolve(path_, "../project.ldtk");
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

  Marks marks_of(Value instance, std::string name) {
    Marks marks{.name = std::move(name)};
    for (const Value each : list_field(instance, "fieldInstances")) {
      const Value value = field(each, "__value");
      if (!value) continue;
      const std::string type = text_field(each, "__type");
      const bool is_file = type == "FilePath" || type == "Array<FilePath>";
      if (is_file && value.kind() == Kind::Text) sources_.refer(path_, std::string(value.text()));
      for (const Value item : value) {
        if (is_file) sources_.refer(path_, std::string(item.text()));
      }
      set_property(marks.properties, text_field(each, "__identifier"), value,
                   is_file || type == "Color" || (value.kind() == Kind::Text && value.text().empty())
                       ? PropertyType::Opaque
                       : PropertyType::Plain);
    }
    return marks;
  }

  void define_values(Value layer) {
    layers_[index_field(layer, "uid")] = layer;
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
    const auto side = static_cast<float>(count_field(source, "tileGridSize", 0));
    set.tile_size = {side, side};
    set.has_own_sizes = true;
    sources_.refer(path_, text_field(source, "relPath"));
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

  Map map_of(Value level, const std::string& world, Layout layout) {
    sources_.refer(path_, text_field(level, "bgRelPath"));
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
      within(named("layer", name), [&] { add_layer(source, name, map); });
    }
  }

  void add_layer(Value source, const std::string& name, Map& map) {
    const auto known = layers_.find(index_field(source, "layerDefUid", -1));
    const Value definition = known == layers_.end() ? Value{} : known->second;
    sources_.refer(path_, text_field(source, "__tilesetRelPath"));
    const auto side = static_cast<float>(whole_field(source, "__gridSize", 1, 1 << 20));
    Layer layer{.marks = {.name = name},
                .offset = {length_field(source, "__pxTotalOffsetX", length_field(source, "pxOffsetX", 0.f)),
                           length_field(source, "__pxTotalOffsetY", length_field(source, "pxOffsetY", 0.f))},
                .parallax = Vec2{1, 1} - vector_field(definition, "parallaxFactorX", "parallaxFactorY"),
                .visible = flag_field(source, "visible", true),
                .grid = {.cell = {side, side}}};
    Layer art = layer;
    const std::string type = text_field(source, "__type");
    if (type == "IntGrid") {
      layer.kind = LayerKind::Values;
      read_values(source, layer);
      read_art(source, layer, art);
    } else if (type == "Tiles" || type == "AutoLayer") {
      layer.kind = type == "Tiles" ? LayerKind::Tiles : LayerKind::AutoTiles;
      read_tiles(source, list_field(source, type == "Tiles" ? "gridTiles" : "autoLayerTiles"),
                 type == "Tiles" ? vector_field(definition, "tilePivotX", "tilePivotY") : Vec2{}, layer);
    } else if (type == "Entities") {
      layer.kind = LayerKind::Objects;
      for (const Value entity : list_field(source, "entityInstances")) {
        within(named("entity", text_field(entity, "__identifier")),
               [&] { layer.objects.push_back(read_entity(entity, layer.grid.cell)); });
      }
    } else {
      throw Error("__type", "must be IntGrid, Entities, Tiles or AutoLayer, not " + io::in_quotes(type));
    }
    if (const float scale = scale_of(definition); scale != 1) {
      scale_layer(layer, scale);
      scale_layer(art, scale);
    }
    map.layers.push_back(std::move(layer));
    if (art.filled > 0) map.layers.push_back(std::move(art));
  }

  /// About its level's top-left corner, as the editor does.
  void scale_layer(Layer& layer, float scale) {
    layer.offset = scale * layer.offset;
    layer.grid.cell = scale * layer.grid.cell;
    for (Stamp& stamp : layer.stamps) {
      stamp.tile = &scaled_tile(*stamp.tile, scale);
      stamp.shift = scale * stamp.shift;
    }
    for (Object& object : layer.objects) {
      object.position = scale * object.position;
      object.size = scale * object.size;
    }
  }

  /// Layers of other scales can share its tileset, so it goes into a copy.
  const Tile& scaled_tile(const Tile& tile, float scale) {
    Tileset*& set = scaled_[{tile.set, scale}];
    if (!set) {
      set = &sources_.description.tilesets.emplace_back(Tileset{.marks = tile.set->marks,
                                                                .tile_size = scale * tile.set->tile_size,
                                                                .has_own_sizes = tile.set->has_own_sizes});
    }
    if (!set->tiles.contains(tile.id)) {
      sources_.count_details(tile.marks.classes.size() + tile.marks.properties.size());
      set->tile(tile.id).marks = tile.marks;
    }
    return set->tile(tile.id);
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

  Tileset& tileset_of(Value layer) { return set_of(tilesets_, index_field(layer, "__tilesetDefUid", -1)); }

  void read_tiles(Value source, const std::vector<Value>& tiles, Vec2 pivot, Layer& layer) {
    const int width = count_field(source, "__cWid"), height = count_field(source, "__cHei");
    sources_.count_cells(width, height);
    add_listed_tiles(layer, tiles, tileset_of(source), pivot, width, height);
  }

  /// The tiles that an IntGrid layer draws by its own rules matter only where they have tags.
  void read_art(Value source, Layer& values, Layer& art) {
    const std::vector<Value> tiles = list_field(source, "autoLayerTiles");
    if (tiles.empty()) return;
    const std::vector<Value> loose =
        tag_values(values, tiles, tileset_of(source), sources_.description.tilesets.emplace_back());
    if (loose.empty()) return;
    art.kind = LayerKind::AutoTiles;
    art.is_intgrid_art = true;
    read_tiles(source, loose, {}, art);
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
  std::string path_;
  // By their uids.
  std::map<int, Tileset*> values_;
  std::map<int, Tileset*> tilesets_;
  std::map<int, Value> layers_;
  std::map<int, Value> entities_;

  std::map<std::pair<const Tileset*, float>, Tileset*> scaled_;
};

}  // namespace

void read_ldtk(Sources& sources, const std::string& path, Value root) {
  LdtkReader reader(sources, path);
  if (root.has("layerInstances")) return reader.read_lone_level(root);
  reader.read_project(root);
  if (sources.description.maps.empty()) throw Error("the project has no levels");
}

}  // namespace carom::levels
