#include "arcade/walk.hpp"

#include "arcade/characters/ladders.hpp"
#include "arcade/characters/walking.hpp"
#include "arcade/response.hpp"
#include "arcade/sweeps/overlaps.hpp"
#include "arcade/sweeps/slide.hpp"
#include "arcade/turns.hpp"

namespace carom::core {

namespace {

// Rotation is not swept. If no space can be made for the new rotation, the body keeps the old one.
void make_way_for_turn(Neighbourhood& around, Rotation before, bool edited) {
  Movement& movement = around.movement;
  if (movement.rotation == before) {
    if (edited) leave_overlaps(around, 0, true);
    return;
  }
  const Point position = movement.position;
  if (!leave_overlaps(around, 0, edited)) return;
  movement.position = position;
  movement.rotation = before;
  around.reshape();
}

bool touches_body(Neighbourhood& around, u32 body) {
  const std::span<const Obstacle> obstacles = around.cover(around.movement.position, {0, 0});
  return std::any_of(obstacles.begin(), obstacles.end(), [&](const Obstacle& obstacle) {
    return obstacle.owner == body && around.gap_to(obstacle, around.movement.position, 0).distance <= 2 * around.graze;
  });
}

// Returns whether the body holds a ladder.
bool go_with_ladder(Neighbourhood& around) {
  const Objects& objects = around.job.objects;
  Movement& movement = around.movement;
  std::optional<Grip> grip = find_grip(objects, around.arcade, movement.bearing.up, false);
  if (!grip) grip = find_grip(objects, around.arcade, movement.bearing.up, true);
  if (!grip) return false;
  const BodyRecord& ladder = objects.bodies[grip->owner];
  if (ladder.flags.has(BodyFlag::LeavesRiders)) return true;
  movement.mount_point = grip->point;
  // A character that is climbing along a ladder that is not dynamic moves by itself, without the solver.
  if (ladder.is_dynamic() || movement.velocity.linear == Vec2{}) movement.ladder = grip->owner;
  if (ladder.is_dynamic()) {
    movement.mount = grip->owner;
    movement.shares = true;
  }
  movement.carried = motion_at(around.job, grip->owner, wide(grip->point));
  return true;
}

void take_carry(Neighbourhood& around, bool edited) {
  const Objects& objects = around.job.objects;
  const ArcadeStatus& status = around.arcade.status;
  Movement& movement = around.movement;
  if (status.climbing && go_with_ladder(around)) return;
  if (!objects.bodies.holds(status.support.body)) return;
  const u32 support = status.support.body.index;
  const BodyRecord& record = objects.bodies[support];
  const ColliderId collider = status.support.collider;
  const bool is_there = objects.colliders.holds(collider) && objects.colliders[collider.index].owner == support;
  if (record.owner != support || !(is_there || around.arcade.support_given)) return;
  const bool unproven = edited || (around.arcade.support_given && status.support_normal == Vec2{}) ||
                        (record.is_dynamic() && record.awake_body != none &&
                         objects.awake_bodies[record.awake_body].flags.has(AwakeBodyFlag::Placed));
  if (unproven && !touches_body(around, support)) return;
  movement.support = support;
  if (record.is_dynamic()) {
    movement.mount = support;
    movement.mount_point = status.support_point;
    movement.shares |= around.character != nullptr && !around.arcade.support_given;
  }
  movement.carried = wide(around.job.dt * around.arcade.belt);
  if (record.flags.has(BodyFlag::LeavesRiders)) return;
  movement.carried = movement.carried + motion_at(around.job, support, wide(status.support_point));
}

// Of two bodies that walk toward each other, the first to move takes only its share of the gap.
Point yield_to_oncoming(Neighbourhood& around, Point wanted) {
  CastHit first{.fraction = 1};
  for (const Obstacle& obstacle : around.cover(around.movement.position, wanted)) {
    const std::optional<CastHit> hit = around.foresee(obstacle, wanted);
    if (hit && hit->fraction < first.fraction && dot(hit->normal, wanted - around.movement.carried) < 0) first = *hit;
  }
  return wanted - ((1 - first.fraction) * dot(first.normal, wanted - around.movement.carried)) * first.normal;
}

// The movement of a character that has moved by its own effort, and so can be held back. Null for any other body.
Movement* walker_at(const ArcadeJob& job, u32 body) {
  if (body == none) return nullptr;
  const BodyRecord& record = job.objects.bodies[body];
  if (!record.is_arcade() || record.awake_body == none || !job.objects.arcade[record.arcade].is_character())
    return nullptr;
  Movement& movement = job.workspace.movements[record.arcade];
  return movement.glides || movement.finished ? nullptr : &movement;
}

// A character does not crush a body by jumping or climbing under it. The character stops, as do those it stands on.
void hold_back_crusher(Neighbourhood& around) {
  const ArcadeJob& job = around.job;
  Movement& movement = around.movement;
  const auto [crusher, normal] = job.workspace.crushes[movement.crush];
  double depth = 0;
  for (const Obstacle& obstacle : around.cover(movement.position, {0, 0})) {
    if (obstacle.owner == crusher.body.index)
      depth = std::max(depth, -around.gap_to(obstacle, movement.position).distance);
  }
  const auto own_way = [&](const Movement& each) {
    return std::max(dot(each.position - each.start - each.carried, wide(normal)), 0.0);
  };
  double spare = around.graze;
  Movement* const first = walker_at(job, crusher.body.index);
  int level = 0;
  for (Movement* each = first; each != nullptr && level++ < most_riders; each = walker_at(job, each->support))
    spare += own_way(*each);
  if (first == nullptr || spare < depth) return;
  movement.crush = none;
  for (Movement* each = first; each != nullptr && depth > around.graze; each = walker_at(job, each->support)) {
    const double own = own_way(*each);
    each->position = each->position - depth * wide(normal);
    each->velocity.linear = each->velocity.linear - max(dot(each->velocity.linear, normal), 0) * normal;
    depth -= own;
  }
}

}  // namespace

void walk(Neighbourhood& around) {
  Movement& movement = around.movement;
  AwakeBody& awake_body = around.job.objects.awake_bodies[movement.awake_body];
  const bool edited = awake_body.flags.has(AwakeBodyFlag::Edited);
  make_way_for_turn(around, awake_body.placement.pose.rotation, edited || movement.glides);
  if (movement.rotation == awake_body.placement.pose.rotation) awake_body.velocity.angular = 0;
  take_carry(around, edited);
  movement.ground = movement.carried == Point{0, 0} ? Vec2{} : narrow(movement.carried / wide(around.job.dt));
  Point wanted =
      movement.carried + wide(around.job.dt * movement.velocity.linear) + wide(awake_body.carry + around.arcade.shove);
  if (movement.meets_others) wanted = yield_to_oncoming(around, wanted);
  ArcadeWorkspace& workspace = around.job.workspace;
  const u32 first_touch = workspace.touches.size();
  if (around.walks()) {
    walk_as_character(around, wanted, movement.carried, 0);
  } else {
    slide(around, wanted, Obstacles::Moving);
  }
  if (movement.crush != none) hold_back_crusher(around);
  if (!movement.pushes) return respond(around);
  const Vec2 velocity = movement.velocity.linear;
  const double clear = workspace.sweep_hits.empty() ? 1 : workspace.sweep_hits[0].fraction;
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
