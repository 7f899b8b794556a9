#include "arcade/idle.hpp"

#include "arcade/sweeps/neighbourhood.hpp"
#include "arcade/touches.hpp"
#include "dynamics/islands/activity.hpp"

namespace carom::core {

namespace {

void wake_the_forsaken(const ArcadeJob& job) {
  Objects& objects = job.objects;
  const auto was_edited = [](const AwakeBody& awake_body) {
    return awake_body.flags.has(AwakeBodyFlag::Edited, AwakeBodyFlag::Placed);
  };
  job.workspace.any_forsaken =
      job.workspace.any_forsaken || std::any_of(objects.awake_bodies.begin(), objects.awake_bodies.end(), was_edited);
  if (!job.workspace.any_forsaken) return;
  const auto has_changed = [&](const Party& party) {
    const u32 proxy = objects.colliders[party.collider.index].proxy;
    return proxy != none && objects.proxies[proxy].flags.has(ProxyFlag::Changed);
  };
  for (const ArcadeTouch& touch : objects.arcade_touches) {
    if (is_current(objects, touch) && !has_changed(touch.a) && !has_changed(touch.b)) continue;
    for (const BodyId body : {touch.a.body, touch.b.body}) {
      if (objects.bodies.holds(body) && is_idle(objects.bodies[body.index]))
        job.workspace.pending.push_back(body.index);
    }
  }
  wake(objects, job.pairs, none, job.workspace.pending);
}

// The box that a proxy may sweep in this step, or nothing if it stands still.
std::optional<Bounds> reach_of(const ArcadeJob& job, const Proxy& proxy) {
  const Objects& objects = job.objects;
  const AwakeBody& awake_body = objects.awake_bodies[proxy.awake_body];
  const float margin = objects.tolerances.margin;
  if (awake_body.flags.has(AwakeBodyFlag::Arcade)) {
    if (awake_body.quiet_time > 0 || (awake_body.quiet_time < 0 && awake_body.velocity.is_zero() &&
                                      awake_body.travel.is_zero() && !proxy.flags.has(ProxyFlag::Changed)))
      return {};
    return grown(swept(proxy.tight, job.dt * awake_body.velocity.linear), margin);
  }
  if (awake_body.velocity.is_zero() && !proxy.flags.has(ProxyFlag::Changed)) return {};
  const Piece& piece = objects.colliders[proxy.collider].outline.piece;
  return grown(merged(proxy.tight, bounds_of(piece, end_frame(job, awake_body.body))), margin);
}

}  // namespace

void wake_idle_bodies(const ArcadeJob& job) {
  Objects& objects = job.objects;
  wake_the_forsaken(job);
  // Bodies that wake are appended to the proxies, so this loop also wakes their neighbours.
  for (u32 index = 0; index < objects.proxies.size(); ++index) {
    const Proxy& proxy = objects.proxies[index];
    if ((proxy.layer & objects.arcade_masks) == 0 || proxy.flags.has(ProxyFlag::Trigger)) continue;
    // A dynamic body wakes sleepers through its pairs, but has no pairs with layers outside its mask.
    if (proxy.flags.has(ProxyFlag::Pushed) && proxy.mask == all_layers) continue;
    const std::optional<Bounds> reach = reach_of(job, proxy);
    if (!reach) continue;
    for_each_image(objects, objects.awake_bodies[proxy.awake_body].body, *reach, [&](int /*image*/, const Bounds& box) {
      objects.resting.search(box, [&](u32 collider) {
        const ColliderRecord& other = objects.colliders[collider];
        if ((other.mask & proxy.layer) != 0 && !other.is_trigger() && objects.bodies[other.owner].is_arcade() &&
            overlaps(other.resting_box, box))
          job.workspace.pending.push_back(other.owner);
      });
    });
    wake(objects, job.pairs, none, job.workspace.pending);
  }
}

bool is_restless(const ArcadeJob& job, u32 index) {
  const Objects& objects = job.objects;
  const ArcadeBody& arcade = objects.arcade[index];
  const Movement& movement = job.workspace.movements[index];
  const BodyRecord& body = objects.bodies[arcade.body];
  // The solver and water leave a little speed, which counts only if it would keep a dynamic body awake.
  if (movement.coupling == none && !movement.in_zone &&
      (!movement.velocity.is_zero() || movement.position != movement.start))
    return true;
  const PlatformerInput& input = arcade.platformer.input;
  const bool is_steered =
      arcade.settings.platformer && (input.move != 0 || input.up || input.down || arcade.platformer.buffer > 0);
  // Unless the body is coupled, nothing would wake it when its tether is pulled or its mount moves off.
  bool is_tied = movement.mount != none;
  if (body.first_joint != none)
    for_each_joint(objects, arcade.body,
                   [&](u32 joint, u32) { is_tied |= objects.joints[joint].type == JointType::Rope; });
  return is_steered || movement.glides || arcade.status.climbing || arcade.status.crushed ||
         is_attached(objects, arcade) || (is_tied && movement.coupling == none);
}

}  // namespace carom::core
