#include "arcade/characters/walking.hpp"

#include "arcade/characters/ladders.hpp"
#include "arcade/sweeps/slide.hpp"

namespace carom::core {

namespace {

/// A fast character may take several stairs in one step.
constexpr int most_stairs = 8;

// Moves `position` by as much of `motion` as is free.
std::optional<SweepHit> advance(Neighbourhood& around, Point& position, Point motion) {
  const std::optional<SweepHit> sweep_hit = around.sweep(position, motion);
  position = position + (sweep_hit ? sweep_hit->fraction : 1) * motion;
  return sweep_hit;
}

// Sweeps up, across and down. Returns whether that ends higher and on ground. If so, the last wall hit is from this
// move. `tread` is the height of the surface reached: a round foot reaches edges that are higher than it was lifted.
bool take_stair(Neighbourhood& around, double height, double& across, double& tread) {
  const Point up = wide(around.movement.bearing.up);
  const Point right = wide(around.movement.bearing.right);
  const Point start = around.movement.position;
  Point position = start;
  advance(around, position, height * up);
  // With less than this, the character would only graze the stair.
  const double least = 3 * around.graze;
  const std::optional<SweepHit> wall =
      advance(around, position, std::copysign(std::max(std::fabs(across), least), across) * right);
  const double gone = dot(position - start, right);
  if (std::fabs(gone) < 0.9 * least) return false;
  const std::optional<SweepHit> ground = advance(around, position, (dot(start - position, up) - least) * up);
  if (!ground || !ground->ground || dot(position - start, up) <= (wall ? around.graze : -around.graze)) return false;
  if (dot(ground->point, up) - tread > height + around.graze) return false;
  tread = dot(ground->point, up);
  around.movement.position = position;
  across = wall ? across - gone : 0;
  Array<SweepHit>& sweep_hits = around.job.workspace.sweep_hits;
  sweep_hits.erase_if([](const SweepHit& sweep_hit) { return !sweep_hit.ground; });
  if (wall) sweep_hits.push_back(*wall);
  sweep_hits.push_back(*ground);
  return true;
}

void take_stairs(Neighbourhood& around, double across) {
  const Point right = wide(around.movement.bearing.right);
  const auto is_in_the_way = [&](const SweepHit& sweep_hit) {
    return !sweep_hit.ground && dot(sweep_hit.normal, right) * across < 0;
  };
  Array<SweepHit>& sweep_hits = around.job.workspace.sweep_hits;
  if (std::none_of(sweep_hits.begin(), sweep_hits.end(), is_in_the_way)) return;
  // A moving edge that was hit early in the step may be level with the character's feet by now.
  if (std::fabs(across) > 3 * around.graze && around.met_loose &&
      !around.sweep(around.movement.position, across * right)) {
    around.movement.position = around.movement.position + across * right;
    sweep_hits.erase_if(is_in_the_way);
    return;
  }
  const double height = step_height_of(around);
  const Point up = wide(around.movement.bearing.up);
  double tread = dot(around.movement.position, up) + around.sole();
  for (const SweepHit& sweep_hit : sweep_hits)
    tread = sweep_hit.ground ? std::max(tread, dot(sweep_hit.point, up)) : tread;
  for (int stair = 0; stair < most_stairs && height > 0; ++stair) {
    if (std::none_of(sweep_hits.begin(), sweep_hits.end(), is_in_the_way) || !take_stair(around, height, across, tread))
      return;
  }
}

void keep_to_ground(Neighbourhood& around, Point wanted, Point start, Point carried, double slack) {
  const Movement& movement = around.movement;
  const Point right = wide(movement.bearing.right);
  take_stairs(around, dot(wanted - (movement.position - start), right));
  const Point walked = movement.position - start - carried;
  const Rotation slope = rotation_of(around.character->max_slope);
  constexpr float steepest = 12;
  const double gradient = wide(min(slope.s / max(slope.c, 1e-6f), steepest));
  snap_to_ground(around, wide(around.character->snap) + slack + gradient * std::fabs(dot(walked, right)) +
                             std::max(dot(walked, wide(movement.bearing.up)), 0.0));
}

}  // namespace

std::optional<Point> way_round_corner(Neighbourhood& around, Point position, Point rise) {
  const std::optional<SweepHit> sweep_hit = around.sweep(position, rise);
  if (!sweep_hit) return {};
  const Point right = wide(around.movement.bearing.right);
  const Convex& own = around.pieces()[sweep_hit->obstacle.own].shape;
  const Convex other(sweep_hit->obstacle.piece, sweep_hit->obstacle.frame);
  const double apart = dot(other.origin - (position + own.origin), right);
  const double to_left = apart - other.extent(-right) - own.extent(right);
  const double to_right = apart + other.extent(right) + own.extent(-right);
  const double shift = -to_left < to_right ? to_left : to_right;
  const bool is_against_input = shift * dot(wide(around.movement.velocity.linear), right) < 0;
  if (std::fabs(shift) > wide(around.character->corner_correction) + around.graze || is_against_input) return {};
  if (around.sweep(position, shift * right) || around.sweep(position + shift * right, rise)) return {};
  return shift * right;
}

double step_height_of(const Neighbourhood& around) {
  return wide(
      max(around.character->step_height, around.movement.mount != none ? around.job.objects.tolerances.margin : 0));
}

void snap_to_ground(Neighbourhood& around, double reach) {
  if (reach <= 0) return;
  Point position = around.movement.position;
  std::optional<SweepHit> sweep_hit = advance(around, position, -reach * wide(around.movement.bearing.up));
  if (!sweep_hit) return;
  // A steep face at the foot of a slope guides the character back onto that slope.
  const Point along = perpendicular(sweep_hit->normal);
  const double drop = dot(along, wide(around.movement.bearing.up));
  const bool faces_it = dot(sweep_hit->normal, wide(around.movement.velocity.linear)) < 0;
  if (!sweep_hit->ground && faces_it && std::fabs(drop) > least_steep_rise)
    sweep_hit = advance(around, position, (-(1 - sweep_hit->fraction) * reach / drop) * along);
  if (sweep_hit && sweep_hit->ground) around.movement.position = position;
}

void walk_as_character(Neighbourhood& around, Point wanted, Point carried, double slack) {
  const Movement& movement = around.movement;
  const ArcadeStatus& status = around.arcade.status;
  const Point up = wide(movement.bearing.up);
  const bool rises = is_rising(movement);
  if (rises && around.character->corner_correction > 0 && dot(wanted, up) > 0)
    around.movement.position =
        movement.position + way_round_corner(around, movement.position, dot(wanted, up) * up).value_or(Point{0, 0});
  const Point start = movement.position;
  slide(around, wanted, Obstacles::Moving);
  if (rises || status.climbing || movement.crush != none) return;
  if (status.grounded) keep_to_ground(around, wanted, start, carried, slack);
  land_on_ladder(around, start + carried);
}

}  // namespace carom::core
