// Cuts loops with straight lines, in double precision.
#pragma once

#include "geometry/regions/lattice.hpp"

namespace carom::core {

/// What is left of a loop where `dot(normal, point) <= limit` (Sutherland and Hodgman 1974). Parts that come apart stay
/// joined along the line, so winding numbers are right. Two clips from opposite sides of a line agree on it exactly.
void clip_loop(const PointLoop& loop, Point normal, double limit, PointLoop& out);

PointLoops clipped(const PointLoops& loops, Point normal, double limit);
PointLoops clipped(const PointLoops& loops, const Extent& box);
PointLoops mapped(PointLoops loops, const Mapping& map);

/// Whether the area of `loops`, whose holes wind the other way, has a part in `box`.
bool reaches_into(const PointLoops& loops, const Extent& box);

/// A stretch of a line, in fractions of it.
struct Passage {
  double enter;
  double leave;
};

/// Where the endless line through two points has a winding number other than zero, in order.
std::vector<Passage> passages(const PointLoops& loops, Point from, Point to);

}  // namespace carom::core
