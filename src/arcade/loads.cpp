#include "arcade/loads.hpp"

#include "base/sort.hpp"
#include "dynamics/islands/activity.hpp"

namespace carom::core {

namespace {

auto shove_key(const Shove& shove) { return std::pair(shove.body, shove.target); }

void add_force(Mover& mover, Vec2 force, Vec2 point) {
  mover.push = {mover.push.linear + force, mover.push.angular + cross(point - mover.placement.pose.position, force)};
}

// No more than brings the point up to the character's speed.
void apply_shove(const ArcadeJob& job, PairCache& pairs, const Shove& shove) {
  if (shove.force == 0 || shove.speed <= 0) return;
  wake(job.objects, pairs, shove.target, job.workspace.pending);
  Mover& mover = job.objects.movers[job.objects.bodies[shove.target].mover];
  const float arm = cross(shove.point - mover.placement.pose.position, shove.direction);
  const float lack = shove.speed - dot(mover.velocity.linear, shove.direction) - mover.velocity.angular * arm;
  const float needed = lack / (job.dt * (mover.inverse_mass + mover.inverse_inertia * arm * arm));
  add_force(mover, clamp(needed, 0, shove.force) * shove.direction, shove.point);
}

// As a point mass that is fixed to the mount. A mere force would fling a light one, and press it into the floor.
void add_rider(const ArcadeJob& job, u32 index) {
  Objects& objects = job.objects;
  const Course& course = job.workspace.courses[index];
  Mover& mover = objects.movers[objects.bodies[course.mount].mover];
  const float mass = objects.bodies[objects.arcade[index].body].mass;
  const Vec2 arm = course.mount_point - mover.placement.pose.position;
  const Vec2 gravity = gravity_on(objects, objects.arcade[index]);
  mover.push = {mover.push.linear + mass * (gravity - mover.gravity_scale * objects.settings.gravity),
                mover.push.angular + mass * cross(arm, gravity)};
  mover.inverse_mass = 1 / (1 / mover.inverse_mass + mass);
  if (mover.inverse_inertia > 0) mover.inverse_inertia = 1 / (1 / mover.inverse_inertia + mass * dot(arm, arm));
  job.workspace.loaded.push_back(course.mount);
}

bool is_released(const ArcadeJob& job, const Pair& pair, const Contact& contact) {
  const Objects& objects = job.objects;
  const bool first = objects.bodies[objects.colliders[pair.a].owner].is_arcade();
  const u32 body = objects.colliders[first ? pair.a : pair.b].owner;
  const u32 other = objects.colliders[first ? pair.b : pair.a].owner;
  if (job.workspace.courses[objects.bodies[body].arcade].mount == other) return true;
  const Array<Shove>& shoves = job.workspace.shoves;
  const Shove* shove = std::lower_bound(shoves.begin(), shoves.end(), std::pair(body, other),
                                        [](const Shove& each, const auto& key) { return shove_key(each) < key; });
  if (shove == shoves.end() || shove_key(*shove) != std::pair(body, other)) return false;
  const float approach = -dot(objects.movers[objects.bodies[other].mover].velocity.linear, shove->direction);
  return contact.points[0].force + contact.points[1].force == 0 && approach * job.dt < objects.tolerances.overlap;
}

}  // namespace

void load_dynamic_bodies(const ArcadeJob& job, PairCache& pairs) {
  ArcadeWorkspace& workspace = job.workspace;
  const auto rank = [](const Shove& each) {
    return std::tuple(shove_key(each), -each.speed, each.point.y, each.point.x);
  };
  sort_items(workspace.shoves, [&](auto& x, auto& y) { return rank(x) < rank(y); });
  const Shove* last = nullptr;
  for (const Shove& shove : workspace.shoves) {
    if (last == nullptr || shove_key(*last) != shove_key(shove)) apply_shove(job, pairs, shove);
    last = &shove;
  }

  workspace.keys.clear();
  for (const u32 index : workspace.order) {
    const Course& course = workspace.courses[index];
    if (course.mount == none) continue;
    const ArcadeBody& arcade = job.objects.arcade[index];
    if (character_of(arcade.settings) == nullptr) continue;
    // What has come to rest under a character that stands still may sleep.
    const bool stirs =
        course.position != course.start || arcade.status.support.body.index != course.mount || !arcade.status.grounded;
    if (stirs) wake(job.objects, pairs, course.mount, workspace.pending);
    workspace.keys.push_back(u64{arcade.body} << 32 | index);
  }
  sort_items(workspace.keys);
  for (const u64 key : workspace.keys) {
    const auto index = static_cast<u32>(key);
    if (job.objects.bodies[workspace.courses[index].mount].mover != none) add_rider(job, index);
  }
}

void release_contacts(const ArcadeJob& job, PairCache& pairs, Links& links) {
  links.contacts.erase_if([&](const Link& link) {
    if (!link.is_anchored()) return false;
    Pair& pair = pairs.awake[link.detail];
    Contact& contact = pairs.contacts[link.record];
    if (!pair.flags.has(PairFlag::Arcade) || !is_released(job, pair, contact)) return false;
    pair.flags.set(PairFlag::Disabled);
    pair.flags.clear(PairFlag::Kept, PairFlag::Touching);
    contact.points[0].force = contact.points[1].force = contact.friction_force = contact.impulse = 0;
    links.any_disabled = true;
    return true;
  });
}

void unload_dynamic_bodies(const ArcadeJob& job) {
  for (const u32 body : job.workspace.loaded) refresh_mover(job.objects, body);
  job.workspace.loaded.clear();
}

}  // namespace carom::core
