// How far apart, or how deep in each other, two convex shapes are.
#pragma once

#include "geometry/convex.hpp"

namespace carom::core {

struct Gap {
  /// Where the shapes overlap it is negative: the least that `a` must move to be clear.
  double distance = infinity;
  /// Out of `b`: the direction in which `a` moves away.
  Point normal{};
  /// On the two surfaces, `distance` apart along the normal.
  Point on_a{};
  Point on_b{};
  /// The side of `b` whose normal this is, or `none`.
  u32 side = none;
};

/// With `a` moved by `shift`, for a caller that has their difference already.
Gap gap_between(const Convex& a, const Convex& b, const Difference& difference, Point shift);

inline Gap gap_between(const Convex& a, const Convex& b) { return gap_between(a, b, Difference(a, b), {0, 0}); }

/// For two pieces on bodies whose origins are at `body_a` and `body_b`.
inline Gap gap_between(const Piece& a, const Transform& body_a, const Piece& b, const Transform& body_b) {
  return gap_between(Convex(a, body_a), Convex(b, body_b));
}

inline Gap gap_between(Vec2 a, const Piece& b, const Transform& body_b) {
  return gap_between(Convex(wide(a)), Convex(b, body_b));
}

}  // namespace carom::core
