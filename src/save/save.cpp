// Between a world and the bytes of a save.
#include "carom/save.hpp"

#include "edit/perform.hpp"
#include "save/census.hpp"
#include "save/saved_layouts.hpp"
#include "state/director.hpp"
#include "state/revision.hpp"

namespace carom {

using namespace core;

Bytes core::encode_save(const SavedState& saved) {
  Writer cache;
  cache.put(saved.revision);
  cache.put(saved.cache);
  std::vector<std::pair<std::string_view, Bytes>> parts;
  parts.emplace_back("WRLD", encoded(saved.world));
  parts.emplace_back("BODY", encoded(saved.bodies));
  parts.emplace_back("COLL", encoded(saved.colliders));
  parts.emplace_back("JOIN", encoded(saved.joints));
  parts.emplace_back("PAIR", encoded(saved.touches));
  // The section is left out when it is empty, so that releases that predate it can still open the save.
  if (!is_usual(saved.things, {})) parts.emplace_back("PROP", encoded(saved.things));
  parts.emplace_back("LAST", encoded(saved.last_step));
  parts.emplace_back("solv", std::move(cache.bytes));
  std::vector<Section> sections;
  sections.reserve(parts.size() + 2);
  for (const auto& [tag, content] : parts) sections.push_back({tag, content});
  if (!saved.scene_data.empty()) sections.push_back({"scen", saved.scene_data});
  sections.push_back({"game", saved.game_data});
  return seal(save_file, sections);
}

SavedState core::decode_save(ByteView bytes) {
  Census census;
  return decode_save(bytes, census);
}

SavedState core::decode_save(ByteView bytes, Census& census) {
  const Envelope file(save_file, bytes,
                      {"WRLD", "BODY", "COLL", "JOIN", "PAIR", "PROP", "LAST", "solv", "scen", "game"});
  census.count(file);
  SavedState saved{.scene_data = file.content("scen"), .game_data = file.content("game")};
  const auto read = [&](std::string_view tag, auto& part) {
    file.read_skimmed(tag, part);
    census.check_ids(saved, tag);
  };
  read("WRLD", saved.world);
  read("BODY", saved.bodies);
  read("COLL", saved.colliders);
  read("JOIN", saved.joints);
  read("PAIR", saved.touches);
  if (file.has("PROP")) read("PROP", saved.things);
  read("LAST", saved.last_step);
  within([] { return "section solv"; },
         [&] {
           Reader cache(file.content("solv"));
           if (!cache.rest().empty()) cache.get(saved.revision);
           if (saved.revision == current_revision) cache.get_last(saved.cache);
         });
  return saved;
}

std::uint32_t simulation_revision() { return current_revision; }

std::vector<std::byte> save(const World& world, std::span<const std::byte> game_data) {
  const Engine& engine = Access::engine(world);
  engine.check_between_steps();
  check_game_data(game_data);
  const StandardFloats floats;
  SavedState saved = describe_state(engine.state);
  const std::shared_ptr<Director> director = engine.director.lock();
  const Bytes scene_data = director ? director->for_save() : Bytes{};
  saved.scene_data = scene_data;
  saved.game_data = game_data;
  return encode_save(saved);
}

Snapshot core::snapshot_of(const SavedState& saved, Allocator* allocator) {
  const StandardFloats floats;
  const World world(saved.world.settings, {.allocator = allocator});
  Edit edit = begin_edit(Access::engine(world));
  rebuild_state(saved, edit);
  Snapshot snapshot = world.snapshot(saved.game_data);
  Access::scene_state(snapshot).bytes.assign(saved.scene_data.begin(), saved.scene_data.end());
  return snapshot;
}

Snapshot load(std::span<const std::byte> bytes, Allocator* allocator) {
  const StandardFloats floats;
  return within([] { return "save"; }, [&] { return snapshot_of(decode_save(bytes), allocator); });
}

}  // namespace carom
