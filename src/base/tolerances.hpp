// The lengths and speeds by which the engine judges, scaled once to a world's units.
#pragma once

#include "base/math.hpp"

namespace carom::core {

/// As a multiple of `Tolerances::range`. What a parent carries or stretches may be far beyond it.
inline constexpr float farthest_flight = 1e6f;

struct Tolerances {
  /// World units in a metre.
  float meter = 1;
  /// Shapes overlap when deeper than this, or than 4 ulp of their position. Less is "touching edges".
  float overlap = 1e-4f * meter;
  /// Nearer than this, a sweep has arrived, and neighbouring static surfaces are flush.
  float slop = 1e-3f * meter;
  /// Shapes that touched go on touching until they are this far apart, so that jitter makes no events.
  float release = 5e-3f * meter;
  /// Contacts are made this far ahead of touching, so that a body which the solver sets moving meets its neighbours.
  float margin = 0.02f * meter;
  /// The shortest side or radius of a shape.
  float smallest = 1e-4f * meter;
  /// The largest coordinate or size. Accuracy is promised to 5 km, where a float resolves half a millimetre.
  float range = 1e6f * meter;
  float top_speed = 1e5f * meter;

  /// How deep shapes must be in each other to overlap, near `position`.
  [[nodiscard]] float overlap_at(Vec2 position) const {
    return max(overlap, 4 * std::numeric_limits<float>::epsilon() * max(abs(position.x), abs(position.y)));
  }
};

/// In radians a second.
inline constexpr float top_spin = 1e4f;

}  // namespace carom::core
