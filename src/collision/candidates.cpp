#include "collision/candidates.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "collision/proxies.hpp"

namespace carom::core {

namespace {

void list_moved_leaves(const BoxTree& tree, CollisionWorkspace& workspace) {
  workspace.moved_slots.fill(tree.node_count(), 0);
  for (const u32 proxy : workspace.moved) {
    const u32 place = tree.place_of(proxy);
    workspace.moved_slots[place / TreeNode::width] |= static_cast<u8>(1U << place % TreeNode::width);
  }
  workspace.moved_leaves.resize(tree.node_count() + 1);
  u32 count = 0;
  for (u32 node = 0; node < tree.node_count(); ++node) {
    workspace.moved_leaves[count] = node;
    count += workspace.moved_slots[node] != 0 ? 1U : 0U;
  }
  workspace.moved_leaves.resize(count);
}

Candidate candidate_of(u32 collider_a, u32 proxy_a, u32 collider_b, u32 proxy_b) {
  return collider_a < collider_b ? Candidate{u64{collider_a} << 32 | collider_b, proxy_a, proxy_b}
                                 : Candidate{u64{collider_b} << 32 | collider_a, proxy_b, proxy_a};
}

void find_across_seam(const Objects& objects, CollisionWorkspace& workspace, Array<Candidate>& found) {
  for (u32 index = 0; index < objects.proxies.size() && found.size() <= workspace.most_candidates; ++index) {
    const Proxy& proxy = objects.proxies[index];
    if (!proxy.flags.has(ProxyFlag::Repeats)) continue;
    const u32 owner = objects.awake_bodies[proxy.awake_body].body;
    for_each_image(objects, owner, proxy.fat_box, [&](int image, const Bounds& box) {
      if (image == 0) return;
      search_colliders(objects, box, [&](u32 collider) {
        const ColliderRecord& other = objects.colliders[collider];
        if (other.owner == owner || !repeats(objects, other.owner) || !layers_meet(proxy, other)) return;
        if (workspace.crowds.separates(objects, proxy.collider, index, collider, other.proxy)) return;
        found.push_back(candidate_of(proxy.collider, index, collider, other.proxy));
      });
    });
  }
}

// A radix sort on those bits of the two indices in which the candidates differ.
void sort_candidates(Array<Candidate>& candidates, Array<Candidate>& spare) {
  if (candidates.size() < 24) {
    sort_items(candidates, [](auto& x, auto& y) { return x.colliders < y.colliders; });
    return;
  }
  u64 differing = 0;
  for (const Candidate& candidate : candidates) differing |= candidate.colliders ^ candidates[0].colliders;
  constexpr u32 widest = 13;
  const u32 most_bits = std::min(static_cast<u32>(std::bit_width(candidates.size())) + 1, widest);
  spare.resize(candidates.size());
  std::array<u32, 1U << widest> starts;
  for (u32 half = 0; half < 64; half += 32) {
    const auto bits = static_cast<u32>(std::bit_width(static_cast<u32>(differing >> half)));
    const u32 passes = (bits + most_bits - 1) / most_bits;
    for (u32 pass = 0; pass < passes; ++pass) {
      const u32 shift = half + pass * bits / passes;
      const u32 digits = 1U << (half + (pass + 1) * bits / passes - shift);
      std::fill_n(starts.begin(), digits, 0);
      for (const Candidate& candidate : candidates) ++starts[candidate.colliders >> shift & (digits - 1)];
      for (u32 digit = 0, total = 0; digit < digits; ++digit) total += std::exchange(starts[digit], total);
      for (const Candidate& candidate : candidates)
        spare[starts[candidate.colliders >> shift & (digits - 1)]++] = candidate;
      candidates.swap(spare);
    }
  }
}

// Finds the candidates of the members of thinned crowds. Awake proxies outside those crowds have already found theirs.
void find_for_crowded(const Objects& objects, Crowds& crowds, Array<Candidate>& found) {
  for (const Crowds::Member& member : crowds.members()) {
    const Proxy& proxy = objects.proxies[member.proxy];
    for (const Crowds::Member& mate : crowds.squad_of(member.proxy)) {
      const Proxy& other = objects.proxies[mate.proxy];
      if (mate.collider > member.collider && other.awake_body != proxy.awake_body && layers_meet(proxy, other))
        found.push_back(candidate_of(member.collider, member.proxy, mate.collider, mate.proxy));
    }
    objects.resting.search(proxy.fat_box, [&](u32 collider) {
      if (!crowds.separates(objects, member.collider, member.proxy, collider, none) &&
          layers_meet(proxy, objects.colliders[collider])) {
        found.push_back(candidate_of(member.collider, member.proxy, collider, none));
      }
    });
  }
}

}  // namespace

void update_trees(Objects& objects, CollisionWorkspace& workspace) {
  // A fat box does not cover overlaps across the seam of a repeating world, so repeating proxies always count as moved.
  for (u32 index = 0; objects.settings.wrap_x && index < objects.proxies.size(); ++index) {
    Flags<ProxyFlag>& flags = objects.proxies[index].flags;
    if (flags.has(ProxyFlag::Repeats)) flags.set(ProxyFlag::Moved);
  }
  update_moving_tree(objects, workspace);
  if (objects.moving.is_worn()) objects.moving.rebuild(workspace.tree);
  if (objects.resting.is_worn()) objects.resting.rebuild(workspace.tree);
  refresh_moving_filters(objects);
}

std::optional<std::span<const Candidate>> find_candidates(const Objects& objects, CollisionWorkspace& workspace,
                                                          u32 most) {
  if (workspace.moved.empty() && !workspace.crowds.any()) return std::span<const Candidate>{};
  list_moved_leaves(objects.moving, workspace);
  workspace.most_candidates = most;
  for (CollisionWorker& worker : workspace.workers) worker.found.clear();
  constexpr u32 leaves_per_task = 24;
  workspace.team.for_each(workspace.moved_leaves.size(), leaves_per_task, [&](u32 begin, u32 end, u32 worker) {
    workspace.kernels.find_candidates(objects, workspace, begin, end, workspace.workers[worker].found);
  });
  Array<Candidate>& found = workspace.workers[0].found;
  for (u32 worker = 1; worker < workspace.team.size() && found.size() <= most; ++worker)
    found.append(workspace.workers[worker].found);
  const bool periodic = objects.settings.wrap_x.has_value();
  if (periodic) find_across_seam(objects, workspace, found);
  if (found.size() > most) return std::nullopt;
  // Next time, any one worker may find all of the candidates.
  for (CollisionWorker& worker : workspace.workers) worker.found.reserve(found.size() + 64);
  find_for_crowded(objects, workspace.crowds, found);
  sort_candidates(found, workspace.spare_candidates);
  const auto is_same = [](const Candidate& x, const Candidate& y) { return x.colliders == y.colliders; };
  if (periodic) found.resize(static_cast<u32>(std::unique(found.begin(), found.end(), is_same) - found.begin()));
  return found;
}

std::span<const Candidate> find_candidates_in_crowds(Objects& objects, CollisionWorkspace& workspace) {
  workspace.moved.clear();
  for (u32 index = 0; index < objects.proxies.size(); ++index) {
    objects.proxies[index].flags.set(ProxyFlag::Moved);
    if (!workspace.crowds.holds(index)) workspace.moved.push_back(index);
  }
  const std::span<const Candidate> found = find_candidates(objects, workspace).value_or(std::span<const Candidate>{});
  for (const Crowds::Member& member : workspace.crowds.members()) workspace.moved.push_back(member.proxy);
  return found;
}

}  // namespace carom::core
