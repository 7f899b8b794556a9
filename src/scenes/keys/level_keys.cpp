// The keys of a tilemap that comes from a Tiled or LDtk file.
#include <algorithm>

#include "scenes/keys/keys.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

std::vector<std::string> texts_of(Value list) {
  std::vector<std::string> texts;
  for (const Value text : list) texts.emplace_back(text.text());
  return texts;
}

const Table<OutlineRule>& outline_table() {
  static const Form points{.kind = Kind::List, .item = &forms().vector, .fewest = 3};
  static const Table<OutlineRule> table(
      "outline",
      {{{"match", &forms().name, "A selector.", true}, [](OutlineRule& rule, Value v) { rule.match = v.text(); }},
       {{"points", &points, "A polygon, in fractions of the cell from its top-left corner, with y down.", true},
        [](OutlineRule& rule, Value list) {
          for (const Value point : list) rule.points.push_back(point.vector());
        }}});
  return table;
}

const Table<TagRule>& tag_rule_table() {
  static const Form tag{.kind = Kind::Number, .low = 0, .high = 1e15, .whole = true};
  static const Table<TagRule> table(
      "tag_rule",
      {{{"match", &forms().name, "A selector.", true}, [](TagRule& rule, Value v) { rule.match = v.text(); }},
       {{"tag", &tag, "Of its colliders or tiles, and of its own body.", true},
        [](TagRule& rule, Value v) { rule.tag = static_cast<Tag>(v.number()); }}});
  return table;
}

const Table<LayerRule>& layer_rule_table() {
  static const Table<LayerRule> table(
      "layer_rule",
      {{{"match", &forms().name, "A selector.", true}, [](LayerRule& rule, Value v) { rule.match = v.text(); }},
       {{"layer", &forms().name, "The name of its collision layer.", true}}});
  return table;
}

const Table<LevelOptions>& level_table() {
  using Options = LevelOptions;
  const CommonForms& common = forms();
  static const Form outlines = list_of(outline_table().form()), tags = list_of(tag_rule_table().form()),
                    layers = list_of(layer_rule_table().form());
  static const Table<Options> table(
      "level",
      {
          {{"name", &common.name, "Of the static body that holds its tiles and its static objects."}},
          {{"file", &common.name, "A Tiled or LDtk file, relative to the scene file.", true}},
          {{"levels", &common.names, "Levels or worlds by name. Otherwise those that lie beside the first."},
           [](Options& o, Value v) { o.levels = texts_of(v); }},
          {{"origin", &common.vector, "Where the editor's origin goes."},
           [](Options& o, Value v) { o.origin = v.vector(); }},
          {{"scale", &common.amount, "The units in a pixel. Otherwise 1, or a centimetre in a world of metres."},
           [](Options& o, Value v) { o.scale = v.real(); }},
          {{"friction", &common.amount, "Where no property gives one."},
           [](Options& o, Value v) { o.friction = v.real(); }},
          {{"restitution", &common.restitution, "Where no property gives one."},
           [](Options& o, Value v) { o.restitution = v.real(); }},
          {{"breakable", &breakable_form(), "Its solid tiles and objects can be carved and filled."},
           [](Options& o, Value v) { o.breakable = read_breakable(v); }},
          {{"layer", &common.name, "The collision layer of all its colliders."}},
          {{"mask", &common.names, "The layers that they meet."}},
          {{"defaults", &common.flag, "Whether the common markings say what is solid."},
           [](Options& o, Value v) { o.rules.defaults = v.flag(); }},
          {{"solid", &common.names, "Selectors, such as layer:Ground or property:collides."},
           [](Options& o, Value v) { o.rules.solid = texts_of(v); }},
          {{"one_way", &common.names, "Selectors for what is solid from the top only."},
           [](Options& o, Value v) { o.rules.one_way = texts_of(v); }},
          {{"trigger", &common.names, "Selectors for what reports and does not block."},
           [](Options& o, Value v) { o.rules.trigger = texts_of(v); }},
          {{"ladder", &common.names, "Selectors for what can be climbed."},
           [](Options& o, Value v) { o.rules.ladder = texts_of(v); }},
          {{"water", &common.names, "Selectors for what is water."},
           [](Options& o, Value v) { o.rules.water = texts_of(v); }},
          {{"water_zone", &zone_form(), "What its water does. Otherwise a drag of 3 and a density of 2."},
           [](Options& o, Value v) { o.water_zone = read_zone_over(v, o.water_zone); }},
          {{"tags", &tags, "Tags for tiles and objects, which events report."},
           [](Options& o, Value list) {
             for (const Value rule : list) o.rules.tags.push_back(tag_rule_table().read_over(rule));
           }},
          {{"layers", &layers, "Collision layers for tiles and objects."}},
          {{"ignore", &common.names, "Selectors for what does not collide."},
           [](Options& o, Value v) { o.rules.ignore = texts_of(v); }},
          {{"outlines", &outlines, "Shapes for tiles and IntGrid values, such as slopes."},
           [](Options& o, Value list) {
             for (const Value outline : list) o.rules.outlines.push_back(outline_table().read_over(outline));
           }},
      });
  return table;
}

/// "level/door"; or with the object's id, as "level/door#7", where that is taken or the object has no name.
template <class Handle>
void name_part(NamedWorld& named, NameLog<Handle>& log, Handle thing, const std::string& level,
               const LevelObject& object) {
  const std::string plain = level + "/" + object.name;
  for (const std::string& name : {object.name.empty() ? "" : plain, plain + "#" + object.id}) {
    if (name.empty() || log.find(named.world, name).exists()) continue;
    return log.give(name, thing.id(), named.world.step_count());
  }
}

void give_ladders(NamedWorld& named, Layers ladders) {
  for (const BodyId id : named.climbers) {
    const Body body = named.world.body(id);
    if (!body.exists() || body.type() != BodyType::Arcade) continue;
    ArcadeDef settings = body.arcade();
    if (!settings.platformer) continue;
    settings.platformer->ladders |= ladders;
    body.set_arcade(settings);
  }
}

}  // namespace

const Form& level_form() { return level_table().form(); }

Layers level_ladders(const NamedWorld& named) {
  Layers ladders = 0;
  for (const auto& [name, placed] : named.levels) ladders |= placed.ladders;
  return ladders;
}

const PlacedLevel& place_level(NamedWorld& named, const std::string& name, const Level& level,
                               const LevelOptions& options) {
  if (named.names.of<Body>().find(named.world, name).exists())
    throw Error("name", "there is already a body named " + in_quotes(name));
  const PlacedLevel& placed = named.levels.emplace_back(name, level.add_to(named.world, options)).second;
  if (placed.ladders != 0) give_ladders(named, placed.ladders);
  if (name.empty()) return placed;
  named.names.of<Body>().give(name, placed.ground.id(), named.world.step_count());
  for (const LevelObject& object : placed.objects) {
    if (object.body.exists()) {
      name_part(named, named.names.of<Body>(), object.body, name, object);
    } else if (!object.name.empty() && !object.colliders.empty()) {
      name_part(named, named.names.of<Collider>(), object.colliders[0], name, object);
    }
  }
  return placed;
}

bool change_level_tile(NamedWorld& named, Body body, Value action) {
  const auto level =
      std::ranges::find(named.levels, body.id(), [](const auto& each) { return each.second.ground.id(); });
  if (level == named.levels.end()) return false;
  const Value cell = action.find("cell"), tile = action.find("tile");
  if (tile.text() != "." && tile.text() != "#") tile.fail(R"(in a level it must be "." or "#", not )" + tile.shown());
  const Cell place{static_cast<int>(cell.at(0).number()), static_cast<int>(cell.at(1).number())};
  bool found = false, to_fill = tile.text() == "#";
  for (const LevelTilemap& map : level->second.tilemaps) {
    if (place.column < map.first.column || place.column > map.last.column || place.row < map.first.row ||
        place.row > map.last.row)
      continue;
    on_behalf_of(action, [&] {
      const Collider tiles = named.world.collider(map.collider);
      const bool fills = to_fill && !tiles.zone();
      tiles.set_tile(place, fills ? 1 : 0);
      to_fill = to_fill && !fills;
    });
    found = true;
  }
  if (!found) cell.fail("is outside the level's layers of colliding tiles");
  if (to_fill) cell.fail("is in no layer of the level that can hold a solid tile");
  return true;
}

void add_level(NamedWorld& named, Value object) {
  LevelOptions options = level_table().read_over(object);
  const Value file = object.find("file"), name = object.find("name"), layer = object.find("layer"),
              mask = object.find("mask");
  if (layer) options.layer = on_behalf_of(layer, [&] { return named.world.layer(layer.text()); });
  if (mask) options.mask = on_behalf_of(mask, [&] { return named.layers(mask); });
  if (const Value rules = object.find("layers")) {
    for (const Value rule : rules) {
      LayerRule& added = options.rules.layers.emplace_back(layer_rule_table().read_over(rule));
      const Value given = rule.find("layer");
      added.layer = on_behalf_of(given, [&] { return named.world.layer(given.text()); });
    }
  }
  std::u8string path(file.text().begin(), file.text().end());
  std::ranges::replace(path, u8'\\', u8'/');
  std::optional<Level> level;
  try {
    level = Level::from_file((named.folder / path).lexically_normal(), named.reader);
  } catch (const Error& error) {
    file.fail(error.what());
  }
  on_behalf_of(object, [&] { place_level(named, name ? std::string(name.text()) : "", *level, options); });
}

}  // namespace carom::io
