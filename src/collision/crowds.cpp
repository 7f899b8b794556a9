#include "collision/crowds.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "collision/pairs.hpp"

namespace carom::core {

namespace {

const Bounds& exact_box(const Objects& objects, const ColliderRecord& collider) {
  return collider.proxy == none ? collider.resting_box : objects.proxies[collider.proxy].tight;
}

Bounds middle_of(const Bounds& box) { return {center_of(box), center_of(box)}; }

// Colliders do not share a spot if one only rests on the other, or if they differ much in size.
bool shares_spot(const Objects& objects, const ColliderRecord& a, const ColliderRecord& b) {
  const Bounds& box_a = exact_box(objects, a);
  const Bounds& box_b = exact_box(objects, b);
  if (a.owner == b.owner || a.layer != b.layer || a.is_trigger() != b.is_trigger() ||
      !contains(box_a, middle_of(box_b)) || !contains(box_b, middle_of(box_a)) ||
      objects.bodies[a.owner].type != objects.bodies[b.owner].type) {
    return false;
  }
  const Piece& piece_a = a.outline.piece;
  const Piece& piece_b = b.outline.piece;
  const float depth = min(piece_a.depth, piece_b.depth);
  if (length(apply(frame_of(objects, a), piece_a.frame.position) -
             apply(frame_of(objects, b), piece_b.frame.position)) < depth)
    return true;
  const float gap =
      collide(piece_a, frame_of(objects, a), piece_b, frame_of(objects, b), objects.tolerances.overlap).gap;
  return gap <= -0.5f * depth;
}

// A resting collider counts only other resting colliders, so that the result is the same throughout a step.
bool is_packed(const Objects& objects, const ColliderRecord& collider) {
  const Bounds middle = middle_of(exact_box(objects, collider));
  u32 count = 0;
  const auto completes = [&](u32 other) {
    return shares_spot(objects, collider, objects.colliders[other]) && ++count == least_packed;
  };
  const auto proxy_completes = [&](u32 proxy) { return completes(objects.proxies[proxy].collider); };
  return (collider.proxy != none && objects.moving.any_of(middle, proxy_completes)) ||
         objects.resting.any_of(middle, completes);
}

// Tries the neighbours in the sorted list. A tree search would visit much of a large crowd before it reached them.
bool is_packed_by_neighbours(const Objects& objects, std::span<const Crowds::Member> sorted, u32 index) {
  constexpr u32 reach = 4 * least_packed;
  const ColliderRecord& collider = objects.colliders[sorted[index].collider];
  u32 count = 0;
  for (u32 distance = 1; distance <= reach && count < least_packed; ++distance) {
    for (const u32 other : {index - distance, index + distance}) {
      if (other < sorted.size() && shares_spot(objects, collider, objects.colliders[sorted[other].collider])) ++count;
    }
    if (count == 0 && distance == squad_size) break;
  }
  return count >= least_packed;
}

// The bits of the two coordinates, interleaved.
u64 place_on_curve(Vec2 point, float cell) {
  constexpr float farthest = 1e9f;
  u64 place = 0;
  for (const float coordinate : {point.x, point.y}) {
    u64 bits = static_cast<u32>(static_cast<int>(std::floor(clamp(coordinate / cell, -farthest, farthest)))) ^ 1U << 31;
    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    place = place << 1 | ((bits | bits << 1) & 0x5555555555555555);
  }
  return place;
}

// How many pairs have the same `a` as the first. The stride doubles, so that a floor's long run is not scanned in full.
std::size_t length_of_run(std::span<const Pair> pairs) {
  std::size_t last = 0;
  for (std::size_t stride = 1; stride > 0;) {
    const bool goes_on = last + stride < pairs.size() && pairs[last + stride].a == pairs[0].a;
    if (goes_on) last += stride;
    stride = goes_on ? 2 * stride : stride / 2;
  }
  return last + 1;
}

// These trees are arrays: the root is node 1, the children of node n are 2n and 2n + 1, and the second half is leaves.
// They store filters, so a heap that does not collide with itself is not searched pair by pair.
template <class Node>
void refit_node(Array<Node>& tree, u32 node) {
  const Node& left = tree[2 * node];
  const Node& right = tree[2 * node + 1];
  tree[node] = {merged(left.box, right.box), left.filter};
  tree[node].filter.include(right.filter);
}

// Whether `test(leaf)` holds for any leaf that is `wanted`. The ancestors of such a leaf must be wanted too.
template <class Node, class Wanted, class Test>
bool any_leaf(const Array<Node>& tree, Wanted wanted, Test test) {
  const u32 leaves = tree.size() / 2;
  for (u32 node = 1;;) {
    const bool enters = wanted(tree[node]);
    if (enters && node < leaves) {
      node *= 2;
      continue;
    }
    if (enters && test(node - leaves)) return true;
    node >>= std::countr_one(node);
    if (node++ == 0) return false;
  }
}

}  // namespace

// A crowd's pairs are listed under its packed colliders, so any excess over `couples_per_member` shows up as long runs
// of pairs with the same `a`.
bool may_need_thinning(const Objects& objects, std::span<const Pair> pairs) {
  const auto overruns = [&](auto counts) {
    std::size_t excess = 0;
    for (std::size_t i = couples_per_member; i < pairs.size() && excess + pairs.size() - i > couples_per_heap; ++i) {
      if (pairs[i].a != pairs[i - couples_per_member].a) continue;
      const std::size_t rest = length_of_run(pairs.subspan(i));
      if (counts(pairs[i].a)) excess += rest;
      i += rest - 1;
    }
    return excess > couples_per_heap;
  };
  // A floor has a long run too, but `is_packed` costs a tree search, so the runs are first tested without it.
  return overruns([](u32 /*collider*/) { return true; }) &&
         overruns([&](u32 collider) { return is_packed(objects, objects.colliders[collider]); });
}

void Crowds::divide(const Objects& objects) {
  members_.clear();
  list_packed(objects);
  if (packed_.empty()) return;
  plant_trees(objects);
  squads_.fill(objects.proxies.size(), {});
  resting_.fill(objects.colliders.end(), {});
  for (u32 first = 0; first < packed_.size(); ++first) {
    const Bounds& box = ungathered_[all_.size() / 2 + first].box;
    if (box.min.x > box.max.x) continue;
    gather_crowd(first);
    if (is_over_budget(objects)) form_squads();
  }
}

void Crowds::list_packed(const Objects& objects) {
  packed_.clear();
  for (u32 index = 0; index < objects.proxies.size(); ++index) {
    const Proxy& proxy = objects.proxies[index];
    if (couples_ == Couples::Obstacles && proxy.flags.has(ProxyFlag::Trigger)) continue;
    packed_.push_back({place_on_curve(center_of(proxy.tight), objects.tolerances.slop), proxy.collider, index});
  }
  sort_items(packed_, [](const Member& x, const Member& y) {
    return std::pair(x.place, x.collider) < std::pair(y.place, y.collider);
  });
  for (u32 index = 0; index < packed_.size(); ++index) {
    Member& member = packed_[index];
    if (!is_packed_by_neighbours(objects, packed_, index) && !is_packed(objects, objects.colliders[member.collider]))
      member.proxy = none;
  }
  packed_.erase_if([](const Member& member) { return member.proxy == none; });
}

void Crowds::plant_trees(const Objects& objects) {
  const u32 leaves = std::bit_ceil(packed_.size());
  all_.fill(2 * leaves, {});
  for (u32 index = 0; index < packed_.size(); ++index) {
    const Proxy& proxy = objects.proxies[packed_[index].proxy];
    const bool looks = couples_ == Couples::Contacts || proxy.flags.has(ProxyFlag::Arcade);
    all_[leaves + index] = {proxy.tight, {proxy.layer, looks ? proxy.mask : 0, filter_of(objects, proxy).group}};
  }
  for (u32 node = leaves - 1; node > 0; --node) refit_node(all_, node);
  ungathered_.assign(all_);
}

bool Crowds::meets(const Node& node, const Node& other) const {
  return couples_ == Couples::Contacts ? colliders_meet(node.filter, other.filter) : seeks(node.filter, other.filter);
}

// Each member leaves the tree once it is found, so the cost grows with a crowd's members and not with its couples.
void Crowds::gather_crowd(u32 first) {
  const u32 leaves = all_.size() / 2;
  const auto take = [&](u32 index) {
    crowd_.push_back(index);
    ungathered_[leaves + index] = {};
    for (u32 node = (leaves + index) / 2; node > 0; node /= 2) refit_node(ungathered_, node);
    return false;
  };
  crowd_.clear();
  take(first);
  for (u32 next = 0; next < crowd_.size(); ++next) {
    const Node& member = all_[leaves + crowd_[next]];
    // Pellets that pass through each other still form one crowd, since they all hit the same resting heap.
    const auto is_linked = [&](const Node& other) {
      return overlaps(member.box, other.box) &&
             ((member.filter.layer & other.filter.layer) != 0 || meets(member, other) || meets(other, member));
    };
    any_leaf(ungathered_, is_linked, take);
  }
}

// Counting stops at the budget. The count only rises, so the order of the search does not matter.
bool Crowds::is_over_budget(const Objects& objects) {
  const u32 allowance = couples_per_member * crowd_.size();
  const auto is_solved = [&](u32 index) { return objects.proxies[packed_[index].proxy].flags.has(ProxyFlag::Pushed); };
  // A crowd that is too small ever to pass the usual budget all meets, whatever it is made of.
  const bool is_heap = couples_ == Couples::Contacts &&
                       u64{crowd_.size()} * (crowd_.size() - 1) / 2 > couples_per_crowd + allowance &&
                       std::all_of(crowd_.begin(), crowd_.end(), is_solved);
  u32 budget = (is_heap ? couples_per_heap : couples_per_crowd) + allowance;
  return std::any_of(crowd_.begin(), crowd_.end(), [&](u32 index) {
    const Node& member = all_[all_.size() / 2 + index];
    const Proxy& proxy = objects.proxies[packed_[index].proxy];
    const auto is_met = [&](const Node& other) { return overlaps(member.box, other.box) && meets(member, other); };
    const auto is_last_awake = [&](u32 other) {
      return (other > index || couples_ == Couples::Obstacles) &&
             objects.proxies[packed_[other].proxy].awake_body != proxy.awake_body && budget-- == 0;
    };
    const auto is_last_resting = [&](u32 collider) {
      const ColliderRecord& other = objects.colliders[collider];
      if (!colliders_meet(member.filter, other) || is_left_to_arcade(objects, proxy, other) ||
          !is_packed_at_rest(objects, collider))
        return false;
      // A resting collider is not a member, but has the same allowance of couples as a member.
      Resting& resting = resting_[collider];
      if (std::exchange(resting.crowd, crowd_[0]) != crowd_[0]) resting.couples = 0;
      return ++resting.couples > couples_per_member && budget-- == 0;
    };
    return any_leaf(all_, is_met, is_last_awake) ||
           (couples_ == Couples::Contacts && objects.resting.any_of(proxy.tight, is_last_resting));
  });
}

// Squads are counted off from the crowd's own first member, so that no other crowd shifts them.
void Crowds::form_squads() {
  sort_items(crowd_);
  for (u32 first = 0; first < crowd_.size(); first += squad_size) {
    const Squad squad{members_.size(), std::min(squad_size, crowd_.size() - first)};
    for (u32 i = first; i < first + squad.size; ++i) squads_[members_.push_back(packed_[crowd_[i]]).proxy] = squad;
  }
}

bool Crowds::is_packed_at_rest(const Objects& objects, u32 collider) {
  std::optional<bool>& packed = resting_[collider].packed;
  if (!packed) packed = is_packed(objects, objects.colliders[collider]);
  return *packed;
}

std::span<const Crowds::Member> Crowds::squad_of(u32 proxy) const {
  if (!holds(proxy)) return {};
  return members().subspan(squads_[proxy].first, squads_[proxy].size);
}

bool Crowds::separates(const Objects& objects, u32 collider_a, u32 proxy_a, u32 collider_b, u32 proxy_b) {
  if (proxy_a != none && proxy_b != none)
    return holds(proxy_a) && holds(proxy_b) && squads_[proxy_a].first != squads_[proxy_b].first;
  return holds(std::min(proxy_a, proxy_b)) && is_packed_at_rest(objects, proxy_a == none ? collider_a : collider_b);
}

}  // namespace carom::core
