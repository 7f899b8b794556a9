#include "dynamics/motion/steering.hpp"

#include "base/sort.hpp"
#include "bodies/hierarchy.hpp"
#include "dynamics/islands/activity.hpp"

namespace carom::core {

namespace {

Twist travel_between(const Transform& from, const Transform& to) {
  return {to.position - from.position,
          from.rotation == to.rotation ? 0 : angle_of(inverse(from.rotation) * to.rotation)};
}

// Leaders come before their followers.
void list_steered(const Objects& objects, Array<u64>& steered) {
  steered.clear();
  for (const AwakeBody& awake_body : objects.awake_bodies) {
    if (awake_body.flags.has(AwakeBodyFlag::Follower, AwakeBodyFlag::Guided) &&
        !awake_body.flags.has(AwakeBodyFlag::Partial)) {
      steered.push_back(u64{objects.bodies[awake_body.body].level} << 32 | awake_body.body);
    }
  }
  sort_items(steered);
}

// The origin of a follower's parent, given the origin of the body that the parent moves with.
Transform parent_origin(const Objects& objects, const BodyRecord& follower, const Transform& leader_origin) {
  const BodyRecord& parent = objects.bodies[follower.parent];
  return parent.is_passenger() ? leader_origin * parent.placement.pose : leader_origin;
}

// A leader that was steered earlier in this pass has its goal in `target`.
Transform foreseen_origin(const Objects& objects, u32 leader, float dt) {
  const BodyRecord& record = objects.bodies[leader];
  if (record.awake_body == none) return record.placement.origin();
  const AwakeBody& awake_body = objects.awake_bodies[record.awake_body];
  if (awake_body.flags.has(AwakeBodyFlag::Follower, AwakeBodyFlag::Guided)) return record.target;
  Placement end = awake_body.placement;
  if (awake_body.flags.has(AwakeBodyFlag::Dynamic) && objects.settings.mode == Mode::Detect) return end.origin();
  end.pose.position = end.pose.position + dt * awake_body.velocity.linear;
  if (awake_body.velocity.angular != 0)
    end.pose.rotation = rotation_of(dt * awake_body.velocity.angular) * end.pose.rotation;
  return end.origin();
}

void steer_follower(const Objects& objects, BodyRecord& body, bool guided, float dt) {
  const BodyRecord& parent = objects.bodies[body.parent];
  const Transform above = parent_origin(objects, body, foreseen_origin(objects, parent.anchor, dt));
  if (guided) {
    body.local = local_for(parent, above, body.target);
    return;
  }
  if (!body.velocity.is_zero()) {
    body.local.position =
        body.local.position + solve(parent.stretch, unrotate(above.rotation, dt * body.velocity.linear));
    body.local.rotation =
        renormalized(mirrored_by(parent, rotation_of(dt * body.velocity.angular)) * body.local.rotation);
  }
  body.target = above * unscaled(parent, body.local);
}

}  // namespace

void steer_bodies(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, float dt) {
  Array<u64>& steered = workspace.steered;
  steered.clear();
  if (!std::exchange(objects.any_steered, false)) return;
  for (u32 index = 0; index < objects.awake_bodies.size(); ++index) {
    const Flags<AwakeBodyFlag> flags = objects.awake_bodies[index].flags;
    if (!flags.has(AwakeBodyFlag::HasChildren, AwakeBodyFlag::Follower, AwakeBodyFlag::Guided, AwakeBodyFlag::Arrived))
      continue;
    objects.any_steered = true;
    const u32 body = objects.awake_bodies[index].body;
    if (flags.has(AwakeBodyFlag::Arrived)) objects.awake_bodies[index].velocity = {};
    objects.awake_bodies[index].flags.clear(AwakeBodyFlag::Arrived);
    if (flags.has(AwakeBodyFlag::Partial) || !flags.has(AwakeBodyFlag::HasChildren)) continue;
    for_each_follower(objects, body, [&](u32 follower) { wake(objects, pairs, follower, workspace.bodies); });
  }
  list_steered(objects, steered);
  for (const u64 key : steered) {
    BodyRecord& body = objects.bodies.edit(static_cast<u32>(key));
    AwakeBody& awake_body = objects.awake_bodies[body.awake_body];
    if (awake_body.flags.has(AwakeBodyFlag::Follower))
      steer_follower(objects, body, awake_body.flags.has(AwakeBodyFlag::Guided), dt);
    const Twist travel = travel_between(awake_body.placement.pose, body.target);
    awake_body.velocity = {{travel.linear.x / dt, travel.linear.y / dt}, travel.angular / dt};
  }
}

void settle_steered_bodies(Objects& objects, PairCache& pairs, SolverWorkspace& workspace) {
  // A sleeping leader that was hit has woken its followers since the list was made.
  if (objects.any_steered) list_steered(objects, workspace.steered);
  bool any_strayed = false;
  for (const u64 key : workspace.steered) {
    BodyRecord& body = objects.bodies.edit(static_cast<u32>(key));
    AwakeBody& awake_body = objects.awake_bodies[body.awake_body];
    Transform pose = std::exchange(body.target, {});
    if (awake_body.flags.has(AwakeBodyFlag::Follower)) {
      const Transform foreseen = pose;
      pose = origin_of(objects, body.parent) * unscaled(objects.bodies[body.parent], body.local);
      any_strayed = any_strayed || !(pose == foreseen);
    }
    awake_body.placement.pose = pose;
    awake_body.travel = travel_between(awake_body.previous, pose);
    awake_body.carry = {};
    awake_body.flags.set(AwakeBodyFlag::Arrived, awake_body.flags.has(AwakeBodyFlag::Guided));
    awake_body.flags.clear(AwakeBodyFlag::Guided);
  }
  if (!any_strayed) return;
  // The followers' manifolds were updated for the predicted motion, so they cannot be kept.
  for (const Link& link : workspace.links.contacts) {
    const u32 other = link.a ^ link.b ^ link.awake_body();
    if (link.is_anchored() && other != none &&
        objects.awake_bodies[other & ~immovable].flags.has(AwakeBodyFlag::Follower)) {
      pairs.awake[link.detail].flags.clear(PairFlag::Kept);
    }
  }
}

}  // namespace carom::core
