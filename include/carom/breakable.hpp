// What can be carved, filled, sliced and shattered.
#pragma once

#include <vector>

#include "carom/types.hpp"

namespace carom {

struct Breakable {
  /// It shatters when a `Hit` has a larger impulse than this, in kg units/s. With 0 it never does.
  float strength = 0;
  /// Into how many pieces it then shatters.
  int pieces = 8;
  /// For a static or kinematic body, boxes in the shape's own coordinates. Whatever a cut leaves hanging on none of
  /// them falls, as a dynamic body. Without any, everything stays where it is.
  std::vector<Bounds> anchors{};
};

struct Shatter {
  /// From 2 to 1,000. There are fewer if some would be dust.
  int pieces = 8;
  /// In the world. The pieces are smaller near it. Otherwise they are alike all over.
  Vec2 point = unspecified;
  std::uint32_t seed = 0;
};

/// What a cut did. The next step reports the same as `Split` and `Dust` events.
struct Cut {
  /// What was taken out or put in, in square units, with the dust.
  float area = 0;
  /// The new bodies. Those of one original come together, the heaviest first.
  std::vector<BodyId> pieces{};
};

}  // namespace carom
