// What the public handles share.
#pragma once

#include "edit/perform.hpp"

namespace carom::core {

/// A handle, checked and ready to be read.
template <class Handle>
struct Reading {
  StandardFloats floats;
  Engine& engine;
  const Objects& objects;
  u32 index;

  explicit Reading(const Handle& handle)
      : engine(Access::engine(handle)), objects(engine.state.objects), index(index_of(objects, handle.id())) {}

  [[nodiscard]] const auto& record() const {
    if constexpr (std::is_same_v<Handle, Body>) {
      return objects.bodies[index];
    } else if constexpr (std::is_same_v<Handle, Collider>) {
      return objects.colliders[index];
    } else {
      return objects.joints[index];
    }
  }
};

/// Performs the command made of the handle's id and these arguments.
template <class Command, class Handle, class... Arguments>
auto send(const Handle& handle, const Arguments&... arguments) {
  return perform(Access::engine(handle), Command{handle.id(), arguments...});
}

}  // namespace carom::core
