// Groups of bodies that constrain each other, found afresh whenever a step needs them.
#pragma once

#include "dynamics/islands/links.hpp"

namespace carom::core {

struct Islands {
  Heap heap;
  /// Whether `roots` is for this step's links.
  bool found = false;
  /// For each awake body, the first awake body of its island.
  Array<u32> roots{heap};
};

/// Finds the set of `item` in a forest whose roots are their sets' least members.
inline u32 find_root(u32* parents, u32 item) {
  while (parents[item] != item) item = parents[item] = parents[parents[item]];
  return item;
}

void find_islands(u32 awake_bodies, const Links& links, Islands& islands);

}  // namespace carom::core
