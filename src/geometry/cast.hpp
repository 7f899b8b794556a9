// Moves one convex shape toward another, without turning.
#pragma once

#include <optional>

#include "geometry/distance.hpp"

namespace carom::core {

struct CastHit {
  /// The fraction of the motion at which the two touch.
  double fraction = 0;
  /// The fraction, perhaps over 1, at which they would be deeper than a graze. Among the hits on neighbours that make
  /// up one surface, the one with the least `firm_fraction` is on that surface and never on a seam.
  double firm_fraction = 0;
  /// On `b`.
  Point point{};
  /// Out of `b`, and against the motion.
  Point normal{};
  /// How far `a` is past the surface, along the normal, when it has come that far.
  double depth = 0;
  /// The side of `b` whose normal this is, or `none`.
  u32 side = none;
};

/// Where `b` blocks `a`. There is no hit if `a` could pass by moving sideways no more than `graze`, so a touching shape
/// can slide along or move away. A shape that starts deeper is blocked at once, but only from going deeper still.
std::optional<CastHit> cast(const Convex& a, Point motion, const Convex& b, double graze);

}  // namespace carom::core
