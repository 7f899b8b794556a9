// What happens to every awake body in a step, constrained or not.
#pragma once

#include "base/checks.hpp"
#include "base/lanes/lane_math.hpp"
#include "dynamics/lanes/jobs.hpp"

CAROM_LANES_BEGIN

/// In metres a second. A body is quiet below this times its `AwakeBody::solved`, unless it is falling freely.
inline constexpr float quiet_speed = 0.004f;

/// The awake bodies from `first` on. Lanes past `end` repeat the last, and so write the same twice.
struct AwakeBodyLanes {
  std::array<AwakeBody*, width> at;

  CAROM_INLINE AwakeBodyLanes(std::span<AwakeBody> awake_bodies, u32 first, u32 end) {
    for (u32 lane = 0; lane < width; ++lane)
      at[lane] = awake_bodies.data() + (first + lane < end ? first + lane : end - 1);
  }
  template <class Row>
  [[nodiscard]] CAROM_INLINE Quad get(Row AwakeBody::* row) const {
    return gather([&](u32 lane) { return &(at[lane]->*row); });
  }
  template <class Row>
  CAROM_INLINE void set(Row AwakeBody::* row, const Quad& value) const {
    scatter([&](u32 lane) { return &(at[lane]->*row); }, value);
  }
};

inline void begin_motion(const MotionJob& job, u32 begin, u32 end) {
  for (u32 first = begin; first < end; first += width) {
    const AwakeBodyLanes awake_bodies(job.awake_bodies, first, end);
    const Quad velocity = awake_bodies.get(&AwakeBody::velocity);
    const Quad force = awake_bodies.get(&AwakeBody::push);
    const Float gravity_scale = awake_bodies.get(&AwakeBody::gravity_scale).x;
    const Vec linear = gravity_scale * Vec{job.gravity.x, job.gravity.y} + velocity.w * front(force);
    const Float angular = force.w * force.z;
    const Vec travel = job.dt * front(velocity) + job.fall * linear;
    awake_bodies.set(&AwakeBody::push, {linear.x, linear.y, angular, force.w});
    awake_bodies.set(&AwakeBody::travel, {travel.x, travel.y, job.dt * velocity.z + job.fall * angular, 0.0f});
  }
}

/// Constraints that cannot all be met, or that are badly violated, can make the solver diverge. This stops each body
/// whose motion has blown up, before infinity or NaN reaches a pose. Returns whether there was one.
CAROM_INLINE bool stop_diverged(const AwakeBodyLanes& awake_bodies, const Quad& velocity, const Quad& travel,
                                Float top_speed) {
  // Speed and travel are summed. The bound is above what the strongest force gives in the longest step.
  const Float linear = (abs(velocity.x) + abs(travel.x)) + (abs(velocity.y) + abs(travel.y));
  const Mask sensible = (linear <= 1e4f * top_speed) & (abs(velocity.z) + abs(travel.z) <= largest_angle);
  const u32 diverged = bits((!sensible) & (velocity.w > 0.0f));
  for (u32 lanes = diverged; lanes != 0; lanes &= lanes - 1) {
    AwakeBody& awake_body = *awake_bodies.at[static_cast<u32>(std::countr_zero(lanes))];
    awake_body.velocity = awake_body.travel = awake_body.push = {};
    awake_body.flags.set(AwakeBodyFlag::Diverged);
    awake_body.stir();
  }
  return diverged != 0;
}

inline bool finish_motion(const MotionJob& job, u32 begin, u32 end, Array<u32>& fast) {
  const Float top_speed = job.tolerances.top_speed;
  Float farthest = 0.0f;
  for (u32 first = begin; first < end; first += width) {
    const AwakeBodyLanes awake_bodies(job.awake_bodies, first, end);
    Quad velocity = awake_bodies.get(&AwakeBody::velocity);
    Quad travel = awake_bodies.get(&AwakeBody::travel);
    if (stop_diverged(awake_bodies, velocity, travel, top_speed)) [[unlikely]] {
      velocity = awake_bodies.get(&AwakeBody::velocity);
      travel = awake_bodies.get(&AwakeBody::travel);
      farthest = huge;
    }
    const Quad pose = awake_bodies.get(&AwakeBody::placement);
    const Quad extent = gather([&](u32 lane) { return &awake_bodies.at[lane]->placement.local_center; });
    const Quad push = awake_bodies.get(&AwakeBody::push);
    const Quad settings = awake_bodies.get(&AwakeBody::gravity_scale);
    const Quad carry = awake_bodies.get(&AwakeBody::carry);

    const Mask solved = travel.w > 0.0f;
    const Float unsolved_time = select(solved, Float(0.0f), Float(job.dt));
    const Vec linear = (1.0f / (1.0f + job.dt * settings.y)) * (front(velocity) + unsolved_time * front(push));
    const Float angular = (velocity.z + unsolved_time * push.z) / (1.0f + job.dt * settings.z);
    awake_bodies.set(&AwakeBody::velocity,
                     {tidy(clamp(linear.x, -top_speed, top_speed)), tidy(clamp(linear.y, -top_speed, top_speed)),
                      tidy(clamp(angular, -top_spin, top_spin)), velocity.w});
    awake_bodies.set(&AwakeBody::push, {0.0f, 0.0f, 0.0f, push.w});

    // Kahan's summation, and one Newton step toward unit length.
    const Vec step = front(travel) + front(carry);
    const Vec position = front(pose) + step;
    const Vec dropped = step - (position - front(pose));
    const Vec turned = rotate(turn(travel.z), back(pose));
    const Vec rotation = select(abs(travel.z) > 1e-20f, (1.5f - 0.5f * dot(turned, turned)) * turned, back(pose));
    awake_bodies.set(&AwakeBody::previous, pose);
    awake_bodies.set(&AwakeBody::placement, tidy({position.x, position.y, rotation.x, rotation.y}));
    awake_bodies.set(&AwakeBody::carry, {tidy(dropped.x), tidy(dropped.y), carry.z, carry.w});
    farthest = max(farthest, max(abs(position.x), abs(position.y)));

    const Float distance = sqrt(dot(front(travel), front(travel))) + abs(travel.z) * extent.z;
    const Float speed = max(sqrt(dot(linear, linear)) + abs(angular) * extent.z, distance * (0.5f / job.dt));
    const Mask forced = abs(push.x) + abs(push.y) + abs(push.z) > 0.0f;
    const Float limit = select(forced & (!solved), Float(0.0f), quiet_speed * max(travel.w, 1.0f));
    const Float quiet_time = select(speed < job.tolerances.meter * limit, settings.w + job.dt, min(settings.w, 0.0f));
    awake_bodies.set(&AwakeBody::gravity_scale, {settings.x, settings.y, settings.z, quiet_time});

    // Without a contact or a fast spin, a body followed the path that the narrow phase checked.
    const Mask surprising = solved | (abs(travel.z) > 0.1f);
    const u32 used = end - first < width ? (1U << (end - first)) - 1 : all_lanes;
    const u32 far = used & bits((distance > 0.5f * extent.w) & surprising & (velocity.w > 0.0f));
    for (u32 lanes = far; lanes != 0; lanes &= lanes - 1)
      fast.push_back(first + static_cast<u32>(std::countr_zero(lanes)));
  }
  return any(farthest > job.tolerances.range);
}

// Jacobians hardly change within a step, so all that the last sub-step added to a velocity, gravity and impulses
// alike, is added again to start the next. That is a warm start without a pass over the constraints.
inline void advance_bodies(Schedule& schedule, float h, float top_speed, bool last, u32 begin, u32 end) {
  // The fourth float of each row is an inverse mass, and stays.
  // Joints that are pulled apart can amplify their own error, so velocities are clamped to prevent overflow.
  std::array<float, width + 3> times, bounds;
  for (u32 i = 0; i < times.size(); ++i) {
    times[i] = i % 4 == 3 ? 0 : h;
    bounds[i] = i % 4 == 3 ? huge : i % 4 == 2 ? top_spin : top_speed;
  }
  float* velocities = &schedule.velocities.data()->twist.linear.x;
  float* shifts = &schedule.shifts.data()->twist.linear.x;
  float* before = &schedule.before.data()->twist.linear.x;
  for (u32 i = 4 * bodies_at_once * begin; i < 4 * bodies_at_once * end; i += width) {
    const Float bound = load(&bounds[i % 4]);
    const Float velocity = clamp(load(velocities + i), -bound, bound);
    store(shifts + i, load(shifts + i) + load(&times[i % 4]) * velocity);
    if (last) continue;
    store(velocities + i, velocity + (velocity - load(before + i)));
    store(before + i, velocity);
  }
}

CAROM_LANES_END
