#include "dynamics/islands/sleep.hpp"

#include "dynamics/islands/activity.hpp"

namespace carom::core {

namespace {

constexpr float seconds_to_sleep = 0.5f;

void list_quiet_islands(const Objects& objects, SolverWorkspace& workspace, Array<BodyId>& out) {
  const auto is_quiet = [](const Mover& mover) { return mover.quiet_time >= seconds_to_sleep; };
  if (std::none_of(objects.movers.begin(), objects.movers.end(), is_quiet)) return;
  find_islands(objects.movers.size(), workspace.links, workspace.islands);
  const Array<u32>& roots = workspace.islands.roots;
  Array<u32>& restless = workspace.seats;
  restless.fill(objects.movers.size(), 0);
  for (u32 i = 0; i < objects.movers.size(); ++i) restless[roots[i]] |= is_quiet(objects.movers[i]) ? 0U : 1U;
  for (u32 i = 0; i < objects.movers.size(); ++i) {
    if (restless[roots[i]] == 0) out.push_back(objects.bodies.id_of(objects.movers[i].body));
  }
}

void list_still_immovables(Objects& objects, Array<BodyId>& out) {
  for (Mover& mover : objects.movers) {
    if (mover.flags.has(MoverFlag::Dynamic)) continue;
    const bool edited = mover.flags.has(MoverFlag::Edited, MoverFlag::Arrived);
    mover.flags.clear(MoverFlag::Edited);
    if (edited || mover.flags.has(MoverFlag::Arcade) || !mover.velocity.is_zero()) continue;
    if (mover.flags.has(MoverFlag::Follower)) {
      const BodyRecord& body = objects.bodies[mover.body];
      if (objects.bodies[objects.bodies[body.parent].anchor].mover != none || !body.velocity.is_zero()) continue;
    }
    out.push_back(objects.bodies.id_of(mover.body));
  }
}

}  // namespace

void rest_quiet_bodies(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, bool check_islands,
                       bool all_moved, Array<BodyId>& fell_asleep) {
  fell_asleep.clear();
  if (check_islands) list_quiet_islands(objects, workspace, fell_asleep);
  if (objects.awake_immovables > 0) list_still_immovables(objects, fell_asleep);
  if (fell_asleep.empty()) return;
  for (const BodyId body : fell_asleep) {
    objects.movers[objects.bodies[body.index].mover].velocity = {};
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
