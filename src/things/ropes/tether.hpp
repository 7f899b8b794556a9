// The tether between arcade bodies: a limit on their distance that ignores mass.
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

/// The corrections for the head and the tail. Empty if the tether is slack or neither end yields. Ends that yield share
/// the excess length equally, and each loses its speed away from the other.
std::optional<std::array<TetherPull, 2>> pull_tether(const TetherEnd& head, const TetherEnd& tail, float max_length);

/// For an end that is tied to a dynamic body: it takes `share` of the excess length and of the separating speed.
std::optional<TetherPull> pull_toward(const TetherEnd& end, const TetherEnd& other, float share, float max_length);

}  // namespace carom::core
