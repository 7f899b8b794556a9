// The tether between bodies of designed motion: a limit on their distance that knows nothing of mass.
#pragma once

#include <array>
#include <optional>

#include "base/math.hpp"

namespace carom::core {

struct TetherEnd {
  Vec2 position{};
  Vec2 velocity{};
  /// False for a fixed point, and for a body that is held.
  bool yields = false;
};

struct TetherPull {
  Vec2 shift{};
  Vec2 velocity{};
};

/// What becomes of the head and the tail, or nothing while the tether is slack or neither yields. Those that yield
/// share the excess equally, and each loses its own speed away from the other.
std::optional<std::array<TetherPull, 2>> pull_tether(const TetherEnd& head, const TetherEnd& tail, float max_length);

/// For an end whose other is a dynamic body: it gives way by `share` of the excess, and of the speed at which they
/// part.
std::optional<TetherPull> pull_toward(const TetherEnd& end, const TetherEnd& other, float share, float max_length);

}  // namespace carom::core
