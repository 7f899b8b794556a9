// `cast` and `gap_between` for two upright boxes, which is what most arcade bodies and levels are made of.
//
// The pair is given as the box from `low` to `high` that holds all the displacements at which the two touch.
#pragma once

#include "geometry/cast.hpp"

namespace carom::core {

struct BoxGap {
  double distance;
  Point normal;
};

inline BoxGap gap_to_box(Point low, Point high) {
  const Point apart{std::max(low.x, -high.x), std::max(low.y, -high.y)};
  const Point away{low.x > -high.x ? -1.0 : 1.0, low.y > -high.y ? -1.0 : 1.0};
  if (apart.x > 0 && apart.y > 0) return {length(apart), Point{away.x * apart.x, away.y * apart.y} / length(apart)};
  const bool across = apart.x > apart.y;
  return {across ? apart.x : apart.y, {across ? away.x : 0, across ? 0 : away.y}};
}

/// Does not set the hit's point.
inline std::optional<CastHit> cast_into_box(Point low, Point high, Point motion, double graze) {
  struct Slab {
    double touch = -infinity;
    double firm = -infinity;
    double leave = infinity;
  };
  const auto slab = [&](double from, double to, double speed) -> Slab {
    if (speed == 0) return from + graze < 0 && to - graze > 0 ? Slab{} : Slab{infinity, infinity, -infinity};
    const double inverse = 1 / std::fabs(speed);
    const double near = speed > 0 ? from : -to;
    return {near * inverse, (near + graze) * inverse, ((speed > 0 ? to : -from) - graze) * inverse};
  };
  const Slab x = slab(low.x, high.x, motion.x);
  const Slab y = slab(low.y, high.y, motion.y);
  const double firm = std::max(x.firm, y.firm);
  const double touch = std::max({x.touch, y.touch, 0.0});
  if (touch > 1 || std::max(firm, 0.0) >= std::min(x.leave, y.leave)) return {};
  if (firm < 0) {
    const BoxGap gap = gap_to_box(low, high);
    if (dot(gap.normal, motion) >= 0) return {};
    return CastHit{.normal = gap.normal, .depth = -gap.distance};
  }
  const Point normal = x.firm > y.firm ? Point{motion.x > 0 ? -1.0 : 1.0, 0} : Point{0, motion.y > 0 ? -1.0 : 1.0};
  const double extent = std::max(dot(normal, low), dot(normal, high));
  return CastHit{
      .fraction = touch, .firm_fraction = firm, .normal = normal, .depth = extent - touch * dot(normal, motion)};
}

/// The point on the second box's side with this normal, in the middle of the span that the two boxes share.
inline Point point_between_boxes(Point low_a, Point high_a, Point low_b, Point high_b, Point normal) {
  const auto along = [](double facing, double low_1, double high_1, double low_2, double high_2) {
    if (facing != 0) return facing > 0 ? high_2 : low_2;
    return 0.5 * (std::max(low_1, low_2) + std::min(high_1, high_2));
  };
  return {along(normal.x, low_a.x, high_a.x, low_b.x, high_b.x), along(normal.y, low_a.y, high_a.y, low_b.y, high_b.y)};
}

}  // namespace carom::core
