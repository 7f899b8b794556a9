#include "geometry/convex.hpp"

namespace carom::core {

namespace {

/// Negative where `a` comes first in a turn that starts just after straight down, and 0 for equal directions.
double turn_order(Point a, Point b) {
  const bool a_is_early = precedes({0, 0}, a);
  if (a_is_early != precedes({0, 0}, b)) return a_is_early ? -1 : 1;
  return cross(b, a);
}

/// The first corner of the shape times `sign` that a sweep meets.
u32 first_corner(const Convex& shape, double sign) {
  u32 first = 0;
  for (u32 i = 1; i < shape.count; ++i) {
    if (precedes(sign * shape.corners[i], sign * shape.corners[first])) first = i;
  }
  return first;
}

}  // namespace

Convex::Convex(const Piece& piece, const Transform& body) { assign(piece, body); }

void Convex::assign(const Piece& piece, const Transform& body) {
  origin = precise_apply(body, wide(piece.frame.position));
  radius = wide(piece.radius);
  count = 1;
  corners[0] = {};
  if (piece.kind == PieceKind::Circle) return;
  if (piece.hull == nullptr && piece.half.y > 0 && body.rotation == Rotation{} && piece.frame.rotation == Rotation{}) {
    const Point half = wide(piece.half);
    corners[0] = -half;
    corners[1] = {half.x, -half.y};
    corners[2] = half;
    corners[3] = {-half.x, half.y};
    count = 4;
    return;
  }
  const Hull core = core_of(piece);
  count = 0;
  for (u32 i = 0; i < core.count; ++i) {
    const Point corner = rotate(body.rotation, rotate(piece.frame.rotation, wide(core.corners[i])));
    // Only a box that is squashed beyond what a double resolves has corners that coincide.
    if (count == 0 || (corner != corners[count - 1] && corner != corners[0])) corners[count++] = corner;
  }
}

double Convex::extent(Point direction) const {
  double most = dot(direction, corners[0]);
  for (u32 i = 1; i < count; ++i) most = std::max(most, dot(direction, corners[i]));
  return most + radius;
}

Bounds Convex::bounds() const {
  return {narrow(origin - Point{extent({-1, 0}), extent({0, -1})}),
          narrow(origin + Point{extent({1, 0}), extent({0, 1})})};
}

// The sides of `b` and those of `-a`, merged in the order of their directions.
Difference::Difference(const Convex& a, const Convex& b) : radius_(a.radius + b.radius) {
  const Point offset = b.origin - a.origin;
  u32 i = first_corner(a, -1);
  u32 j = first_corner(b, 1);
  u32 left_of_a = a.count > 1 ? a.count : 0;
  u32 left_of_b = b.count > 1 ? b.count : 0;
  if (left_of_a + left_of_b == 0) corners_[count_++] = {offset + (b.corners[0] - a.corners[0]), {0, 1}, 0, 0};
  while (left_of_a + left_of_b > 0) {
    const Point side_a = a.corners[i] - a.corners[a.after(i)];
    const Point side_b = b.corners[b.after(j)] - b.corners[j];
    const double order = left_of_a == 0 ? 1 : (left_of_b == 0 ? -1 : turn_order(side_a, side_b));
    const Point normal = side_normal({0, 0}, order < 0 ? side_a : side_b);
    corners_[count_++] = {offset + (b.corners[j] - a.corners[i]), normal, i, j};
    if (!(order > 0)) {
      i = a.after(i);
      --left_of_a;
    }
    if (!(order < 0)) {
      j = b.after(j);
      --left_of_b;
    }
  }
}

double Difference::extent(Point direction) const {
  double most = -infinity;
  for (const Corner& corner : corners()) most = std::max(most, dot(direction, corner.at));
  return most + radius_;
}

Entry Difference::entry(Point direction, double reach) const {
  // The sine of an angle that is only rounding error: a side this nearly parallel to the line does not face it.
  constexpr double parallel = 1e-12;
  Entry found;
  for (u32 i = 0; i < count_; ++i) {
    const Corner& corner = corners_[i];
    const double aside = cross(direction, corner.at);
    if (std::fabs(aside) <= reach && reach > 0) {
      const double distance = dot(direction, corner.at) - std::sqrt(reach * reach - aside * aside);
      if (distance < found.distance) found = {distance, (distance * direction - corner.at) / reach, none};
    }
    const double closing = -dot(corner.normal, direction);
    if (!has_sides() || closing <= parallel) continue;
    const double distance = (-dot(corner.normal, corner.at) - reach) / closing;
    if (reach <= 0) {
      // A sharp shape is entered where the last of its planes is crossed.
      if (found.side == none || distance > found.distance) found = {distance, corner.normal, i};
    } else {
      const double shift = reach * cross(direction, corner.normal);
      const bool is_met = aside + shift >= 0 && cross(direction, after(i).at) + shift <= 0;
      if (is_met && distance <= found.distance) found = {distance, corner.normal, i};
    }
  }
  return found;
}

}  // namespace carom::core
