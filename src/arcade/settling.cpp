#include "arcade/settling.hpp"

#include "arcade/characters/ladders.hpp"
#include "arcade/characters/walking.hpp"
#include "arcade/crowding.hpp"
#include "arcade/drive.hpp"
#include "arcade/idle.hpp"
#include "arcade/senses.hpp"
#include "arcade/stage.hpp"
#include "arcade/sweeps/overlaps.hpp"
#include "arcade/sweeps/slide.hpp"
#include "arcade/turns.hpp"
#include "bodies/hierarchy.hpp"
#include "collision/proxies.hpp"

namespace carom::core {

namespace {

void follow_mount(Neighbourhood& around) {
  const Objects& objects = around.job.objects;
  Movement& movement = around.movement;
  const u32 leader = leader_of(objects, around.arcade);
  const u32 mount = movement.mount != none ? movement.mount : leader != none ? objects.arcade[leader].body : none;
  if (mount == none || objects.bodies[mount].awake_body == none ||
      objects.bodies[mount].flags.has(BodyFlag::LeavesRiders))
    return;
  const AwakeBody& awake_body = objects.awake_bodies[objects.bodies[mount].awake_body];
  const Point point = wide(movement.mount_point);
  const Point shift =
      movement.mount == none
          ? around.job.workspace.movements[leader].late_shift
          : precise_apply(awake_body.placement.pose, precise_unapply(awake_body.previous, point)) - point;
  if (shift == Point{0, 0}) return;
  const Point before = movement.position;
  around.ignored = mount;
  nudge(around, shift);
  around.ignored = none;
  movement.late_shift = movement.position - before;
  movement.ground = movement.ground + narrow(movement.late_shift / wide(around.job.dt));
  // The body has walked on since it touched the mount point, and the mount may have tilted.
  if (movement.mount != none && !is_rising(movement) && !around.arcade.status.climbing) {
    snap_to_ground(around, wide(objects.tolerances.margin));
  }
}

// A peer crushes only if it cannot yield itself.
void escape(Neighbourhood& around) {
  const ArcadeJob& job = around.job;
  const std::optional<SweepHit> stuck = leave_overlaps(around, 1, false);
  if (!stuck || stuck->obstacle.dynamic || around.movement.crush != none ||
      stuck->depth <= wide(job.objects.tolerances.slop))
    return;
  const BodyRecord& other = job.objects.bodies[stuck->obstacle.owner];
  if (!stuck->obstacle.peer || (other.awake_body != none && job.workspace.movements[other.arcade].crush != none))
    around.note_crush(*stuck);
}

void calm(const Neighbourhood& around) {
  const Objects& objects = around.job.objects;
  Movement& movement = around.movement;
  ArcadeBody& arcade = around.arcade;
  if (objects.settings.mode == Mode::Simulate) come_to_rest(objects, arcade, movement);
  if (arcade.status.grounded &&
      abs(movement.velocity.linear.x) + abs(movement.velocity.linear.y) < movement.bearing.rounding)
    movement.velocity.linear = {};
  const float top = objects.tolerances.top_speed;
  const auto bounded = [top](Vec2 velocity) { return min(max(velocity, {-top, -top}), {top, top}) + Vec2{}; };
  movement.velocity.linear = bounded(movement.velocity.linear);
  if (arcade.ground_velocity != Vec2{}) arcade.ground_velocity = bounded(arcade.ground_velocity);
  if (around.character == nullptr && !arcade.settings.keep_platform_speed) return;
  arcade.last_velocity = movement.velocity.linear;
  arcade.thrown = within(arcade.thrown, movement.velocity.linear) + Vec2{};
  for (float* speed :
       {&arcade.slip, &arcade.platformer.inherited, &arcade.platformer.inherited_rise, &arcade.platformer.given})
    *speed = clamp(*speed, -top, top) + 0.0f;
}

// Copies to the awake body what the movement carries into the next step.
void hand_over(const ArcadeJob& job, u32 index) {
  const Movement& movement = job.workspace.movements[index];
  AwakeBody& awake_body = job.objects.awake_bodies[movement.awake_body];
  awake_body.velocity = movement.velocity;
  awake_body.carry = movement.dropped;
  if (movement.restless) awake_body.stir();
}

// Puts a body and its followers at their corrected final position. Returns whether a proxy left its fat box.
bool put_late(const ArcadeJob& job, u32 root, Vec2 position) {
  Objects& objects = job.objects;
  bool strayed = false;
  walk_down(objects, root, [&](u32 body) {
    const BodyRecord& record = objects.bodies[body];
    if (record.owner != body) return true;
    if (record.awake_body == none || (body != root && record.is_free())) return false;
    AwakeBody& awake_body = objects.awake_bodies[record.awake_body];
    Transform& pose = awake_body.placement.pose;
    pose.position =
        body == root
            ? position
            : (origin_of(objects, record.parent) * unscaled(objects.bodies[record.parent], record.local)).position;
    awake_body.travel.linear = pose.position - awake_body.previous.position;
    for_each_collider(objects, body, [&](u32 collider) {
      const u32 index = objects.colliders[collider].proxy;
      if (index == none) return;
      Proxy& proxy = objects.proxies[index];
      proxy.tight = bounds_of(objects.colliders[collider].outline.piece, pose);
      proxy.box = merged(proxy.box, proxy.tight);
      strayed |= widen_proxy(job, index, proxy.box);
    });
    return true;
  });
  return strayed;
}

// The manifolds of bodies that strayed were updated for the motion that the solver expected, so they cannot be kept.
void forget_manifolds(const ArcadeJob& job, PairCache& pairs) {
  for (Pair& pair : pairs.awake) {
    if (pair.contact == none) continue;
    for (const u32 proxy : {pair.proxy_a, pair.proxy_b}) {
      if (proxy == none) continue;
      const AwakeBody& awake_body = job.objects.awake_bodies[job.objects.proxies[proxy].awake_body];
      const bool strayed = awake_body.flags.has(AwakeBodyFlag::Arcade) &&
                           job.workspace.movements[job.objects.bodies[awake_body.body].arcade].strayed;
      if (strayed || awake_body.flags.has(AwakeBodyFlag::Follower)) pair.flags.clear(PairFlag::Kept);
    }
  }
}

}  // namespace

bool widen_proxy(const ArcadeJob& job, u32 index, const Bounds& box) {
  Objects& objects = job.objects;
  Proxy& proxy = objects.proxies[index];
  if (contains(proxy.fat_box, box)) return false;
  proxy.fat_box = merged(proxy.fat_box, grown(box, box_margin(objects.tolerances)));
  proxy.flags.set(ProxyFlag::Moved);
  objects.moving.move(index, proxy.fat_box);
  if (job.workspace.crowds.any() && !job.workspace.crowds.holds(index))
    job.workspace.uncrowded.move(index, proxy.fat_box);
  return true;
}

void round_position(Movement& movement) {
  const Point rounded = wide(narrow(movement.position));
  movement.dropped = movement.dropped + narrow(movement.position - rounded);
  movement.position = rounded;
}

void finish_movement(Neighbourhood& around) {
  const Objects& objects = around.job.objects;
  Movement& movement = around.movement;
  const bool is_free = objects.settings.mode == Mode::Simulate && !is_attached(objects, around.arcade);
  if (is_free && around.job.late) {
    movement.coupling != none ? walk_again(around) : follow_mount(around);
    // A container holds a body that began the step inside it, however far the body has moved.
    if (objects.any_container) around.cover(movement.position, movement.start - movement.position);
  } else if (objects.settings.mode == Mode::Simulate && !is_free) {
    const u32 parent = objects.bodies[around.arcade.body].parent;
    movement.position = wide(origin_of(objects, parent).position + *around.arcade.settings.attachment);
  }
  if (is_free && around.arcade.status.climbing) step_off_ladder(around);
  round_position(movement);
  if (!is_free || !sense_if_clear(around)) {
    const Point before = movement.position;
    if (is_free) escape(around);
    // A body that the character pushes must not lift it off the ground.
    if (movement.coupling != none && around.walks() && around.arcade.status.grounded && !is_rising(movement))
      snap_to_ground(around, 2 * length(movement.position - before));
    if (movement.coupling != none) movement.late_shift = movement.late_shift + (movement.position - before);
    movement.position = wide(narrow(movement.position));
    sense(around);
  }
  calm(around);
  const Vec2 velocity = movement.velocity.linear + movement.ground;
  movement.dropped = Vec2{velocity.x != 0 ? movement.dropped.x : 0, velocity.y != 0 ? movement.dropped.y : 0} + Vec2{};
  movement.restless = is_restless(around.job, around.index);
}

void land_arcade_bodies(const ArcadeJob& job) {
  for (const u32 index : job.workspace.order) {
    const Movement& movement = job.workspace.movements[index];
    AwakeBody& awake_body = job.objects.awake_bodies[movement.awake_body];
    awake_body.placement.pose = {narrow(movement.position), movement.rotation};
    awake_body.travel.linear = narrow(movement.position - movement.start);
    if (movement.finished) hand_over(job, index);
  }
}

bool settle_arcade_bodies(const ArcadeJob& job) {
  Objects& objects = job.objects;
  if (!job.workspace.any_unfinished) return false;
  plant_uncrowded(job);
  bool any_moved = false;
  bool left_fat_box = false;
  for (const u32 index : job.workspace.order) {
    Movement& movement = job.workspace.movements[index];
    if (movement.finished) continue;
    Neighbourhood around(job, index);
    finish_movement(around);
    hand_over(job, index);
    movement.strayed = narrow(movement.position) != objects.awake_bodies[movement.awake_body].placement.pose.position;
    if (movement.strayed) left_fat_box |= put_late(job, around.arcade.body, narrow(movement.position));
    any_moved |= movement.strayed;
  }
  if (any_moved) forget_manifolds(job, job.pairs);
  return left_fat_box;
}

}  // namespace carom::core
