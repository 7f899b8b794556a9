// All that the next step depends on. Assigning it is a snapshot.
#pragma once

#include "collision/pairs.hpp"
#include "state/births.hpp"
#include "state/stores.hpp"

namespace carom::core {

inline constexpr u32 most_layers = 64;
inline constexpr u32 longest_layer_name = 127;
/// Ends with a zero.
using LayerName = std::array<char, longest_layer_name + 1>;

struct State {
  Heap heap;
  Objects objects{heap};
  PairCache pairs{heap};
  /// Ropes, timers and all else that is in `things/`.
  Stores things{heap};
  /// The names of the layers after "default".
  Paged<LayerName, 3> layer_names{heap};
  u64 step_count = 0;
  double time = 0;

  /// What cuts and soft bodies have to report at the end of the next step, or of this one.
  Array<Event> pending_events{heap};

  /// What the last step reported. No later step depends on these.
  Array<Event> events{heap};
  Array<BodyId> fell_asleep{heap};
  u32 solved_contacts = 0;
  u32 crowded = 0;
  Shortfall shortfall{};

  /// For drawing across a correction: the sum of the shifts of the origin.
  Point origin{0, 0};

  /// For handles. `births` counts the timelines of one world, which `lineage` names.
  Births births{heap};
  u64 lineage = 0;
};

}  // namespace carom::core
