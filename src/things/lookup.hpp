// From ids and handles to the things of a kind.
#pragma once

#include "edit/handles.hpp"

namespace carom::core {

template <class Kind>
bool holds(const State& state, Id<typename Kind::Handle> id) {
  const Kind* things = state.things.find<Kind>();
  return things != nullptr && things->pool.holds(id);
}

/// The index behind an id. Throws an `Error` if the id is stale.
template <class Kind>
u32 index_in(const State& state, Id<typename Kind::Handle> id) {
  if (!holds<Kind>(state, id)) refuse_id(static_cast<bool>(id), id.index, Kind::noun, Kind::noun);
  return id.index;
}

/// A handle, checked and ready to be read.
template <class Kind>
struct ThingReading {
  Engine& engine;
  u32 index;
  const Kind& things;

  explicit ThingReading(const typename Kind::Handle& handle)
      : engine(Access::engine(handle)),
        index(index_in<Kind>(engine.state, handle.id())),
        things(*engine.state.things.find<Kind>()) {}

  [[nodiscard]] const auto& record() const { return things.pool[index]; }
};

/// Performs a command that makes a thing, and gives its handle.
template <class Command>
auto add_thing(World& world, const Command& command) {
  Engine& engine = Access::engine(world);
  return Access::handle(engine, perform(engine, command));
}

template <class Kind>
std::vector<typename Kind::Handle> all_handles(const World& world) {
  Engine& engine = Access::engine(world);
  const Kind* things = engine.state.things.find<Kind>();
  std::vector<typename Kind::Handle> handles;
  for (u32 index = 0; things != nullptr && index < things->pool.end(); ++index) {
    if (things->pool[index].slot.occupied()) handles.push_back(Access::handle(engine, things->pool.id_of(index)));
  }
  return handles;
}

}  // namespace carom::core
