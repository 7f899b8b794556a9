#include "collision/proxies.hpp"

#include "base/sort.hpp"

namespace carom::core {

namespace {

constexpr u32 proxies_per_task = 256;
/// A fat box covers this many steps of travel, so that a steadily moving body is seldom searched for again.
constexpr float steps_ahead = 3;

void fatten(Proxy& proxy, const Bounds& needed) {
  proxy.flags.set(ProxyFlag::Moved);
  const bool hasty = max(abs(proxy.travel.x), abs(proxy.travel.y)) > proxy.padding;
  proxy.flags.set(ProxyFlag::Hasty, hasty);
  proxy.fat_box = hasty ? needed : grown(swept(proxy.box, steps_ahead * proxy.travel), proxy.padding);
}

}  // namespace

void foresee_proxies(Objects& objects, CollisionWorkspace& workspace, u32 first) {
  workspace.pushed_awake_bodies.resize(objects.proxies.size() + 1);
  workspace.pushed_awake_bodies[0] = none;
  const float margin = box_margin(objects.tolerances);
  workspace.team.for_each(objects.proxies.size() - first, 2 * proxies_per_task, [&](u32 begin, u32 end, u32) {
    for (u32 index = first + begin; index < first + end; ++index) {
      Proxy& proxy = objects.proxies[index];
      const Twist& travel = objects.awake_bodies[proxy.awake_body].travel;
      // No turn moves a point farther than the diameter of its circle.
      proxy.box = grown(proxy.tight, margin + min(abs(travel.angular), 2) * proxy.swing);
      proxy.travel = travel.linear;
      const Bounds needed = swept(proxy.box, proxy.travel);
      if (proxy.flags.has(ProxyFlag::Hasty, ProxyFlag::Changed) || !contains(proxy.fat_box, needed)) {
        fatten(proxy, needed);
      }
      workspace.pushed_awake_bodies[index + 1] = proxy.flags.has(ProxyFlag::Pushed) ? proxy.awake_body : none;
    }
  });
}

void cover_turns(Objects& objects, std::span<PathTurn> turns) {
  const auto rank = [](const PathTurn& turn) {
    return std::tuple(turn.awake_body, turn.time, turn.shift.linear.x, turn.shift.linear.y, turn.shift.angular);
  };
  sort_items(turns, [&](const PathTurn& x, const PathTurn& y) { return rank(x) < rank(y); });
  for (const PathTurn& turn : turns) {
    const AwakeBody& awake_body = objects.awake_bodies[turn.awake_body];
    const Placement there{Path{awake_body.previous, turn.shift}.pose_at(1), awake_body.placement.local_center};
    for_each_collider(objects, awake_body.body, [&](u32 index) {
      const ColliderRecord& collider = objects.colliders[index];
      Bounds& tight = objects.proxies[collider.proxy].tight;
      tight = merged(tight, bounds_of(collider.outline.piece, there.origin()));
    });
  }
}

bool follow_proxies(Objects& objects, CollisionWorkspace& workspace, bool any_trigger) {
  std::atomic<u32> found{0};
  workspace.team.for_each(objects.proxies.size(), proxies_per_task, [&](u32 begin, u32 end, u32) {
    found.fetch_or(workspace.kernels.follow_proxies(objects, begin, end).bits, std::memory_order_relaxed);
  });
  const Flags<ProxyFlag> strayed{found.load()};
  if (!strayed.has(ProxyFlag::Moved)) return false;
  // The next step refits the tree, so widening it is enough for queries until then.
  for (u32 index = 0; index < objects.proxies.size(); ++index) {
    const Proxy& proxy = objects.proxies[index];
    if (proxy.flags.has(ProxyFlag::Moved)) objects.moving.move(index, proxy.fat_box);
  }
  return any_trigger || strayed.has(ProxyFlag::Trigger);
}

void update_moving_tree(Objects& objects, CollisionWorkspace& workspace) {
  Array<u32>& moved = workspace.moved;
  moved.resize(objects.proxies.size() + 1);
  workspace.has_moved.resize(objects.proxies.size() + 1);
  u8* has_moved = workspace.has_moved.data();
  u32* next = moved.data();
  *has_moved++ = 0;
  u32 count = 0;
  for (u32 index = 0; const Proxy& proxy : objects.proxies) {
    next[count] = index;
    count += has_moved[index++] = proxy.flags.has(ProxyFlag::Moved) ? 1 : 0;
  }
  moved.resize(count);
  if (count > objects.proxies.size() / 16) {
    for (const u32 index : moved) objects.moving.set_box(index, objects.proxies[index].fat_box);
    objects.moving.refit();
  } else {
    for (const u32 index : moved) objects.moving.move(index, objects.proxies[index].fat_box);
  }
}

}  // namespace carom::core
