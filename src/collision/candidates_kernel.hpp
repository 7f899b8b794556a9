// Finds what the moved proxies overlap. The trees are searched once for each leaf rather than for each proxy.
#pragma once

#include "bodies/filters.hpp"
#include "collision/proxies.hpp"

CAROM_LANES_BEGIN

CAROM_INLINE u32 lowest_bit(u32 set) { return static_cast<u32>(std::countr_zero(set)); }

/// Calls `visit(index, leaf, leaf_box)` for each leaf that `box` overlaps. If `filters` has one for each node, it
/// leaves out those that cannot meet the node `own`.
template <class Visit>
CAROM_INLINE void search_leaves(const BoxTree& tree, const Bounds& box, const CollisionFilter* filters, u32 own,
                                Visit visit) {
  if (tree.root() == none) return;
  if (tree.node(tree.root()).height == 0) {
    visit(tree.root(), tree.node(tree.root()), box);
    return;
  }
  std::array<u32, BoxTree::stack_size> stack;
  u32 depth = 0;
  stack[depth++] = tree.root();
  while (depth > 0) {
    const TreeNode& node = tree.node(stack[--depth]);
    for (u32 slots = overlapped_slots(node, box); slots != 0; slots &= slots - 1) {
      const u32 slot = lowest_bit(slots);
      if (filters != nullptr && !colliders_meet(filters[own], filters[node.children[slot]])) continue;
      if (node.height == 1) {
        visit(node.children[slot], tree.node(node.children[slot]), node.box(slot));
      } else {
        stack[depth++] = node.children[slot];
      }
    }
  }
}

/// Bit `8 * i + j` says that slot `i` of `leaf`, which is among `slots`, overlaps slot `j` of `other`.
CAROM_INLINE u64 overlapping_slots(const TreeNode& leaf, u32 slots, const TreeNode& other) {
  u64 overlapping = 0;
  for (; slots != 0; slots &= slots - 1) {
    const u32 slot = lowest_bit(slots);
    overlapping |= u64{overlapped_slots(other, leaf.box(slot))} << (8 * slot);
  }
  return overlapping;
}

/// A `Hasty` proxy is searched for in every step, so its solid pairs are not needed unless they can meet in this step.
/// An `Unusual` pair is always needed: its bodies may pass through each other, and are then tested after the solver.
CAROM_INLINE bool is_fleeting(Flags<ProxyFlag> either) {
  return (either.bits & either.mask(ProxyFlag::Hasty, ProxyFlag::Pushed, ProxyFlag::Trigger, ProxyFlag::Unusual)) ==
         either.mask(ProxyFlag::Hasty, ProxyFlag::Pushed);
}

/// Writes without branching, since whether a candidate is wanted is hard to predict.
CAROM_INLINE void offer(Candidate*& next, u32 collider_a, u32 proxy_a, u32 collider_b, u32 proxy_b, bool wanted) {
  const bool in_order = collider_a < collider_b;
  const u64 forward = u64{collider_a} << 32 | collider_b;
  const u64 backward = u64{collider_b} << 32 | collider_a;
  const u32 exchange = (proxy_a ^ proxy_b) & (in_order ? 0 : none);
  *next = {forward < backward ? forward : backward, proxy_a ^ exchange, proxy_b ^ exchange};
  next += wanted ? 1 : 0;
}

/// Calls `offer_pair(next, item, other_item)` for each bit of `overlapping`.
template <class OfferPair>
CAROM_INLINE void offer_all(u64 overlapping, const TreeNode& leaf, const TreeNode& other, Array<Candidate>& found,
                            OfferPair offer_pair) {
  if (overlapping == 0) return;
  found.reserve(found.size() + TreeNode::width * TreeNode::width);
  Candidate* next = found.end();
  for (; overlapping != 0; overlapping &= overlapping - 1) {
    const auto bit = static_cast<u32>(std::countr_zero(overlapping));
    offer_pair(next, leaf.children[bit / 8], other.children[bit % 8]);
  }
  found.resize(static_cast<u32>(next - found.begin()));
}

inline void find_candidates(const Objects& objects, const CollisionWorkspace& workspace, u32 begin, u32 end,
                            Array<Candidate>& found) {
  const Proxy* proxies = objects.proxies.data();
  const CollisionFilter* filters = objects.moving_filters.of(objects.moving);
  const auto offer_moving = [&](Candidate*& next, u32 first, u32 second) {
    const Proxy& a = proxies[first];
    const Proxy& b = proxies[second];
    if (filters != nullptr && !groups_meet(filter_of(objects, a), filter_of(objects, b))) return;
    const int needed =
        int{!is_fleeting({a.flags.bits | b.flags.bits})} | int{can_meet(a.box, b.box, a.travel - b.travel)};
    offer(next, a.collider, first, b.collider, second,
          (needed & int{a.awake_body != b.awake_body} & int{layers_meet(a, b)}) != 0);
  };
  const auto offer_resting = [&](Candidate*& next, u32 proxy, u32 collider) {
    const ColliderRecord& b = objects.colliders[collider];
    offer(next, proxies[proxy].collider, proxy, collider, none,
          layers_meet(proxies[proxy], b) && !is_left_to_arcade(objects, proxies[proxy], b));
  };

  for (u32 i = begin; i < end && found.size() <= workspace.most_candidates; ++i) {
    const u32 index = workspace.moved_leaves[i];
    const TreeNode& leaf = objects.moving.node(index);
    const u32 moved = workspace.moved_slots[index];
    Bounds box = empty_bounds;
    for (u32 slots = moved; slots != 0; slots &= slots - 1) box = merged(box, leaf.box(lowest_bit(slots)));

    search_leaves(objects.moving, box, filters, index,
                  [&](u32 other_index, const TreeNode& other, const Bounds& other_box) {
                    // If both proxies moved, the one that is earlier in the tree reports the pair.
                    constexpr u64 every_row = 0x0101010101010101;
                    constexpr u64 up_to_diagonal = 0xff7f3f1f0f070301;
                    const u32 also_moved = workspace.moved_slots[other_index];
                    if (other_index < index && also_moved == 0xff) return;
                    const u64 earlier = other_index < index ? ~u64{0} : other_index == index ? up_to_diagonal : 0;
                    const u64 overlapping = overlapping_slots(leaf, moved & overlapped_slots(leaf, other_box), other);
                    offer_all(overlapping & ~(earlier & (also_moved * every_row)), leaf, other, found, offer_moving);
                  });
    search_leaves(objects.resting, box, nullptr, index, [&](u32, const TreeNode& other, const Bounds& other_box) {
      offer_all(overlapping_slots(leaf, moved & overlapped_slots(leaf, other_box), other), leaf, other, found,
                offer_resting);
    });
  }
}

CAROM_LANES_END
