#include "cutting/grouping.hpp"

#include <map>

#include "base/disjoint_sets.hpp"
#include "base/sort.hpp"
#include "geometry/distance.hpp"

namespace carom::core {

namespace {

/// Two convex pieces of two fragments, which touch.
struct Joining {
  u32 a;
  u32 b;
  Point center_a;
  Point center_b;
};

bool can_hold(const ColliderRecord& collider) {
  return !collider.is_trigger() && tiles_of(collider.outline) == nullptr;
}

std::vector<Joining> find_joinings(const Objects& objects, const std::vector<Fragment>& fragments) {
  struct Placed {
    Bounds box;
    u32 fragment;
    Convex shape;
  };
  std::vector<Placed> pieces;
  for (u32 i = 0; i < fragments.size(); ++i) {
    const ColliderRecord& record = objects.colliders[fragments[i].collider];
    if (!fragments[i].shape && !can_hold(record)) continue;
    const Mapping map = shape_to_owner(objects, record);
    const Outline outline = fragments[i].shape ? build_outline(*fragments[i].shape, {narrow(map.x), narrow(map.y)},
                                                               narrow(map.origin), Heap())
                                               : record.outline;
    for (const Piece& piece : outline.pieces())
      pieces.push_back({grown(bounds_of(piece, {}), objects.tolerances.slop), i, Convex(piece, {})});
  }
  std::vector<std::pair<float, u32>> order;
  order.reserve(pieces.size());
  for (u32 i = 0; i < pieces.size(); ++i) order.emplace_back(pieces[i].box.min.x, i);
  sort_items(order);
  std::vector<Joining> joinings;
  for (auto first = order.begin(); first != order.end(); ++first) {
    const Placed& a = pieces[first->second];
    for (auto second = first + 1; second != order.end() && second->first <= a.box.max.x; ++second) {
      const Placed& b = pieces[second->second];
      if (a.fragment != b.fragment && overlaps(a.box, b.box) &&
          gap_between(a.shape, b.shape).distance <= wide(objects.tolerances.slop)) {
        joinings.push_back({a.fragment, b.fragment, a.shape.origin, b.shape.origin});
      }
    }
  }
  return joinings;
}

// A piece beside a slit is convex and so lies on one side of it, with its centre.
bool is_across(const Joining& joining, const Slit& slit) {
  const Point line = slit.to - slit.from;
  return (cross(line, joining.center_a - slit.from) > 0) != (cross(line, joining.center_b - slit.from) > 0) &&
         std::max(dot(line, joining.center_a - slit.from), dot(line, joining.center_b - slit.from)) >= 0 &&
         std::min(dot(line, joining.center_a - slit.to), dot(line, joining.center_b - slit.to)) <= 0;
}

bool have_one_collider(const std::vector<Fragment>& fragments) {
  return std::ranges::all_of(fragments, [&](const Fragment& each) { return each.collider == fragments[0].collider; });
}

// The sets by their lowest members, the heaviest first.
std::vector<u32> by_weight(const Objects& objects, const std::vector<Fragment>& fragments, DisjointSets& sets) {
  std::vector<double> weights(fragments.size());
  std::vector<u32> roots;
  for (u32 i = 0; i < fragments.size(); ++i) {
    weights[sets.find(i)] += weight_of(objects, fragments[i]);
    if (sets.find(i) == i) roots.push_back(i);
  }
  sort_items(roots, [&](u32 a, u32 b) { return std::pair(weights[b], a) < std::pair(weights[a], b); });
  return roots;
}

// A trigger holds nothing together, and goes with the solid whose centre is nearest.
void attach_triggers(const Objects& objects, const std::vector<Fragment>& fragments, DisjointSets& before,
                     DisjointSets& after) {
  const auto is_passive = [&](u32 i) {
    return !fragments[i].shape && !can_hold(objects.colliders[fragments[i].collider]);
  };
  for (u32 i = 0; i < fragments.size(); ++i) {
    if (!is_passive(i) || tiles_of(objects.colliders[fragments[i].collider].outline) != nullptr) continue;
    std::pair nearest{infinity, i};
    for (u32 other = 0; other < fragments.size(); ++other) {
      if (!is_passive(other))
        nearest = std::min(nearest, {length(fragments[other].centroid - fragments[i].centroid), other});
    }
    before.unite(i, nearest.second);
    after.unite(i, nearest.second);
  }
}

}  // namespace

u32 branch_of(const Objects& objects, u32 owner, u32 collider) {
  u32 body = objects.colliders[collider].holder;
  if (body == owner) return none;
  while (objects.bodies[body].parent != owner) body = objects.bodies[body].parent;
  return body;
}

double weight_of(const Objects& objects, const Fragment& fragment) {
  constexpr double trifle = 1e-20;
  const ColliderRecord& record = objects.colliders[fragment.collider];
  const double density = record.is_trigger() ? 0 : wide(record.density);
  return std::max(density, trifle) * std::max(fragment.area, trifle);
}

void group_by_touch(const Objects& objects, Breakup& breakup, std::span<const Slit> slits) {
  std::vector<Fragment>& fragments = breakup.fragments;
  for_each_collider(objects, breakup.owner, [&](u32 collider) {
    const Area& area = objects.colliders[collider].outline.area;
    if (std::ranges::find(breakup.cut, collider) == breakup.cut.end())
      fragments.push_back({.collider = collider, .area = wide(area.area), .centroid = wide(area.centroid)});
  });
  DisjointSets before(fragments.size());
  DisjointSets after(fragments.size());
  std::map<u32, u32> first_of_collider;
  std::map<u32, u32> first_of_branch;
  for (u32 i = 0; i < fragments.size(); ++i) {
    before.unite(i, first_of_collider.try_emplace(fragments[i].collider, i).first->second);
    const u32 branch = branch_of(objects, breakup.owner, fragments[i].collider);
    if (fragments[i].shape || branch == none) continue;
    const u32 first = first_of_branch.try_emplace(branch, i).first->second;
    before.unite(i, first);
    after.unite(i, first);
  }
  if (first_of_collider.size() > 1) {
    // What was joined through a collider that is now gone was one before, too.
    std::vector<Fragment> old = fragments;
    for (const u32 collider : breakup.cut) old.push_back({.collider = collider});
    DisjointSets through_old(old.size());
    for (const Joining& joining : find_joinings(objects, old)) {
      through_old.unite(joining.a, joining.b);
      if (std::max(joining.a, joining.b) >= fragments.size()) continue;
      const u32 a = fragments[joining.a].collider;
      const u32 b = fragments[joining.b].collider;
      const bool can_part = objects.colliders[a].breakable && objects.colliders[b].breakable;
      if (a != b &&
          !(can_part && std::ranges::any_of(slits, [&](const Slit& slit) { return is_across(joining, slit); })))
        after.unite(joining.a, joining.b);
    }
    for (u32 i = 0; i < fragments.size(); ++i) before.unite(i, through_old.find(i));
    attach_triggers(objects, fragments, before, after);
  }
  std::vector<u32> groups(fragments.size());
  std::vector<bool> has_stayer(fragments.size());
  for (const u32 root : by_weight(objects, fragments, after)) {
    groups[root] = has_stayer[before.find(root)] ? breakup.groups++ : 0;
    has_stayer[before.find(root)] = true;
  }
  for (u32 i = 0; i < fragments.size(); ++i) fragments[i].group = groups[after.find(i)];
}

void group_by_site(const Objects& objects, Breakup& breakup, u32 wanted, bool replaces) {
  std::vector<Fragment>& fragments = breakup.fragments;
  DisjointSets sets(fragments.size());
  auto count = static_cast<u32>(fragments.size());
  const bool is_plain = count <= wanted && have_one_collider(fragments);
  const std::vector<Joining> joinings = is_plain ? std::vector<Joining>() : find_joinings(objects, fragments);
  for (const Joining& each : joinings) {
    if (fragments[each.a].site == fragments[each.b].site && sets.unite(each.a, each.b)) --count;
  }
  std::vector<u32> order = by_weight(objects, fragments, sets);
  for (auto lightest = order.rbegin(); count > wanted && lightest != order.rend(); ++lightest) {
    // Of the neighbours, one that shares a side has nearer pieces than one that shares a corner.
    const Joining* best = nullptr;
    for (const Joining& each : joinings) {
      if ((sets.find(each.a) == sets.find(*lightest)) == (sets.find(each.b) == sets.find(*lightest))) continue;
      if (best == nullptr || length(each.center_a - each.center_b) < length(best->center_a - best->center_b))
        best = &each;
    }
    if (best != nullptr && sets.unite(best->a, best->b)) --count;
  }
  std::vector<u32> groups(fragments.size());
  for (const u32 root : by_weight(objects, fragments, sets))
    groups[root] = std::exchange(replaces, false) ? 0 : breakup.groups++;
  for (u32 i = 0; i < fragments.size(); ++i) fragments[i].group = groups[sets.find(i)];
  for_each_collider(objects, breakup.owner, [&](u32 collider) {
    const Area& area = objects.colliders[collider].outline.area;
    if (objects.bodies[breakup.owner].is_free() && std::ranges::find(breakup.cut, collider) == breakup.cut.end())
      fragments.push_back({.collider = collider, .area = wide(area.area), .centroid = wide(area.centroid)});
  });
}

}  // namespace carom::core
