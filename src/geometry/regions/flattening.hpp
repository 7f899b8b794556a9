// Any shape as loops of straight sides.
#pragma once

#include "carom/shapes.hpp"
#include "geometry/outline.hpp"
#include "geometry/regions/booleans.hpp"

namespace carom::core {

/// In metres: how far the straight sides that stand for a curve may stray from it.
inline constexpr double curve_tolerance = 0.0025;

struct Solid {
  Lattice lattice;
  Patches patches;
};

/// Exact, unless its outlines cross or have corners that are finer than a float is at its largest coordinate.
Solid solid_of(const Region& region);

/// The loops of an outline's pieces, which may overlap. Arcs keep their ends and their area, and stray by at most
/// `tolerance` up to 512 sides a turn. A line gives nothing, or a strip that is `least_radius` thick on each side.
PointLoops flattened(const Outline& outline, double tolerance, double least_radius = 0);

/// The same for a checked shape other than a tilemap. Its area is where the winding number is not zero.
PointLoops flattened(const Shape& shape, double tolerance, float line_radius = 0);

}  // namespace carom::core
