#include "arcade/crowding.hpp"

namespace carom::core {

namespace {

// False only if no crowd can be over its budget, because the excess obstacles of all crowds together are too few.
bool may_have_too_many_obstacles(const ArcadeJob& job) {
  const Objects& objects = job.objects;
  const auto is_watching = [&](const Proxy& proxy) {
    return proxy.flags.has(ProxyFlag::Arcade) && (proxy.mask & job.workspace.moving_layers) != 0;
  };
  const auto watching = static_cast<u64>(std::count_if(objects.proxies.begin(), objects.proxies.end(), is_watching));
  if (watching * objects.proxies.size() <= couples_per_crowd) return false;
  u32 excess = 0;
  return std::any_of(objects.proxies.begin(), objects.proxies.end(), [&](const Proxy& proxy) {
    u32 obstacles = 0;
    return is_watching(proxy) && any_moving(objects, proxy.tight, filter_of(objects, proxy), [&](u32 index) {
             const Proxy& other = objects.proxies[index];
             return seeks(filter_of(objects, proxy), filter_of(objects, other)) &&
                    !other.flags.has(ProxyFlag::Trigger) && other.awake_body != proxy.awake_body &&
                    overlaps(proxy.tight, other.tight) && ++obstacles > couples_per_member &&
                    ++excess > couples_per_crowd;
           });
  });
}

}  // namespace

void divide_arcade_crowds(const ArcadeJob& job) {
  if ((job.workspace.watched_layers & job.workspace.moving_layers) == 0) return;
  refresh_moving_filters(job.objects);
  if (!may_have_too_many_obstacles(job)) return;
  job.workspace.crowds.divide(job.objects);
  plant_uncrowded(job);
}

void plant_uncrowded(const ArcadeJob& job) {
  ArcadeWorkspace& workspace = job.workspace;
  if (!workspace.crowds.any()) return;
  workspace.tree.entries.clear();
  for (u32 index = 0; index < job.objects.proxies.size(); ++index) {
    if (!workspace.crowds.holds(index))
      workspace.tree.entries.push_back({job.objects.proxies[index].fat_box, index, 0});
  }
  workspace.uncrowded.build(workspace.tree);
}

}  // namespace carom::core
