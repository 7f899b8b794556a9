// What a command works on.
#pragma once

#include "bodies/tallies.hpp"
#include "state/state.hpp"

namespace carom::core {

struct Edit {
  Engine& engine;
  State& state;
  Objects& objects;
  PairCache& pairs;
  /// Scratch for waking, and for lists of bodies or colliders.
  Array<u32>& pending;
  Array<u32>& list;
  Tallies& tallies;
};

}  // namespace carom::core
