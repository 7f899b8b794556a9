// A pair's manifold at a moment within the step, for when the one from the narrow phase no longer holds.
#pragma once

#include <optional>

#include "collision/pairs.hpp"

namespace carom::core {

struct RenewedManifold {
  /// Its points are in the order of a contact's.
  Manifold manifold;
  /// The two centres of mass, measured as the points are.
  Vec2 center_a, center_b;
};

/// With the pair's bodies displaced by `shifts` since the step began. Empty for a pair that only the narrow phase can
/// judge.
std::optional<RenewedManifold> manifold_after(const Objects& objects, const Pair& pair,
                                              const std::array<Twist, 2>& shifts);

}  // namespace carom::core
