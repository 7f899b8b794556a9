#include "dynamics/motion/locks.hpp"

namespace carom::core {

namespace {

/// Calls `visit(awake_body, axis)` for each locked axis.
template <class Visit>
void for_each_lock(Objects& objects, Visit visit) {
  for (AwakeBody& awake_body : objects.awake_bodies) {
    if (!awake_body.flags.has(AwakeBodyFlag::Locked)) continue;
    const Flags<BodyFlag> flags = objects.bodies[awake_body.body].flags;
    if (flags.has(BodyFlag::LockX)) visit(awake_body, &Vec2::x);
    if (flags.has(BodyFlag::LockY)) visit(awake_body, &Vec2::y);
  }
}

}  // namespace

void hold_locked_motion(Objects& objects) {
  for_each_lock(objects, [](AwakeBody& awake_body, float Vec2::* axis) {
    if (awake_body.flags.has(AwakeBodyFlag::Dynamic))
      awake_body.travel.linear.*axis = awake_body.push.linear.*axis = awake_body.carry.*axis = 0;
    // What a parent or a `move_to` sends somewhere still gets there.
    const bool is_free = awake_body.flags.has(AwakeBodyFlag::Dynamic) ||
                         !awake_body.flags.has(AwakeBodyFlag::Follower, AwakeBodyFlag::Guided, AwakeBodyFlag::Arcade);
    if (is_free) awake_body.velocity.linear.*axis = 0;
  });
}

void place_lock_slots(Objects& objects) {
  for (const AwakeBody& awake_body : objects.awake_bodies) {
    if (!awake_body.flags.has(AwakeBodyFlag::Locked)) continue;
    for_each_held_joint(objects, awake_body.body, [&](u32 index, u32) {
      if (!objects.joints[index].flags.has(JointFlag::AxisLock)) return;
      JointRecord& slot = objects.joints.edit(index);
      slot.arm_a = awake_body.placement.pose.position;
      slot.arm_b = {};
    });
  }
}

void hold_locked_positions(Objects& objects) {
  for_each_lock(objects, [](AwakeBody& awake_body, float Vec2::* axis) {
    if (!awake_body.flags.has(AwakeBodyFlag::Dynamic)) return;
    awake_body.placement.pose.position.*axis = awake_body.previous.position.*axis;
    awake_body.travel.linear.*axis = 0;
  });
}

}  // namespace carom::core
