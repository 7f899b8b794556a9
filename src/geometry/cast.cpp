// Casting `a` toward `b` is the same as casting a ray from the origin toward their Minkowski difference.
#include "geometry/cast.hpp"

namespace carom::core {

namespace {

/// The sine of the steepest approach that counts as moving along: what rounding a tangent to floats can leave.
constexpr double tangent_rounding = 4 * float_spacing;

/// How much deeper than a graze a hit on a corner must get before it competes with a hit on a face. The corner may be a
/// seam, whose two halves differ in height by rounding.
constexpr double corner_handicap = 1.5;

/// Whether a side that faces the motion, other than that with `normal`, is within `lip` of `place`.
bool is_at_corner(const Difference& difference, Point place, Point direction, Point normal, double lip) {
  const auto corners = difference.corners();
  return std::any_of(corners.begin(), corners.end(), [&](const Difference::Corner& side) {
    return dot(side.normal, direction) < 0 && std::fabs(cross(side.normal, normal)) > tangent_rounding &&
           dot(side.normal, place - side.at) >= difference.radius() - lip;
  });
}

}  // namespace

std::optional<CastHit> cast(const Convex& a, Point motion, const Convex& b, double graze) {
  const double reach = length(motion);
  if (reach == 0) return std::nullopt;
  const Point direction = motion / reach;
  const Point aside = perpendicular(direction);
  const Difference difference(a, b);

  // A shape without width could graze both sides of a seam and slip in, so for it a graze is a hit.
  const double leeway = std::min(graze, (a.extent(aside) + a.extent(-aside) - graze) / 2);
  const double way_out = std::min(difference.extent(aside), difference.extent(-aside));
  if (way_out <= leeway) return std::nullopt;

  const Gap start = gap_between(a, b, difference, {0, 0});
  if (start.distance > reach || dot(start.normal, direction) >= -tangent_rounding) return std::nullopt;
  if (start.distance < -graze) return CastHit{0, 0, start.on_b, start.normal, -start.distance, start.side};

  const Entry firm = difference.entry(direction, difference.radius() - leeway);
  const double touch = way_out > 0 ? difference.entry(direction, difference.radius()).distance : infinity;
  const double distance = std::max(0.0, touch < infinity ? touch : firm.distance);
  if (distance > reach) return std::nullopt;

  const Gap contact = distance == 0 ? start : gap_between(a, b, difference, distance * direction);
  CastHit hit{distance / reach, std::max(distance, firm.distance) / reach, contact.on_b, contact.normal, 0,
              contact.side};
  // A lip that is lower than a graze gives the normal of its top, and not of the face that is touched first.
  if (firm.side != none || dot(contact.normal, direction) >= 0) {
    hit.normal = firm.normal;
    hit.side = difference.side_of_b(firm.side);
  }
  const double lip = corner_handicap * leeway;
  if (lip > 0 && (firm.side == none || is_at_corner(difference, distance * direction, direction, hit.normal, lip))) {
    hit.firm_fraction = std::max(distance, difference.entry(direction, difference.radius() - lip).distance) / reach;
  }
  hit.depth = difference.extent(hit.normal) - distance * dot(hit.normal, direction);
  return hit;
}

}  // namespace carom::core
