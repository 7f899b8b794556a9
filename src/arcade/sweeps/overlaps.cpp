#include "arcade/sweeps/overlaps.hpp"

#include "arcade/sweeps/slide.hpp"

namespace carom::core {

namespace {

constexpr int most_escapes = 6;

std::optional<Blow> deepest_overlap(Neighbourhood& around, Point position, double time) {
  std::optional<Blow> deepest;
  for (const Obstacle& obstacle : around.cover(position, {0, 0})) {
    if (obstacle.sides == 0 || obstacle.kind == Obstacle::Kind::Pushing || !around.counts(obstacle)) continue;
    const Gap gap = around.gap_to(obstacle, position, time);
    // The solver lets a dynamic body rest a little way inside.
    const bool leans = obstacle.dynamic && obstacle.owner != around.course.mount;
    const double allowed = leans ? std::max(wide(around.job.objects.tolerances.margin), around.graze) : around.graze;
    if (-gap.distance <= (deepest ? std::max(deepest->depth, allowed) : allowed)) continue;
    if (around.is_blocked(obstacle, gap.normal, -gap.distance)) deepest = around.blow_at(obstacle, position, gap);
  }
  return deepest;
}

// The nearest free place along an axis, within twice the body's size.
bool lift_out_of_wall(Neighbourhood& around) {
  double best = 0;
  for (const OwnPiece& piece : around.pieces()) best = std::max(best, 2 * magnitude(piece.high - piece.low));
  const Point start = around.course.position;
  const Point up = wide(around.course.bearing.up);
  const Point right = wide(around.course.bearing.right);
  around.only_fixed = true;
  bool found = false;
  for (const Point way : {up, -right, right, -up}) {
    for (double distance = 0; distance < best;) {
      const std::optional<Blow> blow = deepest_overlap(around, start + distance * way, 1);
      if (!blow) {
        best = distance;
        around.course.position = start + distance * way;
        found = true;
        break;
      }
      if (blow->obstacle.kind == Obstacle::Kind::Container) break;
      Convex shape = around.pieces()[blow->obstacle.own].shape;
      shape.origin = shape.origin + start + distance * way;
      const Difference difference(shape, Convex(blow->obstacle.piece, blow->obstacle.frame));
      distance += std::max(-difference.entry(-way, difference.radius()).distance, around.graze);
    }
  }
  around.only_fixed = false;
  return found;
}

}  // namespace

std::optional<Blow> leave_overlaps(Neighbourhood& around, double time, bool was_put) {
  Point& position = around.course.position;
  const Point start = position;
  std::optional<Blow> blow = deepest_overlap(around, position, time);
  for (int escape = 0; blow && escape < most_escapes; ++escape) {
    const Point before = position;
    // What is fixed wins over what is not.
    around.only_fixed = blow->obstacle.fixed || time < 1;
    nudge(around, blow->depth * blow->normal);
    around.only_fixed = false;
    if (position == before) break;
    blow = deepest_overlap(around, position, time);
  }
  if (!blow || !was_put || !blow->obstacle.fixed) return blow;
  position = start;
  return lift_out_of_wall(around) ? std::nullopt : blow;
}

}  // namespace carom::core
