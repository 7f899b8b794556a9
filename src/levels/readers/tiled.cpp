// Reads Tiled's maps, tilesets and templates, in the layout of their JSON.
#include <fmt/core.h>

#include <array>
#include <utility>

#include "json/angles.hpp"
#include "levels/readers/cell_data.hpp"
#include "levels/readers/tiled_grid.hpp"
#include "levels/readers/tiled_types.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

/// The bits of a global tile id. The fourth flag turns hexagons, and can be left over in any map.
constexpr u32 horizontal_bit = 1U << 31, vertical_bit = 1U << 30, diagonal_bit = 1U << 29, turn_bit = 1U << 28,
              id_bits = turn_bit - 1;

/// By the first global id of each.
using Tilesets = std::map<u32, Tileset*>;

Stamp stamp_of_global_id(const Tilesets& tilesets, u32 global_id, const Grid& grid) {
  const u32 id = global_id & id_bits;
  if (id == 0) return {};
  auto owner = tilesets.upper_bound(id);
  if (owner == tilesets.begin()) throw Error(fmt::format("tile {} belongs to no tileset", id));
  --owner;
  Flips flips{(global_id & horizontal_bit) != 0, (global_id & vertical_bit) != 0, (global_id & diagonal_bit) != 0};
  if (grid.orientation == Orientation::Hexagonal) {
    flips.sixths =
        static_cast<u8>((std::exchange(flips.diagonal, false) ? 1 : 0) + ((global_id & turn_bit) != 0 ? 2 : 0));
  }
  return {&owner->second->tile(id - owner->first), flips};
}

void read_object_shape(Value source, Object& object) {
  for (const auto& [key, object_shape] :
       {std::pair("ellipse", ObjectShape::Ellipse), {"capsule", ObjectShape::Capsule}, {"point", ObjectShape::Point}}) {
    if (flag_field(source, key)) object.object_shape = object_shape;
  }
  for (const auto& [key, object_shape] :
       {std::pair("polygon", ObjectShape::Polygon), {"polyline", ObjectShape::Polyline}}) {
    if (!field(source, key)) continue;
    object.object_shape = object_shape;
    object.points.clear();
    for (const Value point : list_field(source, key)) {
      object.points.push_back({length_field(point, "x"), length_field(point, "y")});
    }
  }
  if (const Value text = field(source, "text")) {
    object.object_shape = ObjectShape::Text;
    object.marks.properties.try_emplace("text", TypedProperty{{text_field(text, "text")}});
  }
}

std::optional<Vec2> anchor_of(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {};
  constexpr std::array<std::string_view, 9> names{"topleft", "top",        "topright", "left",       "center",
                                                  "right",   "bottomleft", "bottom",   "bottomright"};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      if (alignment == names[3 * row + column]) return 0.5f * Vec2{static_cast<float>(column), static_cast<float>(row)};
    }
  }
  throw Error("objectalignment", "must be " + io::alternatives(names) + ", not " + io::in_quotes(alignment));
}

u32 tile_id_of(Value tile) {
  if (tile.parent().kind() == Kind::List) return static_cast<u32>(whole_field(tile, "id", 0, id_bits));
  const double id = parse_number(tile.key()).value_or(-1);  // before Tiled 1.2 the id is the key
  if (id < 0 || id > id_bits) throw Error(io::in_quotes(tile.key()) + " is not the id of a tile");
  return static_cast<u32>(id);
}

class TiledReader {
 public:
  explicit TiledReader(Sources& sources) : sources_(sources), types_(sources) {}

  void read_map(const std::string& path, Value root) {
    grid_ = read_grid(root);
    types_.use_project_of(path, root);
    note_files(path, root);
    File file{path};
    for (const Value tileset : list_field(root, "tilesets")) add_tileset(file, tileset);
    columns_ = count_field(root, "width", 0);
    rows_ = count_field(root, "height", 0);
    infinite_ = flag_field(root, "infinite");

    Map map{.marks = {.name = utf8_of(path_of(path).stem())}};
    read_marks(path, root, map.marks);
    types_.add_defaults(map.marks, "map");
    if (!infinite_) map.size = grid_.size_of(columns_, rows_);
    read_layers(file, root, core::none, map);
    sources_.description.maps.push_back(std::move(map));
  }

  void note_files(const std::string& path, Value root) const { types_.note_files(path, root.tree()); }

 private:
  /// Paths and global ids mean something only in the file that holds them.
  struct File {
    std::string path;
    Tilesets tilesets{};
  };

  /// What `owner` says replaces what `marks` holds. On maps, layers and tilesets "type" is not the class.
  void read_marks(const std::string& path, Value owner, Marks& marks, bool type_is_class = false) {
    if (std::string name = text_field(owner, "name"); !name.empty()) marks.name = std::move(name);
    std::string class_name = text_field(owner, "class");
    if (class_name.empty() && type_is_class) class_name = text_field(owner, "type");
    if (!class_name.empty()) marks.classes = {class_name};
    types_.read_properties(owner, marks.properties);
    sources_.refer(path, text_field(owner, "image"));
  }

  void add_tileset(File& file, Value reference) {
    const auto first = static_cast<u32>(whole_field(reference, "firstgid", 1, id_bits, 1));
    const std::string source = text_field(reference, "source");
    if (!source.empty()) {
      file.tilesets[first] = &external_tileset(file, source);
    } else {
      within(named("tileset", text_field(reference, "name")),
             [&] { file.tilesets[first] = &read_tileset(file.path, reference); });
    }
  }

  Tileset& external_tileset(const File& from, const std::string& source) {
    // Tiled's own tiles for automapping are inside the editor.
    if (source.starts_with(":/") || source.starts_with("qrc:")) return sources_.description.tilesets.emplace_back();
    const std::string path = resolve(from.path, source);
    Tileset*& known = tilesets_[path];
    if (known) return *known;
    within("tileset " + path, [&] {
      const io::Tree tree = sources_.parse(path);
      const std::string type = text_field(Value(tree), "type");
      if (type.empty() ? !Value(tree).has("tilewidth") : type != "tileset") throw Error("is not a tileset");
      note_files(path, Value(tree));
      known = &read_tileset(path, Value(tree));
    });
    return *known;
  }

  Tileset& read_tileset(const std::string& path, Value source) {
    Tileset& set = sources_.description.tilesets.emplace_back();
    read_marks(path, source, set.marks);
    types_.add_defaults(set.marks, "tileset");
    set.tile_size = vector_field(source, "tilewidth", "tileheight");
    set.offset = vector_field(field(source, "tileoffset"), "x", "y");
    set.anchor = anchor_of(text_field(source, "objectalignment"));
    set.has_own_sizes = !field(source, "image");
    set.fits_cell = text_field(source, "tilerendersize") == "grid";
    set.keeps_aspect = text_field(source, "fillmode") == "preserve-aspect-fit";
    for (const Value each : list_field(source, "tiles")) {
      Tile& tile = set.tile(tile_id_of(each));
      within(fmt::format("tile {}", tile.id), [&] { read_tile(File{path}, source, each, tile); });
    }
    for (const Value each : list_field(source, "tileproperties")) {
      TypedProperties& properties = set.tile(tile_id_of(each)).marks.properties;
      for (const Value property : each) set_property(properties, std::string(property.key()), property);
    }
    return set;
  }

  void read_tile(const File& file, Value tileset, Value source, Tile& tile) {
    read_marks(file.path, source, tile.marks, true);
    types_.add_defaults(tile.marks, "tile");
    tile.size = {length_field(source, "width", length_field(source, "imagewidth", tile.size.x)),
                 length_field(source, "height", length_field(source, "imageheight", tile.size.y))};
    const Value group = field(source, "objectgroup");
    Marks shared;
    read_marks(file.path, group, shared);
    for (Object& shape : tile.shapes = read_objects(file, group, read_shape_grid(tileset, tile.size.y))) {
      inherit(shape.marks.properties, shared.properties, Origin::Tile);
      sources_.count_details(shared.properties.size());
    }
  }

  const Object& template_at(const std::string& path) {
    const auto [entry, is_new] = templates_.try_emplace(path);
    if (!is_new) return entry->second;
    within("template " + path, [&, &object = entry->second] {
      constexpr int deepest_templates = 8;  // a template's tile can have shapes that come from templates
      if (++template_depth_ > deepest_templates) throw Error("templates are nested too deeply");
      const io::Tree tree = sources_.parse(path);
      const Value root(tree);
      if (!field(root, "object")) throw Error("is not a template");
      note_files(path, root);
      File file{path};
      if (const Value tileset = field(root, "tileset")) add_tileset(file, tileset);
      read_own_fields(file, field(root, "object"), object);
      for (auto& [name, property] : object.marks.properties) property.origin = Origin::Template;
      --template_depth_;
    });
    return entry->second;
  }

  /// What `source` says replaces what `object` holds.
  void read_own_fields(const File& file, Value source, Object& object) {
    read_marks(file.path, source, object.marks, true);
    read_object_shape(source, object);
    const Vec2 size = vector_field(source, "width", "height");
    object.size = {size.x != 0 ? size.x : object.size.x, size.y != 0 ? size.y : object.size.y};
    if (field(source, "rotation")) object.angle = io::to_radians(std::remainder(length_field(source, "rotation"), 360));
    if (const auto id = static_cast<u32>(whole_field(source, "gid", INT32_MIN, UINT32_MAX, 0))) {
      object.stamp = stamp_of_global_id(file.tilesets, id, grid_);
    }
  }

  Object read_object(const File& file, Value source, const Grid& grid) {
    const std::string template_name = text_field(source, "template");
    Object object = template_name.empty() ? Object{} : template_at(resolve(file.path, template_name));
    read_own_fields(file, source, object);
    object.id = text_field(source, "id");
    object.position = vector_field(source, "x", "y");
    if (const Tile* const tile = object.stamp.tile) {
      if (object.marks.classes.empty()) object.marks.classes = tile->marks.classes;
      TypedProperties given = tile->marks.properties;
      if (object.marks.classes != tile->marks.classes)
        std::erase_if(given, [](const auto& each) { return each.second.origin == Origin::Class; });
      inherit(object.marks.properties, given, Origin::Tile);
      if (object.size.x == 0) object.size.x = tile->size.x;
      if (object.size.y == 0) object.size.y = tile->size.y;
      object.anchor = tile->set->anchor.value_or(Vec2{grid.orientation == Orientation::Isometric ? 0.5f : 0, 1});
      for (const Object& shape : tile->shapes) sources_.count_details(1 + shape.points.size());
    } else if (object.object_shape == ObjectShape::Rectangle && object.size == Vec2{}) {
      object.object_shape = ObjectShape::Point;  // as Tiled marked a place before it had points
    }
    types_.add_defaults(object.marks, "object");
    project(object, grid);
    sources_.count_details(1 + object.points.size() + object.marks.properties.size());
    return object;
  }

  std::vector<Object> read_objects(const File& file, Value layer, const Grid& grid) {
    std::vector<Object> objects;
    for (const Value source : list_field(layer, "objects")) {
      within("object " + text_field(source, "id"), [&] { objects.push_back(read_object(file, source, grid)); });
    }
    return objects;
  }

  void read_cells(const File& file, Value source, Layer& layer) {
    const std::string encoding = text_field(source, "encoding"), compression = text_field(source, "compression");
    StampTable stamps(layer, [&](u32 id) { return stamp_of_global_id(file.tilesets, id, grid_); });
    const auto add_chunk = [&](Value holder, int width, int height) {
      sources_.count_cells(width, height);
      Chunk chunk{index_field(holder, "x", 0), index_field(holder, "y", 0), width};
      within("data", [&] { chunk.cells = decode_cells(field(holder, "data"), encoding, compression, width, height); });
      stamps.add(std::move(chunk));
    };
    for (const Value chunk : list_field(source, "chunks")) {
      within(fmt::format("chunk at {}, {}", text_field(chunk, "x"), text_field(chunk, "y")),
             [&] { add_chunk(chunk, count_field(chunk, "width"), count_field(chunk, "height")); });
    }
    const Value data = field(source, "data");
    const bool blank = !data || (data.kind() == Kind::Text ? trimmed(data.text()).empty() : data.size() == 0);
    if (blank && (infinite_ || field(source, "chunks"))) return;
    add_chunk(source, count_field(source, "width", columns_), count_field(source, "height", rows_));
  }

  Layer read_layer(const File& file, Value source, const Layer& group) {
    Layer layer{.offset = group.offset + vector_field(source, "offsetx", "offsety"),
                .parallax = {group.parallax.x * length_field(source, "parallaxx", 1.f),
                             group.parallax.y * length_field(source, "parallaxy", 1.f)},
                .visible = group.visible && flag_field(source, "visible", true),
                .grid = grid_};
    read_marks(file.path, source, layer.marks);
    types_.add_defaults(layer.marks, "layer");
    const std::string type = text_field(source, "type");
    if (type == "tilelayer") {
      read_cells(file, source, layer);
    } else if (type == "objectgroup") {
      layer.kind = LayerKind::Objects;
      layer.objects = read_objects(file, source, grid_);
    } else if (type == "imagelayer" || type == "group") {
      layer.kind = type == "group" ? LayerKind::Group : LayerKind::Image;
    } else {
      throw Error("type", "must be tilelayer, objectgroup, imagelayer or group, not " + io::in_quotes(type));
    }
    return layer;
  }

  void read_layers(const File& file, Value parent, u32 group, Map& map) {
    for (const Value source : list_field(parent, "layers")) {
      within(named("layer", text_field(source, "name")), [&] {
        sources_.count_details(1);
        map.layers.push_back(read_layer(file, source, group == core::none ? Layer{} : map.layers[group]));
        map.layers.back().group = group;
        read_layers(file, source, static_cast<u32>(map.layers.size() - 1), map);
      });
    }
  }

  Sources& sources_;
  TiledTypes types_;
  std::map<std::string, Tileset*> tilesets_;
  std::map<std::string, Object> templates_;
  int template_depth_ = 0;
  // Of the map that is being read.
  Grid grid_{};
  int columns_ = 0;
  int rows_ = 0;
  bool infinite_ = false;
};

}  // namespace

void read_tiled_map(Sources& sources, const std::string& path, Value root) {
  TiledReader(sources).read_map(path, root);
}

void read_tiled_world(Sources& sources, const std::string& path, Value root) {
  TiledReader reader(sources);
  for (const auto& [map_path, position] : maps_of_world(sources, path, root)) {
    within("map " + map_path, [&, &file = map_path] {
      const io::Tree tree = sources.parse(file);
      if (!Value(tree).has("layers")) throw Error("is not a Tiled map");
      reader.read_map(file, Value(tree));
    });
    sources.description.maps.back().position = position;
  }
  reader.note_files(path, root);
}

}  // namespace carom::levels
