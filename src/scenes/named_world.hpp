// A world with its names: what the keys of a scene act on.
#pragma once

#include <deque>
#include <map>

#include "carom/level.hpp"
#include "json/value.hpp"
#include "scenes/names.hpp"

namespace carom::io {

[[noreturn]] void refuse_name(const NameTable& log, Value name);
[[noreturn]] void refuse_taken(const NameTable& log, Value name);

struct NamedWorld {
  World world;
  Names names{};
  /// For each tilemap, the characters that stand for its tiles, in their order.
  std::map<BodyId, std::string> tile_symbols{};
  /// The step that the script is preparing, or 0 while the scene is being built.
  std::uint64_t step = 0;
  /// The length of that step. While the script is tried it is a usual one.
  float dt = 1 / 60.f;
  /// The world is a copy on which the script is tried, and is never stepped.
  bool rehearsing = false;

  /// Where the scene's levels come from, while it is being built, and those that it has.
  std::filesystem::path folder{};
  FileReader reader{};
  std::deque<std::pair<std::string, PlacedLevel>> levels{};
  /// The controllers that named no ladders and were made before the levels, whose ladders they get.
  std::vector<BodyId> climbers{};

  /// These fail at `name` where nothing has it now.
  template <class Handle>
  [[nodiscard]] Handle find(Value name) const {
    const Handle found = names.of<Handle>().find(world, name.text());
    if (!found.exists()) refuse_name(names.of<Handle>(), name);
    return found;
  }
  [[nodiscard]] Body body(Value name) const;
  [[nodiscard]] Collider collider(Value name) const { return find<Collider>(name); }
  [[nodiscard]] Joint joint(Value name) const { return find<Joint>(name); }
  /// The default id for null.
  [[nodiscard]] BodyId body_or_none(Value name) const { return name.is_null() ? BodyId{} : body(name).id(); }
  [[nodiscard]] Layers layers(Value list);

  /// When a joint breaks or an animation ends cannot be known in advance, so while the script runs, one that is gone is
  /// passed over.
  template <class Handle>
  [[nodiscard]] bool is_gone(Value name) const {
    return !rehearsing && !names.of<Handle>().find(world, name.text()).exists();
  }

  /// Gives a new thing the "name" in its `object`, if there is one, and fails where that is taken.
  template <class Handle>
  void name(Handle thing, Value object) {
    const Value given = object.find("name");
    if (!given || given.text().empty()) return;
    const Handle holder = names.of<Handle>().find(world, given.text());
    // After a restore from a world without names, the log may know the new thing already.
    if (holder.exists() && holder.id() != thing.id()) {
      thing.remove();
      refuse_taken(names.of<Handle>(), given);
    }
    names.of<Handle>().give(given.text(), thing.id(), step);
  }

  /// Removes whatever has the "name" in `object`. For things whose end cannot be known while the script is tried, a
  /// name that is in use is no mistake.
  template <class Handle>
  void free_name(Value object) {
    const Value given = object.find("name");
    if (!given) return;
    if (const Handle holder = names.of<Handle>().find(world, given.text()); holder.exists()) holder.remove();
  }
};

}  // namespace carom::io
