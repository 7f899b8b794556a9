// The keys of a tilemap that is drawn in the scene itself.
#include <algorithm>

#include "scenes/keys/keys.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

/// Tile `n` is the `n`th of these, and of the symbols that the map declares after them.
constexpr std::string_view usual_symbols = ".#-/\\";

struct TileDraft : Tile {
  NamedWorld& named;
  Material surface{};
};

struct MapDraft {
  NamedWorld& named;
  BodyDef body{.type = BodyType::Static};
  ColliderDef collider{};
  Tilemap map{};
  std::string symbols{usual_symbols};

  [[nodiscard]] Material material() const { return {collider.friction, collider.restitution}; }
};

void read_shapes(TileDraft& tile, Value list) {
  for (const Value object : list) {
    for (const Value key : object) {
      const bool is_shape = std::ranges::find(shape_keys, key.key()) != shape_keys.end();
      if (!is_shape && key.key() != "offset" && key.key() != "angle" && key.key() != "radius" && key.key() != "loop") {
        key.fail("does not belong to a tile's shape");
      }
    }
    const ColliderDef given = read_collider(tile.named, object);
    const auto narrowed = [&](const auto& shape) -> SimpleShape {
      if constexpr (!std::is_convertible_v<decltype(shape), SimpleShape>) {
        object.fail("a tile cannot have a region; give it several polygons");
      } else {
        return shape;
      }
    };
    tile.shapes.push_back({std::visit(narrowed, given.shape), given.offset, given.angle});
  }
}

const Table<TileDraft>& tile_table() {
  const CommonForms& f = forms();
  using T = TileDraft;
  static const Form form{.kind = Kind::Text, .keywords = {"full", "rising_slope", "falling_slope"}};
  static const Form shapes = list_of(collider_form());
  static const Form tag{.kind = Kind::Number, .low = 0, .high = 1e15, .whole = true};
  static const Table<T> table(
      "tile",
      {
          {{"symbol", &f.name, "The one ASCII character that stands for it in the rows.", true}},
          {{"form", &form, "Slopes are solid below their diagonal."},
           [](T& t, Value v) { t.form = static_cast<TileForm>(keyword(v, form)); }},
          {{"shapes", &shapes, "Colliders with only a shape and its place, from the centre of the cell."}, read_shapes},
          {{"collision_scale", &f.vector, "About the centre of the cell."},
           [](T& t, Value v) { t.collision_scale = v.vector(); }},
          {{"solid_sides", &sides_form(), "With top alone it is a one-way platform."},
           [](T& t, Value v) { t.solid_sides = read_sides(v); }},
          {{"trigger", &f.flag, "It reports on its own, and never pushes."},
           [](T& t, Value v) { t.trigger = v.flag(); }},
          {{"tag", &tag, "Unless it is 0, the tile reports on its own."},
           [](T& t, Value v) { t.tag = static_cast<Tag>(v.number()); }},
          {{"friction", &f.amount, "Otherwise the map's."}, [](T& t, Value v) { t.surface.friction = v.real(); }},
          {{"restitution", &f.restitution, "Otherwise the map's."},
           [](T& t, Value v) { t.surface.restitution = v.real(); }},
          {{"surface_speed", &f.number, "A conveyor."}, [](T& t, Value v) { t.surface.surface_speed = v.real(); }},
      });
  return table;
}

void read_tiles(MapDraft& draft, Value list) {
  for (const Value object : list) {
    TileDraft tile{{}, draft.named, draft.material()};
    tile_table().read(object, tile);
    if (object.has("friction") || object.has("restitution") || object.has("surface_speed"))
      tile.material = tile.surface;
    const Value symbol = object.find("symbol");
    if (symbol.text().size() != 1) symbol.fail("must be one ASCII character, not " + symbol.shown());
    if (draft.symbols.find(symbol.text()) != std::string::npos)
      symbol.fail(symbol.shown() + " already stands for a tile");
    draft.symbols += symbol.text();
    draft.map.tiles.push_back(tile);
  }
}

[[noreturn]] void refuse_symbol(Value place, std::string_view symbols, std::string_view symbol,
                                const std::string& where) {
  std::vector<std::string_view> known;
  for (std::size_t i = 0; i < symbols.size(); ++i) known.push_back(symbols.substr(i, 1));
  place.fail(text_of({"unknown tile ", in_quotes(symbol), where, "; expected ", alternatives(known)}));
}

void read_rows(MapDraft& draft, Value rows) {
  std::array<int, 256> tiles;
  tiles.fill(-1);
  for (std::size_t i = 0; i < draft.symbols.size(); ++i)
    tiles[static_cast<unsigned char>(draft.symbols[i])] = static_cast<int>(i);
  const std::size_t columns = rows.at(0).text().size();
  for (const Value row : rows) {
    const std::string_view text = row.text();
    for (std::size_t i = 0; i < text.size(); ++i) {
      const int tile = tiles[static_cast<unsigned char>(text[i])];
      std::size_t end = i + 1;
      while (tile < 0 && end < text.size() && (text[end] & 0xc0) == 0x80) ++end;  // the rest of a UTF-8 character
      if (tile < 0) refuse_symbol(row, draft.symbols, text.substr(i, end - i), " in column " + std::to_string(i));
      draft.map.cells.push_back(static_cast<TileIndex>(tile));
    }
    if (text.empty()) row.fail("must have at least one cell");
    if (text.size() != columns)
      row.fail(text_of({"has ", std::to_string(text.size()), " cells, but the first row has ", std::to_string(columns),
                        "; all rows must be equally long"}));
  }
  draft.map.columns = static_cast<std::uint32_t>(columns);
}

const Table<MapDraft>& tilemap_table() {
  const CommonForms& f = forms();
  using D = MapDraft;
  static const Form size{.kind = Kind::List, .title = "[width, height]", .item = &f.amount, .fewest = 2, .most = 2};
  static const Form cell{.title = "a number or [width, height]", .alternatives = {&f.amount, &size}};
  static const Form rows{.kind = Kind::List, .item = &f.name, .fewest = 1};
  static const Form tiles = list_of(tile_table().form());
  static const Table<D> table(
      "tilemap",
      {
          {{"name", &f.name_or_null, "It is a static body of this name."}},
          {{"parent", &f.name_or_null, "The body that it moves with."},
           [](D& d, Value v) { d.body.parent = d.named.body_or_none(v); }},
          {{"origin", &f.vector, "Its top left corner."}, [](D& d, Value v) { d.body.position = v.vector(); }},
          {{"wrap", &f.flag, "Whether it repeats with the world's wrap_x."},
           [](D& d, Value v) { d.body.wrap = read_wrap(v); }},
          {{"friction", &f.amount, "Of the tiles that have none of their own."},
           [](D& d, Value v) { d.collider.friction = v.real(); }},
          {{"restitution", &f.restitution, "Of the tiles that have none of their own."},
           [](D& d, Value v) { d.collider.restitution = v.real(); }},
          {{"layer", &f.name, "The name of its layer."},
           [](D& d, Value v) { d.collider.layer = d.named.world.layer(v.text()); }},
          {{"mask", &f.names, "The layers that it meets. Otherwise all."},
           [](D& d, Value v) { d.collider.mask = d.named.layers(v); }},
          {{"breakable", &breakable_form(), "Its tiles can be carved and filled."},
           [](D& d, Value v) { d.collider.breakable = read_breakable(v); }},
          {{"cell", &cell, "The size of a cell."},
           [](D& d, Value v) { d.map.cell_size = v.kind() == Kind::List ? v.vector() : Vec2{v.real(), v.real()}; }},
          {{"tiles", &tiles, "More kinds of tile."}, read_tiles},
          {{"rows", &rows, "From the top. Dot is empty, # solid, - solid from the top, and / and \\ are slopes."},
           read_rows},
      });
  return table;
}

}  // namespace

const Form& tilemap_form() { return tilemap_table().form(); }

void add_tilemap(NamedWorld& named, Value object) {
  MapDraft draft{named};
  draft.map.tiles = {{}, {.solid_sides = side::top}, {.form = TileForm::RisingSlope}, {.form = TileForm::FallingSlope}};
  tilemap_table().read(object, draft);
  if (!object.has("rows")) object.fail(R"(the key "rows" is missing)");
  draft.collider.shape = std::move(draft.map);
  Body body;
  try {
    body = named.world.add(draft.body, draft.collider);
  } catch (const Error& error) {
    // The engine counts the four usual tiles too, and has its own names for the keys.
    const std::string argument = error.argument();
    const std::size_t tile = argument.find("tiles[");
    if (tile != std::string::npos) {
      const std::size_t index = std::stoul(argument.substr(tile + 6)) - (usual_symbols.size() - 1);
      fail_within(object, Error(text_of({"tiles[", std::to_string(index), argument.substr(argument.find(']', tile))}),
                                error.cause()));
    }
    const std::string key = argument.substr(argument.rfind('.') + 1);
    fail_within(object, Error(key == "position"    ? "origin"
                              : key == "cell_size" ? "cell"
                              : key == "shape"     ? ""
                                                   : key,
                              error.cause()));
  }
  named.name(body, object);
  named.tile_symbols[body.id()] = draft.symbols;
}

void change_tile(NamedWorld& named, Value action) {
  const Value name = action.find("tilemap");
  const Value cell = action.find("cell");
  const Value tile = action.find("tile");
  const Body body = named.body(name);
  if (change_level_tile(named, body, action)) return;
  const auto known = named.tile_symbols.find(body.id());
  if (known == named.tile_symbols.end() || body.colliders().empty()) name.fail(name.shown() + " is not a tilemap");
  const std::size_t index = tile.text().size() == 1 ? known->second.find(tile.text()) : std::string::npos;
  if (index == std::string::npos) refuse_symbol(tile, known->second, tile.text(), "");
  const Cell place{static_cast<int>(cell.at(0).number()), static_cast<int>(cell.at(1).number())};
  on_behalf_of(action, [&] { body.colliders()[0].set_tile(place, static_cast<TileIndex>(index)); });
}

}  // namespace carom::io
