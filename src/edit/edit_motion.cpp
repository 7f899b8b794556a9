// The commands that change how a body moves.
#include "base/checks.hpp"
#include "bodies/period.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/set_property.hpp"
#include "edit/structure.hpp"
#include "geometry/precise.hpp"
#include "state/touches.hpp"

namespace carom::core::command {

namespace {

AwakeBody& woken(Edit& edit, u32 body) {
  wake(edit.objects, edit.pairs, body, edit.pending);
  return edit.objects.awake_bodies[edit.objects.bodies[body].awake_body];
}

template <class Change>
void change_velocity(Edit& edit, BodyId id, Change change) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, id);
  if (objects.bodies[body].is_fixed()) return;
  const u32 awake = objects.bodies[body].awake_body;
  if (awake == none || objects.awake_bodies[awake].is_dozing()) {
    // Stopping a body that is already still must not keep it awake.
    Twist velocity = objects.bodies[body].velocity;
    change(velocity);
    if (!objects.bodies[body].has_body()) objects.bodies.edit(body).velocity = velocity;
    if (!objects.bodies[body].has_body() || velocity.is_zero()) return;
  }
  AwakeBody& awake_body = woken(edit, body);
  if (awake_body.flags.has(AwakeBodyFlag::Arrived)) awake_body.velocity = {};
  if (awake_body.flags.has(AwakeBodyFlag::Guided)) objects.bodies.edit(body).target = {};
  awake_body.flags.clear(AwakeBodyFlag::Guided, AwakeBodyFlag::Arrived);
  if (awake_body.flags.has(AwakeBodyFlag::Follower)) change(objects.bodies.edit(body).velocity);
  change(awake_body.velocity);
  if (objects.bodies[body].is_dynamic() && objects.bodies[body].flags.has(BodyFlag::FixedRotation))
    awake_body.velocity.angular = 0;
}

// Calls `act(awake_body, inverse_mass, moment)` on the dynamic or arcade body that `id` is or belongs to.
template <class Act>
void push(Edit& edit, BodyId id, Vec2 linear, std::optional<Vec2> point, float angular, Act act) {
  const u32 owner = edit.objects.bodies[index_of(edit.objects, id)].owner;
  check_within("point", point.value_or(Vec2{}), edit.objects.tolerances.range);
  if (owner == none || !edit.objects.bodies[owner].is_free() || (linear == Vec2{} && angular == 0)) return;
  AwakeBody& awake_body = woken(edit, owner);
  const BodyRecord& body = edit.objects.bodies[owner];
  if (body.is_arcade()) return act(awake_body, 1 / body.mass, 0);
  act(awake_body, awake_body.inverse_mass,
      point ? angular + cross(*point - awake_body.placement.pose.position, linear) : angular);
}

Twist limited(const Twist& twist, float linear, float angular) {
  return {min(max(twist.linear, {-linear, -linear}), {linear, linear}), clamp(twist.angular, -angular, angular)};
}

}  // namespace

void execute(Edit& edit, const MoveTo& command) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  check_within("position", command.position, objects.tolerances.range);
  check_within("angle", command.angle.value_or(0), largest_angle);
  if (objects.bodies[body].type != BodyType::Kinematic) throw Error("body", "move_to needs a kinematic body");
  if (!objects.bodies[body].has_body()) return;
  AwakeBody& awake_body = woken(edit, body);
  awake_body.flags.set(AwakeBodyFlag::Guided);
  objects.any_steered = true;
  BodyRecord& record = objects.bodies.edit(body);
  record.velocity = {};
  record.target = {command.position, command.angle ? rotation_of(*command.angle) : awake_body.placement.pose.rotation};
  if (!repeats(objects, body)) return;
  const double from = wide(awake_body.placement.pose.position.x);
  record.target.position.x = narrow(from + short_way(objects, wide(command.position.x) - from));
}

void execute(Edit& edit, const SetVelocity& command) {
  check_within("velocity", command.velocity, edit.objects.tolerances.top_speed);
  change_velocity(edit, command.body, [&](Twist& velocity) { velocity.linear = command.velocity; });
  if (const u32 arcade = edit.objects.bodies[command.body.index].arcade; arcade != none) {
    edit.objects.arcade[arcade].slip = 0;
    edit.objects.arcade[arcade].thrown = {};
  }
}

void execute(Edit& edit, const SetAngularVelocity& command) {
  check_within("angular_velocity", command.angular_velocity, top_spin);
  change_velocity(edit, command.body, [&](Twist& velocity) { velocity.angular = command.angular_velocity; });
}

void execute(Edit& edit, const ApplyForce& command) {
  check_within("force", command.force, largest_amount);
  check_within("torque", command.torque, largest_amount);
  push(edit, command.body, command.force, command.point, command.torque,
       [&](AwakeBody& awake_body, float inverse_mass, float torque) {
         // Limit the force and the torque to what would reach the top speed in a millisecond.
         const float most_force = min(1e3f * edit.objects.tolerances.top_speed / inverse_mass, 1e30f);
         const float most_torque = min(1e3f * top_spin / awake_body.inverse_inertia, 1e30f);
         awake_body.push = limited({awake_body.push.linear + command.force, awake_body.push.angular + torque},
                                   most_force, most_torque);
       });
}

void execute(Edit& edit, const ApplyImpulse& command) {
  check_within("impulse", command.impulse, largest_amount);
  check_within("impulse", command.angular_impulse, largest_amount);
  push(edit, command.body, command.impulse, command.point, command.angular_impulse,
       [&](AwakeBody& awake_body, float inverse_mass, float moment) {
         const float top = edit.objects.tolerances.top_speed;
         awake_body.velocity = limited({awake_body.velocity.linear + inverse_mass * command.impulse,
                                        awake_body.velocity.angular + awake_body.inverse_inertia * moment},
                                       top, top_spin);
         if (!awake_body.flags.has(AwakeBodyFlag::Character)) return;
         // The impulse is external, so the ground gets no recoil.
         ArcadeBody& arcade = edit.objects.arcade[edit.objects.bodies[awake_body.body].arcade];
         for (Vec2* velocity : {&arcade.last_velocity, &arcade.thrown})
           *velocity = limited({*velocity + inverse_mass * command.impulse}, top, 0).linear;
       });
}

void change_property(Edit& edit, BodyId body, Effect effect, FunctionRef<void(BodyRecord&)> change) {
  const u32 index = index_of(edit.objects, body);
  if (effect == Effect::Locks) check_count("joints and ignored pairs", edit.objects.joints.count + 1);
  change(edit.objects.bodies.edit(index));
  if (effect == Effect::Weighs) refresh_owner(edit, index);
  if (effect == Effect::Locks) refresh_locks(edit, index);
  if (effect != Effect::Wakes && effect != Effect::Locks) return;
  wake_free(edit, index);
  refresh_awake_body(edit.objects, index);
}

void execute(Edit& edit, const TagBody& command) {
  edit.objects.bodies.edit(index_of(edit.objects, command.body)).tag = command.tag;
}

void execute(Edit& edit, const Wake& command) {
  wake_free(edit, edit.objects.bodies[index_of(edit.objects, command.body)].owner);
}

void execute(Edit& edit, const Sleep& command) {
  Objects& objects = edit.objects;
  const u32 first = objects.bodies[index_of(objects, command.body)].owner;
  if (first != none && objects.bodies[first].is_arcade())
    throw Error("body", "an arcade body sleeps only when it is idle");
  // A body is marked by dozing, and those that were found keep their quiet times in case one cannot sleep.
  std::vector<std::pair<u32, float>> island;
  bool can_sleep = objects.settings.can_sleep;
  const auto reach = [&](u32 body) {
    if (body == none || !objects.bodies[body].is_dynamic() || objects.bodies[body].awake_body == none) return false;
    AwakeBody& awake_body = objects.awake_bodies[objects.bodies[body].awake_body];
    can_sleep = can_sleep && awake_body.quiet_time >= 0;
    if (!awake_body.is_dozing()) island.emplace_back(body, std::exchange(awake_body.quiet_time, dozing));
    return false;
  };
  reach(first);
  for (std::size_t next = 0; next < island.size() && can_sleep; ++next) {
    const u32 body = island[next].first;
    for_each_joint(objects, body, [&](u32 joint, u32 side) {
      if (objects.joints[joint].active) reach(objects.joints[joint].ends[1 - side].owner);
    });
    for_each_collider(objects, body, [&](u32 collider) {
      if (objects.colliders[collider].is_trigger()) return;
      touches_any(edit.engine, collider, [&](u32 other) {
        return !objects.colliders[other].is_trigger() && reach(objects.colliders[other].owner);
      });
    });
  }
  for (const auto& [body, quiet_time] : island) {
    objects.awake_bodies[objects.bodies[body].awake_body].quiet_time = quiet_time;
    if (can_sleep) put_to_sleep(objects, body);
  }
}

}  // namespace carom::core::command
