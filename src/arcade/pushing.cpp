#include "arcade/pushing.hpp"

#include "arcade/stage.hpp"
#include "arcade/sweeps/neighbourhood.hpp"
#include "arcade/touches.hpp"
#include "base/sort.hpp"
#include "dynamics/islands/activity.hpp"

namespace carom::core {

namespace {

/// In metres. Circles are left to overlap by this much, so that a pile at rest does not jitter.
constexpr float push_slop = 0.005f;
/// As a share of the smaller radius. Circles that overlap by less are separated at their final positions.
constexpr double shallow = 0.5;
constexpr u32 most_swept_hits = 8;
/// Marks a touch as undone, in place of its speed.
constexpr float taken_back = -1;

u64 couple_of(u32 first, u32 second) { return u64{std::min(first, second)} << 32 | std::max(first, second); }

bool is_awake(const ArcadeJob& job, const Obstacle& obstacle) {
  return job.objects.bodies[obstacle.owner].awake_body != none;
}

Leg last_leg(const Movement& movement, Point from, double since, u32 hits) {
  return {since < 1 ? (movement.position - from) / (1 - since) : Point{0, 0}, movement.position, since, 1, hits};
}

// A circle that another has knocked away may reach sleeping circles.
void wake_in_the_way(const ArcadeJob& job, u32 index) {
  ArcadeWorkspace& workspace = job.workspace;
  const Leg& leg = workspace.legs[index];
  if (workspace.order.size() == job.objects.arcade.size() || workspace.movements[index].velocity.linear == Vec2{})
    return;
  Neighbourhood around(job, index);
  for (const Obstacle& obstacle : around.cover(leg.end, leg.at(leg.since) - leg.end)) {
    if (obstacle.kind == Obstacle::Kind::Pushing && !is_awake(job, obstacle))
      workspace.pending.push_back(obstacle.owner);
  }
  const u32 first = workspace.order.size();
  wake(job.objects, job.pairs, none, workspace.pending);
  move_latecomers(job);
  for (const u32 woken : std::span(workspace.order.begin() + first, workspace.order.end()))
    workspace.legs[woken] = last_leg(workspace.movements[woken], workspace.movements[woken].start, 0, 0);
}

void list_overlapping(const ArcadeJob& job, u32 index, Array<u64>& couples) {
  Neighbourhood around(job, index);
  for (const Obstacle& obstacle : around.cover(around.movement.position, {0, 0})) {
    const u32 own = around.pieces()[obstacle.own].collider;
    // A collider outside the crowds does not find their members, so the member must list the couple.
    const bool is_unseen = job.workspace.crowds.holds(job.objects.colliders[own].proxy);
    if (obstacle.kind == Obstacle::Kind::Pushing && (own < obstacle.collider || is_unseen) && is_awake(job, obstacle))
      couples.push_back(couple_of(own, obstacle.collider));
  }
}

struct Ball {
  const ColliderRecord& collider;
  u32 index;
  Movement& movement;
  Leg& leg;

  Ball(const ArcadeJob& job, u32 of)
      : collider(job.objects.colliders[of]),
        index(job.objects.bodies[collider.owner].arcade),
        movement(job.workspace.movements[index]),
        leg(job.workspace.legs[index]) {}

  [[nodiscard]] double radius() const { return wide(collider.outline.piece.radius); }
  [[nodiscard]] Point center() const {
    return movement.position + rotate(movement.rotation, wide(collider.outline.piece.frame.position));
  }
};

struct Couple {
  Ball a;
  Ball b;
  u32 first;
  u32 second;

  Couple(const ArcadeJob& job, u64 colliders)
      : a(job, static_cast<u32>(colliders >> 32)),
        b(job, static_cast<u32>(colliders)),
        first(static_cast<u32>(colliders >> 32)),
        second(static_cast<u32>(colliders)) {}

  /// From `b` to `a`, after that share of the step.
  [[nodiscard]] Point apart_at(const Objects& objects, double time) const {
    return apart(objects, (a.leg.at(time) - a.movement.position) - (b.leg.at(time) - b.movement.position));
  }
  [[nodiscard]] Point apart(const Objects& objects, Point shift = {0, 0}) const {
    Point apart = (a.center() - b.center()) + shift;
    if (repeats(objects, a.collider.owner) && repeats(objects, b.collider.owner)) apart.x = short_way(objects, apart.x);
    return apart;
  }
};

void exchange_speed(const ArcadeJob& job, const Couple& couple, Point way) {
  const auto& [a, b, first, second] = couple;
  const Vec2 normal = narrow(way);
  const float closing = max(dot(b.movement.velocity.linear - a.movement.velocity.linear, normal), 0);
  const float speed = closing > 0 ? max(closing + dot(a.movement.gained - b.movement.gained, normal), 0) : 0;
  job.workspace.touches.push_back(
      make_touch(job.objects, first, 0, second, 0, narrow(a.center() - a.radius() * way), normal, speed));
  const float restitution = max(a.collider.material.restitution, b.collider.material.restitution);
  const Vec2 change = (0.5f * (1 + restitution) * closing) * normal;
  a.movement.velocity.linear = a.movement.velocity.linear + change;
  b.movement.velocity.linear = b.movement.velocity.linear - change;
}

void push_apart(const ArcadeJob& job, const Couple& couple) {
  const Point apart = couple.apart(job.objects);
  const double distance = length(apart);
  const double depth = couple.a.radius() + couple.b.radius() - distance;
  if (depth <= 0) return;
  const Point way = distance > 0 ? apart / distance : Point{0, wide(up_of(job.objects))};
  exchange_speed(job, couple, way);
  // In a heap, circles rest overlapping by `give_of`, and only depth beyond that is corrected.
  const bool in_heap = couple.a.movement.pressed && couple.b.movement.pressed;
  const double rest = in_heap ? wide(give_of(job.objects, couple.a.collider, couple.b.collider)) : 0;
  if (depth - rest <= wide(in_heap ? job.objects.tolerances.slop : push_slop * job.objects.tolerances.meter)) return;
  const Point before = couple.a.movement.position;
  shift_arcade_body(job, couple.a.index, (0.5 * (depth - rest)) * way, true);
  shift_arcade_body(job, couple.b.index, (dot(couple.a.movement.position - before, way) - (depth - rest)) * way, true);
}

// Empty if the circles' final positions show the hit well enough, or if they began deeply overlapped.
std::optional<double> meeting_time(const Objects& objects, const Couple& couple) {
  const Ball& a = couple.a;
  const Ball& b = couple.b;
  if (std::max(a.leg.hits, b.leg.hits) == most_swept_hits) return {};
  const double since = std::max(a.leg.since, b.leg.since);
  const double span = std::min(a.leg.until, b.leg.until) - since;
  const Point start = couple.apart_at(objects, since);
  const Point motion = span * (a.leg.motion - b.leg.motion);
  const double reach = a.radius() + b.radius();
  const double deep = reach - shallow * std::min(a.radius(), b.radius());
  const double closing = -dot(start, motion);
  const double square = closing * closing - dot(motion, motion) * (dot(start, start) - reach * reach);
  if (span <= 0 || closing <= 0 || square <= 0 || length(start) < deep) return {};
  const bool passes = closing < dot(motion, motion);
  const bool ends_shallow = length(start + motion) >= deep && length(motion) <= std::min(a.radius(), b.radius());
  if (passes ? length(motion) < reach - deep : ends_shallow) return {};
  const double share = (closing - std::sqrt(square)) / dot(motion, motion);
  if (share > 1) return {};
  return since + span * std::max(share, 0.0);
}

bool is_later(const Meeting& x, const Meeting& y) {
  return std::pair(x.time, x.colliders) > std::pair(y.time, y.colliders);
}

void expect(const ArcadeJob& job, u64 colliders, double time) {
  Array<Meeting>& meetings = job.workspace.meetings;
  meetings.push_back({time, colliders});
  std::push_heap(meetings.begin(), meetings.end(), is_later);
}

void list_meetings(const ArcadeJob& job, u32 index) {
  wake_in_the_way(job, index);
  const Leg& leg = job.workspace.legs[index];
  Neighbourhood around(job, index);
  for (const Obstacle& obstacle : around.cover(leg.end, leg.at(leg.since) - leg.end)) {
    if (obstacle.kind != Obstacle::Kind::Pushing || !is_awake(job, obstacle)) continue;
    const u64 colliders = couple_of(around.pieces()[obstacle.own].collider, obstacle.collider);
    if (const auto time = meeting_time(job.objects, Couple(job, colliders))) expect(job, colliders, *time);
  }
}

// Moves the circle back to where it was at `time`, and discards the touches that its run had noted.
void take_back(const ArcadeJob& job, const Ball& ball, double time) {
  if (ball.leg.run == none) {
    shift_arcade_body(job, ball.index, ball.leg.at(time) - ball.movement.position);
  } else {
    const Run& run = job.workspace.runs[ball.leg.run];
    for (u32 i = run.first_touch; i < run.end_touch; ++i) job.workspace.touches[i].speed = taken_back;
    ball.movement.position = ball.leg.at(time);
    ball.movement.velocity.linear = run.velocity;
  }
}

// Moves both circles back to where they touched, and on from there at their new velocities.
void meet(const ArcadeJob& job, const Couple& couple, double time) {
  const Point apart = couple.apart_at(job.objects, time);
  for (const Ball* ball : {&couple.a, &couple.b}) take_back(job, *ball, time);
  exchange_speed(job, couple, apart / length(apart));
  for (const Ball* ball : {&couple.a, &couple.b}) {
    const Point from = ball->movement.position;
    shift_arcade_body(job, ball->index,
                      (1 - time) * (ball->movement.carried + wide(job.dt * ball->movement.velocity.linear)));
    ball->leg = last_leg(ball->movement, from, time, ball->leg.hits + 1);
  }
  for (const Ball* ball : {&couple.a, &couple.b}) list_meetings(job, ball->index);
}

void turn_at_solid(const ArcadeJob& job, u32 index) {
  Leg& leg = job.workspace.legs[index];
  if (leg.run == none) return;
  leg = last_leg(job.workspace.movements[index], leg.end, leg.until, 0);
  list_meetings(job, index);
}

bool is_fast(const ArcadeJob& job, u32 index) {
  bool fast = false;
  for_each_collider(job.objects, job.objects.arcade[index].body, [&](u32 collider) {
    fast |= 2 * length(job.workspace.legs[index].motion) >
            shallow * wide(job.objects.colliders[collider].outline.piece.radius);
  });
  return fast;
}

void sweep_fast_circles(const ArcadeJob& job) {
  ArcadeWorkspace& workspace = job.workspace;
  workspace.legs.resize(workspace.movements.size());
  for (const u32 index : workspace.order)
    workspace.legs[index] = last_leg(workspace.movements[index], workspace.movements[index].start, 0, 0);
  for (u32 i = 0; i < workspace.runs.size(); ++i) {
    const Run& run = workspace.runs[i];
    Leg& leg = workspace.legs[run.index];
    if (workspace.movements[run.index].finished) continue;
    leg.run = i;
    if (run.clear == 1) continue;
    leg = {run.motion, workspace.movements[run.index].start + run.clear * run.motion, 0, run.clear, 0, i};
    if (is_fast(job, run.index)) {
      expect(job, couple_of(run.index, run.index), run.clear);
    } else {
      leg = last_leg(workspace.movements[run.index], workspace.movements[run.index].start, 0, 0);
    }
  }
  Array<Meeting>& meetings = workspace.meetings;
  // `order` grows as bodies wake.
  for (u32 turn = 0; turn < workspace.order.size(); ++turn) {
    const u32 index = workspace.order[turn];
    if (workspace.movements[index].pushes && is_fast(job, index)) list_meetings(job, index);
  }
  while (!meetings.empty()) {
    std::pop_heap(meetings.begin(), meetings.end(), is_later);
    const Meeting next = meetings.pop_back();
    if (const auto index = static_cast<u32>(next.colliders); next.colliders == couple_of(index, index)) {
      turn_at_solid(job, index);
      continue;
    }
    const Couple couple(job, next.colliders);
    // An earlier hit may have deflected either circle, in which case its meetings have been listed again.
    if (meeting_time(job.objects, couple) == next.time) meet(job, couple, next.time);
  }
  workspace.touches.erase_if([](const ArcadeTouch& touch) { return touch.speed == taken_back; });
}

}  // namespace

void push_circles(const ArcadeJob& job) {
  sweep_fast_circles(job);
  Array<u64>& couples = job.workspace.keys;
  couples.clear();
  for (const u32 index : job.workspace.order) {
    if (job.workspace.movements[index].pushes) list_overlapping(job, index, couples);
  }
  sort_items(couples);
  for (const u64 couple : std::span(couples.begin(), std::unique(couples.begin(), couples.end()))) {
    push_apart(job, Couple(job, couple));
  }
}

}  // namespace carom::core
