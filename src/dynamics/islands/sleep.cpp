#include "dynamics/islands/sleep.hpp"

#include "dynamics/islands/activity.hpp"

namespace carom::core {

namespace {

constexpr float seconds_to_sleep = 0.5f;

void list_quiet_islands(const Objects& objects, SolverWorkspace& workspace, Array<BodyId>& out) {
  const auto is_quiet = [](const AwakeBody& awake_body) { return awake_body.quiet_time >= seconds_to_sleep; };
  if (std::none_of(objects.awake_bodies.begin(), objects.awake_bodies.end(), is_quiet)) return;
  find_islands(objects.awake_bodies.size(), workspace.links, workspace.islands);
  const Array<u32>& roots = workspace.islands.roots;
  Array<u32>& restless = workspace.solver_bodies;
  restless.fill(objects.awake_bodies.size(), 0);
  for (u32 i = 0; i < objects.awake_bodies.size(); ++i)
    restless[roots[i]] |= is_quiet(objects.awake_bodies[i]) ? 0U : 1U;
  for (u32 i = 0; i < objects.awake_bodies.size(); ++i) {
    if (restless[roots[i]] == 0) out.push_back(objects.bodies.id_of(objects.awake_bodies[i].body));
  }
}

void list_still_immovables(Objects& objects, Array<BodyId>& out) {
  for (AwakeBody& awake_body : objects.awake_bodies) {
    if (awake_body.flags.has(AwakeBodyFlag::Dynamic)) continue;
    const bool edited = awake_body.flags.has(AwakeBodyFlag::Edited, AwakeBodyFlag::Arrived);
    awake_body.flags.clear(AwakeBodyFlag::Edited);
    if (edited || awake_body.flags.has(AwakeBodyFlag::Arcade) || !awake_body.velocity.is_zero()) continue;
    if (awake_body.flags.has(AwakeBodyFlag::Follower)) {
      const BodyRecord& body = objects.bodies[awake_body.body];
      if (objects.bodies[objects.bodies[body.parent].anchor].awake_body != none || !body.velocity.is_zero()) continue;
    }
    out.push_back(objects.bodies.id_of(awake_body.body));
  }
}

}  // namespace

void rest_quiet_bodies(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, bool check_islands,
                       bool all_moved, Array<BodyId>& fell_asleep) {
  fell_asleep.clear();
  if (check_islands) list_quiet_islands(objects, workspace, fell_asleep);
  if (std::exchange(objects.any_dozing, false) && !check_islands) {
    for (const AwakeBody& awake_body : objects.awake_bodies) {
      if (awake_body.is_dozing()) fell_asleep.push_back(objects.bodies.id_of(awake_body.body));
    }
  }
  if (objects.awake_immovables > 0) list_still_immovables(objects, fell_asleep);
  if (fell_asleep.empty()) return;
  for (const BodyId body : fell_asleep) {
    objects.awake_bodies[objects.bodies[body.index].awake_body].velocity = {};
    put_to_rest(objects, body.index, all_moved);
  }
  pairs.awake.erase_if([&](Pair& pair) {
    const auto refresh = [&](u32 collider, u32& proxy) {
      const bool holds = proxy < objects.proxies.size() && objects.proxies[proxy].collider == collider;
      if (!holds && proxy != none) proxy = objects.colliders[collider].proxy;
    };
    refresh(pair.a, pair.proxy_a);
    refresh(pair.b, pair.proxy_b);
    if (pair.proxy_a != none || pair.proxy_b != none) return false;
    if (pair.matters()) rest_pair(objects, pairs, pair);
    return true;
  });
  if (pairs.contacts.size() > 64 && pairs.free_contacts.size() > pairs.contacts.size() / 2) pack_contacts(pairs);
}

}  // namespace carom::core
