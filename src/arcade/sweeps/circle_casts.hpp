// `cast` and `gap_between` for two circles, which is what crowds are made of.
//
// `apart` runs from the second centre to the first, and `reach` is the sum of the radii.
#pragma once

#include "geometry/cast.hpp"

namespace carom::core {

/// Does not set the hit's point.
inline std::optional<CastHit> cast_into_circle(Point apart, double reach, Point motion, double graze) {
  const double closing = -dot(apart, motion);
  const double distance_squared = dot(apart, apart);
  const double motion_squared = dot(motion, motion);
  // Motion that points inward only by rounding is not a hit.
  if (closing <= 0 || closing * closing <= 1e-18 * distance_squared * motion_squared) return {};
  const double core = std::max(reach - graze, 0.0);
  if (distance_squared <= core * core) {
    const double distance = std::sqrt(distance_squared);
    return CastHit{.normal = apart / distance, .depth = reach - distance};
  }
  const auto square_for = [&](double radius) {
    return closing * closing - motion_squared * (distance_squared - radius * radius);
  };
  if (square_for(core) <= 0) return {};
  const double touch = std::max((closing - std::sqrt(square_for(reach))) / motion_squared, 0.0);
  if (touch > 1) return {};
  const Point there = apart + touch * motion;
  const double distance = length(there);
  return CastHit{.fraction = touch,
                 .firm_fraction = (closing - std::sqrt(square_for(core))) / motion_squared,
                 .normal = there / distance,
                 .depth = reach - distance};
}

}  // namespace carom::core
