#include "arcade/walk.hpp"

#include "arcade/characters/ladders.hpp"
#include "arcade/characters/walking.hpp"
#include "arcade/response.hpp"
#include "arcade/sweeps/overlaps.hpp"
#include "arcade/sweeps/slide.hpp"
#include "arcade/turns.hpp"

namespace carom::core {

namespace {

// A turn is not swept. One that cannot be made room for is not made.
void make_room(Neighbourhood& around, Rotation before, bool edited) {
  Course& course = around.course;
  if (course.rotation == before) {
    if (edited) leave_overlaps(around, 0, true);
    return;
  }
  const Point position = course.position;
  if (!leave_overlaps(around, 0, edited)) return;
  course.position = position;
  course.rotation = before;
  around.reshape();
}

bool touches_body(Neighbourhood& around, u32 body) {
  const std::span<const Obstacle> obstacles = around.cover(around.course.position, {0, 0});
  return std::any_of(obstacles.begin(), obstacles.end(), [&](const Obstacle& obstacle) {
    return obstacle.owner == body && around.gap_to(obstacle, around.course.position, 0).distance <= 2 * around.graze;
  });
}

// Answers whether it holds a ladder.
bool go_with_ladder(Neighbourhood& around) {
  const Objects& objects = around.job.objects;
  Course& course = around.course;
  std::optional<Grip> grip = find_grip(objects, around.arcade, course.bearing.up, false);
  if (!grip) grip = find_grip(objects, around.arcade, course.bearing.up, true);
  if (!grip) return false;
  const BodyRecord& ladder = objects.bodies[grip->owner];
  if (ladder.flags.has(BodyFlag::LeavesRiders)) return true;
  course.mount_point = grip->point;
  // On its way along a ladder that cannot yield, it is a body that moves by itself.
  if (ladder.is_dynamic() || course.velocity.linear == Vec2{}) course.ladder = grip->owner;
  if (ladder.is_dynamic()) {
    course.mount = grip->owner;
    course.shares = true;
  }
  course.carried = motion_at(around.job, grip->owner, wide(grip->point));
  return true;
}

void take_carry(Neighbourhood& around, bool edited) {
  const Objects& objects = around.job.objects;
  const ArcadeStatus& status = around.arcade.status;
  Course& course = around.course;
  if (status.climbing && go_with_ladder(around)) return;
  if (!objects.bodies.holds(status.support.body)) return;
  const u32 support = status.support.body.index;
  const BodyRecord& record = objects.bodies[support];
  const ColliderId collider = status.support.collider;
  const bool is_there = objects.colliders.holds(collider) && objects.colliders[collider.index].owner == support;
  if (record.owner != support || !(is_there || around.arcade.support_given)) return;
  const bool unproven =
      edited || (around.arcade.support_given && status.support_normal == Vec2{}) ||
      (record.is_dynamic() && record.mover != none && objects.movers[record.mover].flags.has(MoverFlag::Placed));
  if (unproven && !touches_body(around, support)) return;
  course.support = support;
  if (record.is_dynamic()) {
    course.mount = support;
    course.mount_point = status.support_point;
    course.shares |= around.character != nullptr && !around.arcade.support_given;
  }
  course.carried = wide(around.job.dt * around.arcade.belt);
  if (record.flags.has(BodyFlag::LeavesRiders)) return;
  course.carried = course.carried + motion_at(around.job, support, wide(status.support_point));
}

// Of two that walk toward each other, the first to move takes only its share of the gap.
Point yield_to_oncoming(Neighbourhood& around, Point wanted) {
  CastHit first{.fraction = 1};
  for (const Obstacle& obstacle : around.cover(around.course.position, wanted)) {
    const std::optional<CastHit> hit = around.foresee(obstacle, wanted);
    if (hit && hit->fraction < first.fraction && dot(hit->normal, wanted - around.course.carried) < 0) first = *hit;
  }
  return wanted - ((1 - first.fraction) * dot(first.normal, wanted - around.course.carried)) * first.normal;
}

// The course of a character that has come as far as it has by its own effort, and so can be held back.
Course* walker_at(const ArcadeJob& job, u32 body) {
  if (body == none) return nullptr;
  const BodyRecord& record = job.objects.bodies[body];
  if (!record.is_arcade() || record.mover == none || !job.objects.arcade[record.arcade].is_character()) return nullptr;
  Course& course = job.workspace.courses[record.arcade];
  return course.glides || course.finished ? nullptr : &course;
}

// A character crushes nothing by jumping or climbing under it. It stops, and so do those that it stands on.
void hold_back_crusher(Neighbourhood& around) {
  const ArcadeJob& job = around.job;
  Course& course = around.course;
  const auto [crusher, normal] = job.workspace.crushes[course.crush];
  double depth = 0;
  for (const Obstacle& obstacle : around.cover(course.position, {0, 0})) {
    if (obstacle.owner == crusher.body.index)
      depth = std::max(depth, -around.gap_to(obstacle, course.position).distance);
  }
  const auto own_way = [&](const Course& each) {
    return std::max(dot(each.position - each.start - each.carried, wide(normal)), 0.0);
  };
  double room = around.graze;
  Course* const first = walker_at(job, crusher.body.index);
  int level = 0;
  for (Course* each = first; each != nullptr && level++ < most_riders; each = walker_at(job, each->support))
    room += own_way(*each);
  if (first == nullptr || room < depth) return;
  course.crush = none;
  for (Course* each = first; each != nullptr && depth > around.graze; each = walker_at(job, each->support)) {
    const double own = own_way(*each);
    each->position = each->position - depth * wide(normal);
    each->velocity.linear = each->velocity.linear - max(dot(each->velocity.linear, normal), 0) * normal;
    depth -= own;
  }
}

}  // namespace

void walk(Neighbourhood& around) {
  Course& course = around.course;
  Mover& mover = around.job.objects.movers[course.mover];
  const bool edited = mover.flags.has(MoverFlag::Edited);
  make_room(around, mover.placement.pose.rotation, edited || course.glides);
  if (course.rotation == mover.placement.pose.rotation) mover.velocity.angular = 0;
  take_carry(around, edited);
  course.ground = course.carried == Point{0, 0} ? Vec2{} : narrow(course.carried / wide(around.job.dt));
  Point wanted = course.carried + wide(around.job.dt * course.velocity.linear) + wide(mover.carry);
  if (course.meets_others) wanted = yield_to_oncoming(around, wanted);
  ArcadeWorkspace& workspace = around.job.workspace;
  const u32 first_touch = workspace.touches.size();
  if (around.walks()) {
    walk_as_character(around, wanted, course.carried, 0);
  } else {
    slide(around, wanted, Obstacles::Moving);
  }
  if (course.crush != none) hold_back_crusher(around);
  if (!course.pushes) return respond(around);
  const Vec2 velocity = course.velocity.linear;
  const double clear = workspace.blows.empty() ? 1 : workspace.blows[0].fraction;
  respond(around);
  if (clear > 0 && around.character == nullptr)
    workspace.runs.push_back({around.index, wanted, velocity, clear, first_touch, workspace.touches.size()});
}

void give_way(Neighbourhood& around, u32 pusher) {
  around.pusher = pusher;
  slide(around, {0, 0}, Obstacles::Moving);
  respond(around);
}

}  // namespace carom::core
