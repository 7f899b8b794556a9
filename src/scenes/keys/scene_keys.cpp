// The sections of a scene file.
#include "json/document.hpp"
#include "scenes/family.hpp"
#include "scenes/keys/kind_keys.hpp"
#include "scenes/scene_data.hpp"
#include "text/encoding.hpp"

namespace carom::io {
namespace {

constexpr double format_version = 1;

struct Reading {
  const Document& document;
  SceneData& scene;
};

void read_bodies(Reading& reading, Value section) {
  Family family(reading.scene.named);
  reading.document.for_each_element(section, [&](Value body) { family.add(body); });
  family.finish();
}

template <void (*Add)(NamedWorld&, Value)>
void read_each(Reading& reading, Value section) {
  reading.document.for_each_element(section, [&](Value object) { Add(reading.scene.named, object); });
}

void add_any_map(NamedWorld& named, Value object) {
  object.has("file") ? add_level(named, object) : add_tilemap(named, object);
}

void read_puppet_section(Reading& reading, Value section) {
  const Tree settings = reading.document.whole(section);
  reading.scene.puppet = on_behalf_of(Value(settings), [&] { return read_puppet(Value(settings)); });
}

void read_schema(Reading& reading, Value path) {
  if (path.text().find("://") != std::string_view::npos) return;
  const std::u8string file =
      (reading.scene.named.folder / std::u8string(path.text().begin(), path.text().end())).generic_u8string();
  reading.scene.schema.assign(file.begin(), file.end());
}

void read_ignored(Reading& reading, Value section) {
  reading.document.for_each_element(section, [&](Value pair) { ignore_pair(reading.scene.named, pair, true); });
}

void read_script(Reading& reading, Value section) {
  reading.scene.script = Script(reading.document.whole(section));
  reading.scene.script.rehearse(reading.scene.named);
}

void read_things(Reading& reading, Value section) {
  const auto add = section_named(section.key()).add;
  reading.document.for_each_element(section, [&](Value object) { add(reading.scene.named, object); });
}

std::vector<Table<Reading>::Row> kind_sections() {
  std::vector<Table<Reading>::Row> rows;
  for (const KindKeys& kind : kind_keys()) {
    for (const KindKeys::Section& section : kind.sections) rows.push_back({section.key, read_things});
  }
  return rows;
}

const Table<Reading>& scene_table() {
  static const Form version{.kind = Kind::Number, .low = 1, .high = format_version, .whole = true};
  static const Form bodies = list_of(body_form()), joints = list_of(joint_form()), pairs = list_of(pair_form()),
                    actions = list_of(action_form());
  static const Form any_map{.kind = Kind::Object, .alternatives = {&tilemap_form(), &level_form()}};
  static const Form tilemaps = list_of(any_map);
  static const Table<Reading> table(
      "scene",
      joined(
          joined(
              {
                  {{"$schema", &forms().name, "For editors. Carom does not read it."}, read_schema},
                  {{"version", &version, "Of the scene format."}},
                  {{"world", &world_form(), "Units, gravity and other settings."}},
                  {{"bodies", &bodies, "In any order."}, read_bodies},
                  {{"tilemaps", &tilemaps, "Grids of tiles, drawn here or in a level file."}, read_each<add_any_map>},
                  {{"joints", &joints, "Each holds two bodies together."}, read_each<add_joint>},
                  {{"ignore", &pairs, "Pairs of bodies that never meet."}, read_ignored},
              },
              kind_sections()),
          {
              {{"puppet", &puppet_form(), "Adds the marionette, on a three-dimensional stage of its own."},
               read_puppet_section},
              {{"script", &actions, "Actions, which run just before their step in the order of the file."},
               read_script},
          }));
  return table;
}

/// Comes before all other checks, as a newer file is likely to fail those too.
void refuse_newer_version(Value root) {
  const Value version = root.find("version");
  if (version && version.kind() == Kind::Number && version.number() > format_version) {
    version.fail("the file is of version " + version.shown() + ", and this Carom reads only version 1");
  }
}

World make_world(const Document& document, const Runtime& runtime) {
  const Value section = document.outline().find("world");
  if (!section) return World(meters, runtime);
  check(section, world_form());
  const Tree settings = document.whole(section);
  const WorldDef definition = read_world(Value(settings));
  // A plain world first, so that a mistake in `runtime` is not blamed on the file.
  on_behalf_of(Value(settings), [&] { return World(definition); });
  return World(definition, runtime);
}

}  // namespace

const Form& scene_form() { return scene_table().form(); }

SceneData read_scene(std::string_view text, const Runtime& runtime, const std::filesystem::path& folder,
                     const FileReader& reader) {
  const DecodedText decoded(text);
  const Document document(decoded.text());
  try {
    refuse_newer_version(document.outline());
    SceneData scene{.named = {.world = make_world(document, runtime), .folder = folder, .reader = reader}};
    Reading reading{document, scene};
    scene_table().read(document.outline(), reading);
    scene.named.reader = {};
    return scene;
  } catch (const FileError&) {
    document.check_syntax();  // a stray bracket is a better explanation than the odd key that it leads to
    throw;
  }
}

}  // namespace carom::io
