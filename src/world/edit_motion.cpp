// The commands that change how a body moves.
#include "bodies/period.hpp"
#include "dynamics/islands/activity.hpp"
#include "geometry/precise.hpp"
#include "world/body_checks.hpp"
#include "world/engine.hpp"
#include "world/structure.hpp"

namespace carom::core::command {

namespace {

Mover& woken(Edit& edit, u32 body) {
  wake(edit.objects, edit.pairs, body, edit.pending);
  return edit.objects.movers[edit.objects.bodies[body].mover];
}

template <class Change>
void change_velocity(Edit& edit, BodyId id, Change change) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, id);
  if (objects.bodies[body].is_fixed()) return;
  if (objects.bodies[body].mover == none) {
    // Stopping what already stands still must not keep it awake.
    Twist velocity = objects.bodies[body].velocity;
    change(velocity);
    if (!objects.bodies[body].has_body()) objects.bodies.edit(body).velocity = velocity;
    if (!objects.bodies[body].has_body() || velocity.is_zero()) return;
  }
  Mover& mover = woken(edit, body);
  if (mover.flags.has(MoverFlag::Arrived)) mover.velocity = {};
  if (mover.flags.has(MoverFlag::Guided)) objects.bodies.edit(body).target = {};
  mover.flags.clear(MoverFlag::Guided, MoverFlag::Arrived);
  if (mover.flags.has(MoverFlag::Follower)) change(objects.bodies.edit(body).velocity);
  change(mover.velocity);
  if (objects.bodies[body].is_dynamic() && objects.bodies[body].flags.has(BodyFlag::FixedRotation))
    mover.velocity.angular = 0;
}

// Calls `act(mover, inverse_mass, moment)` on the dynamic or arcade body that `id` is or belongs to.
template <class Act>
void push(Edit& edit, BodyId id, Vec2 linear, std::optional<Vec2> point, float angular, Act act) {
  const u32 owner = edit.objects.bodies[index_of(edit.objects, id)].owner;
  check_within("point", point.value_or(Vec2{}), edit.objects.tolerances.range);
  if (owner == none || !edit.objects.bodies[owner].is_free() || (linear == Vec2{} && angular == 0)) return;
  Mover& mover = woken(edit, owner);
  const BodyRecord& body = edit.objects.bodies[owner];
  if (body.is_arcade()) return act(mover, 1 / body.mass, 0);
  act(mover, mover.inverse_mass, point ? angular + cross(*point - mover.placement.pose.position, linear) : angular);
}

Twist limited(const Twist& twist, float linear, float angular) {
  return {min(max(twist.linear, {-linear, -linear}), {linear, linear}), clamp(twist.angular, -angular, angular)};
}

template <class Change>
void change_setting(Edit& edit, BodyId id, Change change) {
  const u32 body = index_of(edit.objects, id);
  change(edit.objects.bodies.edit(body));
  wake_free(edit, body);
  refresh_mover(edit.objects, body);
}

template <class Change>
void change_mass(Edit& edit, BodyId id, Change change) {
  const u32 body = index_of(edit.objects, id);
  change(edit.objects.bodies.edit(body));
  refresh_owner(edit, body);
}

}  // namespace

void execute(Edit& edit, const MoveTo& command) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  check_within("position", command.position, objects.tolerances.range);
  check_within("angle", command.angle.value_or(0), largest_angle);
  if (objects.bodies[body].type != BodyType::Kinematic) throw Error("body", "move_to needs a kinematic body");
  if (!objects.bodies[body].has_body()) return;
  Mover& mover = woken(edit, body);
  mover.flags.set(MoverFlag::Guided);
  objects.any_steered = true;
  BodyRecord& record = objects.bodies.edit(body);
  record.velocity = {};
  record.target = {command.position, command.angle ? rotation_of(*command.angle) : mover.placement.pose.rotation};
  if (!repeats(objects, body)) return;
  const double from = wide(mover.placement.pose.position.x);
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
       [&](Mover& mover, float inverse_mass, float torque) {
         // No more than reaches the top speed in a millisecond.
         const float most_force = min(1e3f * edit.objects.tolerances.top_speed / inverse_mass, 1e30f);
         const float most_torque = min(1e3f * top_spin / mover.inverse_inertia, 1e30f);
         mover.push =
             limited({mover.push.linear + command.force, mover.push.angular + torque}, most_force, most_torque);
       });
}

void execute(Edit& edit, const ApplyImpulse& command) {
  check_within("impulse", command.impulse, largest_amount);
  check_within("impulse", command.angular_impulse, largest_amount);
  push(edit, command.body, command.impulse, command.point, command.angular_impulse,
       [&](Mover& mover, float inverse_mass, float moment) {
         const float top = edit.objects.tolerances.top_speed;
         mover.velocity = limited({mover.velocity.linear + inverse_mass * command.impulse,
                                   mover.velocity.angular + mover.inverse_inertia * moment},
                                  top, top_spin);
         if (!mover.flags.has(MoverFlag::Character)) return;
         // It comes from outside, so the ground feels no recoil.
         ArcadeBody& arcade = edit.objects.arcade[edit.objects.bodies[mover.body].arcade];
         for (Vec2* velocity : {&arcade.last_velocity, &arcade.thrown})
           *velocity = limited({*velocity + inverse_mass * command.impulse}, top, 0).linear;
       });
}

void execute(Edit& edit, const SetMass& command) {
  check_mass(command.mass);
  change_mass(edit, command.body, [&](BodyRecord& body) { body.given_mass = command.mass; });
}

void execute(Edit& edit, const SetInertia& command) {
  check_inertia(command.inertia);
  change_mass(edit, command.body, [&](BodyRecord& body) { body.given_inertia = command.inertia; });
}

void execute(Edit& edit, const SetCenterOfMass& command) {
  check_within("center_of_mass", command.center.value_or(Vec2{}), edit.objects.tolerances.range);
  change_mass(edit, command.body, [&](BodyRecord& body) {
    body.given_center = command.center.value_or(Vec2{});
    body.flags.set(BodyFlag::GivenCenter, command.center.has_value());
  });
}

void execute(Edit& edit, const SetFixedRotation& command) {
  change_mass(edit, command.body, [&](BodyRecord& body) { body.flags.set(BodyFlag::FixedRotation, command.fixed); });
}

void execute(Edit& edit, const SetGravityScale& command) {
  check_gravity_scale(command.gravity_scale);
  change_setting(edit, command.body, [&](BodyRecord& body) { body.gravity_scale = command.gravity_scale; });
}

void execute(Edit& edit, const SetLinearDamping& command) {
  check_damping("linear_damping", command.damping);
  change_setting(edit, command.body, [&](BodyRecord& body) { body.linear_damping = command.damping; });
}

void execute(Edit& edit, const SetAngularDamping& command) {
  check_damping("angular_damping", command.damping);
  change_setting(edit, command.body, [&](BodyRecord& body) { body.angular_damping = command.damping; });
}

void execute(Edit& edit, const SetCcd& command) {
  change_setting(edit, command.body, [&](BodyRecord& body) { body.flags.set(BodyFlag::Ccd, command.ccd); });
}

void execute(Edit& edit, const SetCanSleep& command) {
  change_setting(edit, command.body, [&](BodyRecord& body) { body.flags.set(BodyFlag::CanSleep, command.can_sleep); });
}

void execute(Edit& edit, const TagBody& command) {
  edit.objects.bodies.edit(index_of(edit.objects, command.body)).tag = command.tag;
}

void execute(Edit& edit, const Wake& command) {
  wake_free(edit, edit.objects.bodies[index_of(edit.objects, command.body)].owner);
}

}  // namespace carom::core::command
