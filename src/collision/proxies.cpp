#include "collision/proxies.hpp"

#include "base/selection.hpp"
#include "base/sort.hpp"

namespace carom::core {

namespace {

constexpr u32 proxies_per_task = 256;

}  // namespace

void foresee_proxies(Objects& objects, CollisionWorkspace& workspace, u32 first) {
  workspace.pushed_awake_bodies.resize(objects.proxies.size() + 1);
  workspace.pushed_awake_bodies[0] = none;
  workspace.team.for_each(objects.proxies.size() - first, 2 * proxies_per_task, [&](u32 begin, u32 end, u32) {
    workspace.kernels.foresee_proxies(objects, first + begin, first + end, workspace.pushed_awake_bodies.data() + 1);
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
  for (CollisionWorker& worker : workspace.workers) {
    worker.strayed.clear();
    worker.strayed.reserve(objects.proxies.size());
  }
  workspace.team.for_each(objects.proxies.size(), proxies_per_task, [&](u32 begin, u32 end, u32 worker) {
    workspace.kernels.follow_proxies(objects, begin, end, workspace.workers[worker].strayed);
  });
  bool may_be_sensed = false;
  for (const CollisionWorker& worker : workspace.workers) {
    for (const u32 index : worker.strayed) {
      Proxy& proxy = objects.proxies[index];
      proxy.fat_box = grown(proxy.box, box_margin(objects.tolerances) + proxy.padding);
      proxy.flags.set(ProxyFlag::Moved);
      may_be_sensed |= any_trigger || !proxy.flags.has(ProxyFlag::Pushed);
      // The next step refits the tree, so widening it is enough for queries until then.
      objects.moving.move(index, proxy.fat_box);
    }
  }
  return may_be_sensed;
}

void update_moving_tree(Objects& objects, CollisionWorkspace& workspace) {
  Array<u32>& moved = workspace.moved;
  workspace.has_moved.resize(objects.proxies.size() + 1);
  workspace.has_moved[0] = 0;
  select_numbers(workspace.team, objects.proxies.size(), 4 * proxies_per_task, moved,
                 [proxies = objects.proxies.data(), has_moved = workspace.has_moved.data() + 1](u32 index) -> u32 {
                   return has_moved[index] = proxies[index].flags.has(ProxyFlag::Moved) ? 1 : 0;
                 });
  if (moved.size() > objects.proxies.size() / 16) {
    for (const u32 index : moved) objects.moving.set_box(index, objects.proxies[index].fat_box);
    objects.moving.refit();
  } else {
    for (const u32 index : moved) objects.moving.move(index, objects.proxies[index].fat_box);
  }
}

}  // namespace carom::core
