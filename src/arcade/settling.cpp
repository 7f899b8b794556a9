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
  Course& course = around.course;
  const u32 leader = leader_of(objects, around.arcade);
  const u32 mount = course.mount != none ? course.mount : leader != none ? objects.arcade[leader].body : none;
  if (mount == none || objects.bodies[mount].mover == none || objects.bodies[mount].flags.has(BodyFlag::LeavesRiders))
    return;
  const Mover& mover = objects.movers[objects.bodies[mount].mover];
  const Point point = wide(course.mount_point);
  const Point shift = course.mount == none
                          ? around.job.workspace.courses[leader].late_shift
                          : precise_apply(mover.placement.pose, precise_unapply(mover.previous, point)) - point;
  if (shift == Point{0, 0}) return;
  const Point before = course.position;
  around.ignored = mount;
  nudge(around, shift);
  around.ignored = none;
  course.late_shift = course.position - before;
  course.ground = course.ground + narrow(course.late_shift / wide(around.job.dt));
  // It has walked on since it touched that point, and the mount has tilted.
  if (course.mount != none && !is_rising(course) && !around.arcade.status.climbing) {
    snap_to_ground(around, wide(objects.tolerances.margin));
  }
}

// A peer crushes only if it cannot yield itself.
void escape(Neighbourhood& around) {
  const ArcadeJob& job = around.job;
  const std::optional<Blow> stuck = leave_overlaps(around, 1, false);
  if (!stuck || stuck->obstacle.dynamic || around.course.crush != none ||
      stuck->depth <= wide(job.objects.tolerances.slop))
    return;
  const BodyRecord& other = job.objects.bodies[stuck->obstacle.owner];
  if (!stuck->obstacle.peer || (other.mover != none && job.workspace.courses[other.arcade].crush != none))
    around.note_crush(*stuck);
}

void calm(const Neighbourhood& around) {
  const Objects& objects = around.job.objects;
  Course& course = around.course;
  ArcadeBody& arcade = around.arcade;
  if (objects.settings.mode == Mode::Simulate) come_to_rest(objects, arcade, course);
  if (arcade.status.grounded && abs(course.velocity.linear.x) + abs(course.velocity.linear.y) < course.bearing.rounding)
    course.velocity.linear = {};
  const float top = objects.tolerances.top_speed;
  const auto bounded = [top](Vec2 velocity) { return min(max(velocity, {-top, -top}), {top, top}) + Vec2{}; };
  course.velocity.linear = bounded(course.velocity.linear);
  if (arcade.ground_velocity != Vec2{}) arcade.ground_velocity = bounded(arcade.ground_velocity);
  if (around.character == nullptr && !arcade.settings.keep_platform_speed) return;
  arcade.last_velocity = course.velocity.linear;
  arcade.thrown = within(arcade.thrown, course.velocity.linear) + Vec2{};
  for (float* speed :
       {&arcade.slip, &arcade.platformer.inherited, &arcade.platformer.inherited_rise, &arcade.platformer.given})
    *speed = clamp(*speed, -top, top) + 0.0f;
}

// Gives a mover what its body takes into the next step.
void hand_over(const ArcadeJob& job, u32 index) {
  const Course& course = job.workspace.courses[index];
  Mover& mover = job.objects.movers[course.mover];
  mover.velocity = course.velocity;
  mover.carry = course.dropped;
  if (course.restless) mover.stir();
}

// Puts a body and its followers where they have ended up after all. Answers whether a proxy left its room.
bool put_late(const ArcadeJob& job, u32 root, Vec2 position) {
  Objects& objects = job.objects;
  bool strayed = false;
  walk_down(objects, root, [&](u32 body) {
    const BodyRecord& record = objects.bodies[body];
    if (record.owner != body) return true;
    if (record.mover == none || (body != root && record.is_free())) return false;
    Mover& mover = objects.movers[record.mover];
    Transform& pose = mover.placement.pose;
    pose.position =
        body == root
            ? position
            : (origin_of(objects, record.parent) * unscaled(objects.bodies[record.parent], record.local)).position;
    mover.travel.linear = pose.position - mover.previous.position;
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

// Their contacts followed the motion that the solver was told of.
void forget_manifolds(const ArcadeJob& job, PairCache& pairs) {
  for (Pair& pair : pairs.awake) {
    if (pair.contact == none) continue;
    for (const u32 proxy : {pair.proxy_a, pair.proxy_b}) {
      if (proxy == none) continue;
      const Mover& mover = job.objects.movers[job.objects.proxies[proxy].mover];
      const bool strayed =
          mover.flags.has(MoverFlag::Arcade) && job.workspace.courses[job.objects.bodies[mover.body].arcade].strayed;
      if (strayed || mover.flags.has(MoverFlag::Follower)) pair.flags.clear(PairFlag::Kept);
    }
  }
}

}  // namespace

bool widen_proxy(const ArcadeJob& job, u32 index, const Bounds& box) {
  Objects& objects = job.objects;
  Proxy& proxy = objects.proxies[index];
  if (contains(proxy.roomy, box)) return false;
  proxy.roomy = merged(proxy.roomy, grown(box, box_margin(objects.tolerances)));
  proxy.flags.set(ProxyFlag::Moved);
  objects.moving.move(index, proxy.roomy);
  if (job.workspace.crowds.any() && !job.workspace.crowds.holds(index))
    job.workspace.uncrowded.move(index, proxy.roomy);
  return true;
}

void round_position(Course& course) {
  const Point rounded = wide(narrow(course.position));
  course.dropped = course.dropped + narrow(course.position - rounded);
  course.position = rounded;
}

void finish_course(Neighbourhood& around) {
  const Objects& objects = around.job.objects;
  Course& course = around.course;
  const bool is_free = objects.settings.mode == Mode::Simulate && !is_attached(objects, around.arcade);
  if (is_free && around.job.late) {
    course.coupling != none ? walk_again(around) : follow_mount(around);
    // A container holds what was in it when the step began, however far that has gone.
    if (objects.any_container) around.cover(course.position, course.start - course.position);
  } else if (objects.settings.mode == Mode::Simulate && !is_free) {
    const u32 parent = objects.bodies[around.arcade.body].parent;
    course.position = wide(origin_of(objects, parent).position + *around.arcade.settings.attachment);
  }
  if (is_free && around.arcade.status.climbing) step_off_ladder(around);
  round_position(course);
  if (!is_free || !sense_if_clear(around)) {
    const Point before = course.position;
    if (is_free) escape(around);
    // What it pushes does not lift it off its feet.
    if (course.coupling != none && around.walks() && around.arcade.status.grounded && !is_rising(course))
      snap_to_ground(around, 2 * length(course.position - before));
    if (course.coupling != none) course.late_shift = course.late_shift + (course.position - before);
    course.position = wide(narrow(course.position));
    sense(around);
  }
  calm(around);
  const Vec2 velocity = course.velocity.linear + course.ground;
  course.dropped = Vec2{velocity.x != 0 ? course.dropped.x : 0, velocity.y != 0 ? course.dropped.y : 0} + Vec2{};
  course.restless = is_restless(around.job, around.index);
}

void land_arcade_bodies(const ArcadeJob& job) {
  for (const u32 index : job.workspace.order) {
    const Course& course = job.workspace.courses[index];
    Mover& mover = job.objects.movers[course.mover];
    mover.placement.pose = {narrow(course.position), course.rotation};
    mover.travel.linear = narrow(course.position - course.start);
    if (course.finished) hand_over(job, index);
  }
}

bool settle_arcade_bodies(const ArcadeJob& job) {
  Objects& objects = job.objects;
  if (!job.workspace.any_unfinished) return false;
  plant_uncrowded(job);
  bool any_moved = false;
  bool left_room = false;
  for (const u32 index : job.workspace.order) {
    Course& course = job.workspace.courses[index];
    if (course.finished) continue;
    Neighbourhood around(job, index);
    finish_course(around);
    hand_over(job, index);
    course.strayed = narrow(course.position) != objects.movers[course.mover].placement.pose.position;
    if (course.strayed) left_room |= put_late(job, around.arcade.body, narrow(course.position));
    any_moved |= course.strayed;
  }
  if (any_moved) forget_manifolds(job, job.pairs);
  return left_room;
}

}  // namespace carom::core
