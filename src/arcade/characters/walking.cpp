#include "arcade/characters/walking.hpp"

#include "arcade/characters/ladders.hpp"
#include "arcade/sweeps/slide.hpp"

namespace carom::core {

namespace {

/// A fast character may take several stairs in one step.
constexpr int most_stairs = 8;

// Moves `position` by as much of `motion` as is free.
std::optional<Blow> advance(Neighbourhood& around, Point& position, Point motion) {
  const std::optional<Blow> blow = around.sweep(position, motion);
  position = position + (blow ? blow->fraction : 1) * motion;
  return blow;
}

// Up, across and down. It answers whether that ends higher, on ground, and then the last wall is the one that it met.
// `tread` is the height of what it stands on: a round foot reaches edges that are higher than it was lifted.
bool take_stair(Neighbourhood& around, double height, double& across, double& tread) {
  const Point up = wide(around.course.bearing.up);
  const Point right = wide(around.course.bearing.right);
  const Point start = around.course.position;
  Point position = start;
  advance(around, position, height * up);
  // Any less, and it would only graze the stair.
  const double least = 3 * around.graze;
  const std::optional<Blow> wall =
      advance(around, position, std::copysign(std::max(std::fabs(across), least), across) * right);
  const double gone = dot(position - start, right);
  if (std::fabs(gone) < 0.9 * least) return false;
  const std::optional<Blow> ground = advance(around, position, (dot(start - position, up) - least) * up);
  if (!ground || !ground->ground || dot(position - start, up) <= (wall ? around.graze : -around.graze)) return false;
  if (dot(ground->point, up) - tread > height + around.graze) return false;
  tread = dot(ground->point, up);
  around.course.position = position;
  across = wall ? across - gone : 0;
  Array<Blow>& blows = around.job.workspace.blows;
  blows.erase_if([](const Blow& blow) { return !blow.ground; });
  if (wall) blows.push_back(*wall);
  blows.push_back(*ground);
  return true;
}

void take_stairs(Neighbourhood& around, double across) {
  const Point right = wide(around.course.bearing.right);
  const auto is_in_the_way = [&](const Blow& blow) { return !blow.ground && dot(blow.normal, right) * across < 0; };
  Array<Blow>& blows = around.job.workspace.blows;
  if (std::none_of(blows.begin(), blows.end(), is_in_the_way)) return;
  // An edge that it met early in the step may be level with its feet by now.
  if (std::fabs(across) > 3 * around.graze && around.met_loose &&
      !around.sweep(around.course.position, across * right)) {
    around.course.position = around.course.position + across * right;
    blows.erase_if(is_in_the_way);
    return;
  }
  const double height = step_height_of(around);
  const Point up = wide(around.course.bearing.up);
  double tread = dot(around.course.position, up) + around.sole();
  for (const Blow& blow : blows) tread = blow.ground ? std::max(tread, dot(blow.point, up)) : tread;
  for (int stair = 0; stair < most_stairs && height > 0; ++stair) {
    if (std::none_of(blows.begin(), blows.end(), is_in_the_way) || !take_stair(around, height, across, tread)) return;
  }
}

void keep_to_ground(Neighbourhood& around, Point wanted, Point start, Point carried, double slack) {
  const Course& course = around.course;
  const Point right = wide(course.bearing.right);
  take_stairs(around, dot(wanted - (course.position - start), right));
  const Point walked = course.position - start - carried;
  const Rotation slope = rotation_of(around.character->max_slope);
  constexpr float steepest = 12;
  const double gradient = wide(min(slope.s / max(slope.c, 1e-6f), steepest));
  snap_to_ground(around, wide(around.character->snap) + slack + gradient * std::fabs(dot(walked, right)) +
                             std::max(dot(walked, wide(course.bearing.up)), 0.0));
}

}  // namespace

std::optional<Point> way_round_corner(Neighbourhood& around, Point position, Point rise) {
  const std::optional<Blow> blow = around.sweep(position, rise);
  if (!blow) return {};
  const Point right = wide(around.course.bearing.right);
  const Convex& own = around.pieces()[blow->obstacle.own].shape;
  const Convex other(blow->obstacle.piece, blow->obstacle.frame);
  const double apart = dot(other.origin - (position + own.origin), right);
  const double to_left = apart - other.extent(-right) - own.extent(right);
  const double to_right = apart + other.extent(right) + own.extent(-right);
  const double shift = -to_left < to_right ? to_left : to_right;
  const bool is_against_input = shift * dot(wide(around.course.velocity.linear), right) < 0;
  if (std::fabs(shift) > wide(around.character->corner_correction) + around.graze || is_against_input) return {};
  if (around.sweep(position, shift * right) || around.sweep(position + shift * right, rise)) return {};
  return shift * right;
}

double step_height_of(const Neighbourhood& around) {
  return wide(
      max(around.character->step_height, around.course.mount != none ? around.job.objects.tolerances.margin : 0));
}

void snap_to_ground(Neighbourhood& around, double reach) {
  if (reach <= 0) return;
  Point position = around.course.position;
  std::optional<Blow> blow = advance(around, position, -reach * wide(around.course.bearing.up));
  if (!blow) return;
  // A steep face at the foot of a slope takes it back to that slope.
  const Point along = perpendicular(blow->normal);
  const double drop = dot(along, wide(around.course.bearing.up));
  const bool faces_it = dot(blow->normal, wide(around.course.velocity.linear)) < 0;
  if (!blow->ground && faces_it && std::fabs(drop) > least_steep_rise)
    blow = advance(around, position, (-(1 - blow->fraction) * reach / drop) * along);
  if (blow && blow->ground) around.course.position = position;
}

void walk_as_character(Neighbourhood& around, Point wanted, Point carried, double slack) {
  const Course& course = around.course;
  const ArcadeStatus& status = around.arcade.status;
  const Point up = wide(course.bearing.up);
  const bool rises = is_rising(course);
  if (rises && around.character->corner_correction > 0 && dot(wanted, up) > 0)
    around.course.position =
        course.position + way_round_corner(around, course.position, dot(wanted, up) * up).value_or(Point{0, 0});
  const Point start = course.position;
  slide(around, wanted, Obstacles::Moving);
  if (rises || status.climbing || course.crush != none) return;
  if (status.grounded) keep_to_ground(around, wanted, start, carried, slack);
  land_on_ladder(around, start + carried);
}

}  // namespace carom::core
