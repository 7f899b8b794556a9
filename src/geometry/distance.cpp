#include "geometry/distance.hpp"

namespace carom::core {

// The gap between two shapes equals the gap between the point `shift` and their Minkowski difference.
Gap gap_between(const Convex& a, const Convex& b, const Difference& difference, Point shift) {
  const auto corners = difference.corners();
  u32 nearest = 0;
  double fraction = 0;
  double least_squared = infinity;
  u32 outermost = 0;
  double height = -infinity;
  double size = 0;
  for (u32 i = 0; i < corners.size(); ++i) {
    const Point from = corners[i].at - shift;
    const Point to = difference.after(i).at - shift;
    const double along = nearest_fraction(from, to, {0, 0});
    const Point foot = between(from, to, along);
    if (dot(foot, foot) < least_squared) {
      least_squared = dot(foot, foot);
      nearest = i;
      fraction = along;
    }
    if (-dot(corners[i].normal, from) > height) {
      height = -dot(corners[i].normal, from);
      outermost = i;
    }
    size = std::max(size, magnitude(from));
  }

  const Difference::Corner& from = corners[nearest];
  const Difference::Corner& to = difference.after(nearest);
  const Point away = shift - between(from.at, to.at, fraction);
  const double apart = std::sqrt(least_squared);
  // As a share of the difference's size: far above the rounding of doubles, and far below that of floats.
  constexpr double doubt = 1e-12;
  // Inside, or in front of a side, the nearest point is as far as the outermost plane. Off a corner it is farther.
  const bool faces_side = difference.has_sides() && apart <= std::fabs(height) + doubt * size;

  Gap gap{.distance = faces_side ? height : apart, .normal = corners[outermost].normal};
  if (faces_side) gap.side = difference.side_of_b(outermost);
  if (!faces_side && apart > 0) gap.normal = away / apart;
  // Inside, several sides may be equally near, and the points must belong to the one that gave the normal.
  if (faces_side && height < 0 && dot(from.normal, gap.normal) < 1 - doubt && apart > doubt * size) {
    gap.normal = -away / apart;
    gap.side = difference.side_of_b(nearest);
  }
  gap.on_a = a.origin + shift + between(a.corners[from.of_a], a.corners[to.of_a], fraction) - a.radius * gap.normal;
  gap.on_b = b.origin + between(b.corners[from.of_b], b.corners[to.of_b], fraction) + b.radius * gap.normal;
  gap.distance -= difference.radius();
  return gap;
}

}  // namespace carom::core
