#include "arcade/sweeps/overlaps.hpp"

#include "arcade/sweeps/slide.hpp"

namespace carom::core {

namespace {

constexpr int most_escapes = 6;

std::optional<SweepHit> deepest_overlap(Neighbourhood& around, Point position, double time) {
  const auto& bodies = around.job.objects.bodies;
  std::optional<SweepHit> deepest;
  for (const Obstacle& obstacle : around.cover(position, {0, 0})) {
    if (obstacle.sides == 0 || obstacle.kind == Obstacle::Kind::Pushing || !around.counts(obstacle)) continue;
    const Gap gap = around.gap_to(obstacle, position, time);
    // The solver lets a dynamic body rest a little way inside.
    const bool leans = obstacle.dynamic && obstacle.owner != around.movement.mount;
    // Of two that overlap, the lighter gives way. So a shot that starts inside its shooter does not shove him.
    if (leans && bodies[obstacle.owner].mass < bodies[around.arcade.body].mass) continue;
    const double allowed = leans ? std::max(wide(around.job.objects.tolerances.margin), around.graze) : around.graze;
    if (-gap.distance <= (deepest ? std::max(deepest->depth, allowed) : allowed)) continue;
    if (around.is_blocked(obstacle, gap.normal, -gap.distance)) deepest = around.sweep_hit_at(obstacle, position, gap);
  }
  return deepest;
}

// The nearest free place along an axis, within twice the body's size.
bool lift_out_of_wall(Neighbourhood& around) {
  double best = 0;
  for (const OwnPiece& piece : around.pieces()) best = std::max(best, 2 * magnitude(piece.high - piece.low));
  const Point start = around.movement.position;
  const Point up = wide(around.movement.bearing.up);
  const Point right = wide(around.movement.bearing.right);
  around.only_fixed = true;
  bool found = false;
  for (const Point way : {up, -right, right, -up}) {
    for (double distance = 0; distance < best;) {
      const std::optional<SweepHit> sweep_hit = deepest_overlap(around, start + distance * way, 1);
      if (!sweep_hit) {
        best = distance;
        around.movement.position = start + distance * way;
        found = true;
        break;
      }
      if (sweep_hit->obstacle.kind == Obstacle::Kind::Container) break;
      Convex shape = around.pieces()[sweep_hit->obstacle.own].shape;
      shape.origin = shape.origin + start + distance * way;
      const Difference difference(shape, Convex(sweep_hit->obstacle.piece, sweep_hit->obstacle.frame));
      distance += std::max(-difference.entry(-way, difference.radius()).distance, around.graze);
    }
  }
  around.only_fixed = false;
  return found;
}

}  // namespace

std::optional<SweepHit> leave_overlaps(Neighbourhood& around, double time, bool was_put) {
  Point& position = around.movement.position;
  const Point start = position;
  std::optional<SweepHit> sweep_hit = deepest_overlap(around, position, time);
  for (int escape = 0; sweep_hit && escape < most_escapes; ++escape) {
    const Point before = position;
    // Fixed obstacles take priority over movable ones.
    around.only_fixed = sweep_hit->obstacle.fixed || time < 1;
    nudge(around, sweep_hit->depth * sweep_hit->normal);
    around.only_fixed = false;
    if (position == before) break;
    sweep_hit = deepest_overlap(around, position, time);
  }
  if (!sweep_hit || !was_put || !sweep_hit->obstacle.fixed) return sweep_hit;
  position = start;
  return lift_out_of_wall(around) ? std::nullopt : sweep_hit;
}

}  // namespace carom::core
