#include "collision/broad_phase.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "collision/candidates.hpp"
#include "collision/proxies.hpp"

namespace carom::core {

namespace {

Pair pair_of(const Candidate& found) {
  return {
      static_cast<u32>(found.colliders >> 32), static_cast<u32>(found.colliders), 0, 0, found.proxy_a, found.proxy_b};
}

void set_kind(Pair& pair, PieceKind a, PieceKind b) {
  pair.flags.set(PairFlag::Flipped, a < b);
  pair.kind = static_cast<u8>(manifold_kind(std::max(a, b), std::min(a, b))) & 15U;
}

// A fast path of `classify` that reads only the proxies, and covers most new pairs. Returns whether it applied.
bool classify_plainly(const Objects& objects, Pair& pair) {
  if (pair.proxy_a == none || pair.proxy_b == none) return false;
  const Proxy& a = objects.proxies[pair.proxy_a];
  const Proxy& b = objects.proxies[pair.proxy_b];
  const Flags<ProxyFlag> both{a.flags.bits & b.flags.bits};
  const Flags<ProxyFlag> either{a.flags.bits | b.flags.bits};
  if (!both.has(ProxyFlag::Pushed) || either.has(ProxyFlag::Unusual) || both.has(ProxyFlag::Related)) return false;
  pair.flags.set(PairFlag::Bouncy, either.has(ProxyFlag::Bouncy));
  set_kind(pair, a.kind, b.kind);
  return true;
}

bool both_repeat(const Objects& objects, const ColliderRecord& a, const ColliderRecord& b) {
  return repeats(objects, a.owner) && repeats(objects, b.owner);
}

// Whether the two colliders may have several pairs between them.
bool has_many_pairs(const Objects& objects, const ColliderRecord& a, const ColliderRecord& b) {
  return a.outline.is_compound() || b.outline.is_compound() || both_repeat(objects, a, b);
}

bool has_trigger_tiles(const ColliderRecord& collider) {
  const TileGrid* grid = tiles_of(collider.outline);
  return grid != nullptr && grid->set->any_trigger;
}

/// Builds the next list of pairs from the last one and the candidates, both in order.
class Merge {
 public:
  Merge(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace)
      : objects_(objects), pairs_(pairs), workspace_(workspace), next_(workspace.spare_pairs) {}

  void run(std::span<const Candidate> found) {
    next_.clear();
    next_.reserve(std::max(pairs_.awake.size(), static_cast<u32>(found.size())));
    const Pair* old = pairs_.awake.begin();
    const Pair* const end = pairs_.awake.end();
    const auto take_group = [&](u64 colliders) {
      const Pair* first = old;
      while (old != end && old->colliders() == colliders) ++old;
      return std::span(first, old);
    };
    for (const Candidate& candidate : found) {
      while (old != end && old->colliders() < candidate.colliders) carry_over(take_group(old->colliders()));
      const Pair pair = pair_of(candidate);
      renew(pair, flags_of(pair), take_group(candidate.colliders));
    }
    while (old != end) carry_over(take_group(old->colliders()));
    pairs_.awake.swap(next_);
    pairs_.any_compound = seen_.has(PairFlag::Compound);
    pairs_.any_sensor = seen_.has(PairFlag::Sensor);
    pairs_.any_zone = seen_.has(PairFlag::Zone);
    pairs_.any_compound_sensor = compound_sensor_;
  }

 private:
  [[nodiscard]] u32 proxy_now(u32 collider, u32 proxy) const {
    const bool holds = proxy < objects_.proxies.size() && objects_.proxies[proxy].collider == collider;
    return holds ? proxy : objects_.colliders[collider].proxy;
  }

  [[nodiscard]] Flags<ProxyFlag> flags_of(const Pair& pair) const {
    return {(pair.proxy_a == none ? 0 : objects_.proxies[pair.proxy_a].flags.bits) |
            (pair.proxy_b == none ? 0 : objects_.proxies[pair.proxy_b].flags.bits)};
  }

  void emit(const Pair& pair) {
    next_.push_back(pair);
    seen_.bits |= pair.flags.bits;
  }

  // Handles the existing pairs of two colliders that are not among the candidates.
  void carry_over(std::span<const Pair> group) {
    const Pair& first = group.front();
    const Pair now{first.a, first.b, 0, 0, proxy_now(first.a, first.proxy_a), proxy_now(first.b, first.proxy_b)};
    if (now.proxy_a == none && now.proxy_b == none) {
      for (const Pair& pair : group) {
        if (pair.matters()) rest_pair(objects_, pairs_, pair);
      }
      return;
    }
    const Flags<ProxyFlag> either = flags_of(now);
    if (!either.has(ProxyFlag::Moved) || std::any_of(group.begin(), group.end(), [](auto& p) { return p.matters(); })) {
      renew(now, either, group);
    }
  }

  void renew(Pair now, Flags<ProxyFlag> either, std::span<const Pair> group) {
    const bool changed = either.has(ProxyFlag::Changed);
    if (group.size() == 1 && !changed && !group[0].flags.has(PairFlag::Compound)) {
      keep(group[0], now, false);
      return;
    }
    if (!has_many_pairs(objects_, objects_.colliders[now.a], objects_.colliders[now.b])) {
      const auto is_present = [&](const Pair& pair) { return pair.parts() == now.parts() && pair.image == 0; };
      if (std::none_of(group.begin(), group.end(), is_present)) {
        classify(objects_, now);
        emit(now);
      }
      for (const Pair& pair : group) {
        if (is_present(pair) || pair.matters()) keep(pair, now, changed);
      }
      return;
    }
    renew_compound(now, changed, group);
  }

  void keep(Pair pair, const Pair& now, bool changed) {
    pair.proxy_a = now.proxy_a;
    pair.proxy_b = now.proxy_b;
    if (changed) reconsider(pair);
    emit(pair);
  }

  void reconsider(Pair& pair) {
    if (pair.contact != none || (pair.flags.has(PairFlag::Zone) && pair.matters())) {
      disturb(objects_, pair.a, workspace_.disturbed);
      disturb(objects_, pair.b, workspace_.disturbed);
    }
    pair.flags.clear(PairFlag::Kept);
    classify(objects_, pair);
    if (pair.flags.has(PairFlag::Idle)) pair.flags.clear(PairFlag::Touching);
    if (pair.contact != none && pair.flags.has(PairFlag::Idle, PairFlag::Sensor)) {
      pairs_.free_contacts.push_back(std::exchange(pair.contact, none));
    }
  }

  // A compound's pieces are chosen afresh in each step, by the exact boxes.
  void renew_compound(const Pair& now, bool changed, std::span<const Pair> group) {
    Pair whole = now;
    whole.part_a = whole.part_b = none;
    classify(objects_, whole);
    emit(whole);
    compound_sensor_ |= whole.flags.has(PairFlag::Compound) &&
                        (whole.flags.has(PairFlag::Sensor, PairFlag::Trigger) || is_sided(now.a) || is_sided(now.b));
    Array<Pair>& listed = workspace_.part_pairs;
    listed.clear();
    if (whole.flags.has(PairFlag::Compound))
      list_parts(now, whole.flags.has(PairFlag::Arcade) && whole.flags.has(PairFlag::Sensor));

    auto old = group.begin();
    for (Pair pair : listed) {
      for (; old != group.end() && *old < pair; ++old) {
        if (old->matters()) keep(*old, now, changed);
      }
      if (old != group.end() && !(pair < *old)) {
        keep(*old++, now, changed);
      } else {
        classify(objects_, pair);
        emit(pair);
      }
    }
    for (; old != group.end(); ++old) {
      if (old->matters()) keep(*old, now, changed);
    }
  }

  [[nodiscard]] bool is_sided(u32 collider) const {
    const ColliderRecord& record = objects_.colliders[collider];
    const TileGrid* grid = tiles_of(record.outline);
    return record.sides.is_partial() || (grid != nullptr && grid->set->any_sided);
  }

  // How far the outline of one side strays from a straight path in this step.
  [[nodiscard]] float slack_of(u32 index) const {
    if (index == none) return 0;
    const Proxy& proxy = objects_.proxies[index];
    const Vec2 most = max(proxy.tight.min - proxy.box.min, proxy.box.max - proxy.tight.max);
    return max(most.x, most.y);
  }

  void list_parts(Pair pair, bool only_triggers) {
    const ColliderRecord& a = objects_.colliders[pair.a];
    const ColliderRecord& b = objects_.colliders[pair.b];
    const Reach reach_a = reach_of(objects_, pair.a, pair.proxy_a);
    const Reach reach_b = reach_of(objects_, pair.b, pair.proxy_b);
    const Vec2 travel = reach_b.travel - reach_a.travel;
    const Images images =
        both_repeat(objects_, a, b) ? images_near(objects_, reach_a.box, swept(reach_b.box, travel), 0) : Images{};
    Array<Pair>& listed = workspace_.part_pairs;
    for (int image = images.first; image <= images.last; ++image) {
      const Bounds box_b = image_of(objects_, reach_b.box, image);
      if (!can_meet(box_b, reach_a.box, travel)) continue;
      if (!colliders_meet(a, b) || !bodies_meet(objects_, a.owner, b.owner)) return;
      pair.image = static_cast<std::int8_t>(image);
      const Transform frame_a = frame_of(objects_, a);
      const Transform frame_b = image_of(objects_, frame_of(objects_, b), image);
      const float slack_a = slack_of(pair.proxy_a) + box_margin(objects_.tolerances);
      const float slack = slack_a + slack_of(pair.proxy_b);
      search_parts(a.outline, seen_from(frame_a, grown(swept(box_b, travel), slack_a)), Tiles::All, [&](u32 part_a) {
        pair.part_a = part_a;
        const Bounds box = grown(swept(bounds_of(piece_at(a.outline, part_a), frame_a), -travel), slack);
        search_parts(b.outline, seen_from(frame_b, box), Tiles::All, [&](u32 part_b) {
          pair.part_b = part_b;
          if (!only_triggers || surface_of(a, part_a).trigger || surface_of(b, part_b).trigger) listed.push_back(pair);
        });
      });
    }
    if (!std::is_sorted(listed.begin(), listed.end())) sort_items(listed);
  }

  Objects& objects_;
  PairCache& pairs_;
  CollisionWorkspace& workspace_;
  Array<Pair>& next_;
  Flags<PairFlag> seen_{};
  bool compound_sensor_ = false;
};

// The merge for a step in which nothing was edited and no compound is near anything. It does not branch on which list
// comes next, since that cannot be predicted. Returns false, having changed nothing, if it meets a compound.
bool merge_plainly(const Objects& objects, PairCache& pairs, CollisionWorkspace& workspace,
                   std::span<const Candidate> found) {
  Array<Pair>& next = workspace.spare_pairs;
  const u8* has_moved = workspace.has_moved.data();
  // Every pair is written, and the output position advances only if the pair is kept.
  const auto stays = [&](const Pair& pair) {
    return (((has_moved[pair.proxy_a + 1] | has_moved[pair.proxy_b + 1]) ^ 1) | u32{pair.matters()}) != 0;
  };
  next.clear();
  next.reserve(pairs.awake.size() + static_cast<u32>(found.size()) + 1);
  workspace.new_pairs.resize(2 * static_cast<u32>(found.size()) + 2);
  Pair* const first = next.data();
  Pair* out = first;
  u32* fresh = workspace.new_pairs.data();
  const Pair* old = pairs.awake.begin();
  const Pair* const end = pairs.awake.end();
  u32 index = 0;
  // Where candidates are few, the pairs between them come in runs that are long enough to predict.
  constexpr u32 long_run = 8;
  const bool is_sparse = long_run * found.size() < pairs.awake.size();
  while (old != end && index != found.size()) {
    for (const u64 key = found[index].colliders; is_sparse && old + 1 != end && old->colliders() < key; ++old) {
      *out = *old;
      out += stays(*old) ? 1 : 0;
    }
    const u32 old_first = old->colliders() <= found[index].colliders ? 1 : 0;
    const u32 found_first = found[index].colliders <= old->colliders() ? 1 : 0;
    *out = *old;
    fresh[0] = static_cast<u32>(out - first);
    fresh[1] = index;
    fresh += 2 * std::size_t{old_first ^ 1};
    out += found_first | u32{stays(*old)};
    old += old_first;
    index += found_first;
  }
  for (; old != end; ++old) {
    *out = *old;
    out += stays(*old) ? 1 : 0;
  }
  for (; index != found.size(); ++index) {
    *fresh++ = static_cast<u32>(out++ - first);
    *fresh++ = index;
  }

  Flags<PairFlag> seen{};
  for (const u32* each = workspace.new_pairs.data(); each != fresh; each += 2) {
    Pair& pair = first[each[0]] = pair_of(found[each[1]]);
    if (!classify_plainly(objects, pair)) classify(objects, pair);
    seen.bits |= pair.flags.bits;
  }
  if (seen.has(PairFlag::Compound)) return false;
  next.resize(static_cast<u32>(out - first));
  pairs.awake.swap(next);
  pairs.any_sensor |= seen.has(PairFlag::Sensor);
  pairs.any_zone |= seen.has(PairFlag::Zone);
  return true;
}

void finish_merge(Objects& objects, PairCache& pairs, const CollisionWorkspace& workspace) {
  pairs.stale = objects.proxies_edited = false;
  constexpr u32 proxies_per_task = 512;
  workspace.team.for_each(workspace.moved.size(), proxies_per_task, [&](u32 begin, u32 end, u32) {
    for (u32 i = begin; i < end; ++i)
      objects.proxies[workspace.moved[i]].flags.clear(ProxyFlag::Moved, ProxyFlag::Changed);
  });
}

// Returns false, having changed nothing, if there are more than `most` candidates.
bool merge_moved(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace, u32 most) {
  const bool plain = !pairs.stale && !pairs.any_compound && !objects.proxies_edited;
  if (plain && workspace.moved.empty()) return true;
  const std::optional<std::span<const Candidate>> found = find_candidates(objects, workspace, most);
  if (!found) return false;
  if (!plain || !merge_plainly(objects, pairs, workspace, *found)) Merge(objects, pairs, workspace).run(*found);
  finish_merge(objects, pairs, workspace);
  return true;
}

// A touching pair that the crowd cap separates is kept, with nothing to test, until its `Exit` is reported.
void merge_in_crowds(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace) {
  workspace.thinned = true;
  Merge(objects, pairs, workspace).run(find_candidates_in_crowds(objects, workspace));
  finish_merge(objects, pairs, workspace);
  pairs.awake.erase_if([&](Pair& pair) {
    if (!workspace.crowds.separates(objects, pair.a, pair.proxy_a, pair.b, pair.proxy_b)) return false;
    if (pair.contact != none) pairs.free_contacts.push_back(std::exchange(pair.contact, none));
    pair.flags.clear(PairFlag::Kept, PairFlag::Touching, PairFlag::Zone);
    pair.flags.set(PairFlag::Idle);
    return !pair.matters();
  });
}

bool may_have_seams(const ColliderRecord& collider, const BodyRecord& owner, const Piece& piece) {
  return piece.kind != PieceKind::Circle && (!owner.is_free() || collider.outline.is_compound());
}

}  // namespace

void classify(const Objects& objects, Pair& pair) {
  const ColliderRecord& a = objects.colliders[pair.a];
  const ColliderRecord& b = objects.colliders[pair.b];
  const BodyRecord& body_a = objects.bodies[a.owner];
  const BodyRecord& body_b = objects.bodies[b.owner];
  const bool simulated = objects.settings.mode == Mode::Simulate;
  const bool dynamic_a = simulated && body_a.is_dynamic();
  const bool dynamic_b = simulated && body_b.is_dynamic();
  const bool exists = has_pieces(objects, pair);
  const Surface surface_a = exists ? surface_of(a, pair.part_a) : Surface{&a.material, {}, a.is_trigger()};
  const Surface surface_b = exists ? surface_of(b, pair.part_b) : Surface{&b.material, {}, b.is_trigger()};
  const bool trigger = surface_a.trigger || surface_b.trigger;
  const bool trigger_tiles = !exists && (has_trigger_tiles(a) || has_trigger_tiles(b));
  const bool arcade = !trigger && (body_a.is_arcade() || body_b.is_arcade());
  // The arcade stage needs no pairs, but the solver does.
  const bool needless =
      (arcade && !(dynamic_a || dynamic_b)) || (tiles_of(a.outline) != nullptr && tiles_of(b.outline) != nullptr);
  const bool lists_parts = !needless || (arcade && (has_trigger_tiles(a) || has_trigger_tiles(b)));
  Flags<PairFlag>& flags = pair.flags;
  flags.bits &= flags.mask(PairFlag::Kept, PairFlag::Touching, PairFlag::Reported);
  flags.set(PairFlag::Compound, lists_parts && has_many_pairs(objects, a, b));
  flags.set(PairFlag::Trigger, trigger || trigger_tiles);
  flags.set(PairFlag::Sensor, trigger || !(dynamic_a || dynamic_b));
  flags.set(PairFlag::Arcade, arcade);
  pair.sided = false;
  if (!exists || needless || (pair.image != 0 && !both_repeat(objects, a, b)) || !colliders_meet(a, b) ||
      !bodies_meet(objects, a.owner, b.owner)) {
    flags.set(PairFlag::Idle);
    return;
  }
  const Piece piece_a = piece_at(a.outline, pair.part_a);
  const Piece piece_b = piece_at(b.outline, pair.part_b);
  set_kind(pair, piece_a.kind, piece_b.kind);
  const Sides sides = blocking_sides(surface_a.sides, body_a.is_free(), surface_b.sides, body_b.is_free());
  pair.sided = sides != side::all && !flags.has(PairFlag::Sensor);
  flags.set(PairFlag::Zone, simulated && ((a.flags.has(ColliderFlag::Zone) && body_b.is_free() && !surface_b.trigger) ||
                                          (b.flags.has(ColliderFlag::Zone) && body_a.is_free() && !surface_a.trigger)));
  flags.set(PairFlag::Bouncy, surface_a.material->restitution > 0 || surface_b.material->restitution > 0);
  flags.set(PairFlag::GroundSecond, flags.has(PairFlag::Flipped) ? !dynamic_a : !dynamic_b);
  flags.set(PairFlag::SeamA, may_have_seams(a, body_a, piece_a));
  flags.set(PairFlag::SeamB, may_have_seams(b, body_b, piece_b));
}

void disturb(const Objects& objects, u32 collider, Array<u32>& disturbed) {
  const ColliderRecord& record = objects.colliders[collider];
  if (record.proxy == none && objects.bodies[record.owner].is_free()) disturbed.push_back(record.owner);
}

void take_in_roused(PairCache& pairs, CollisionWorkspace& workspace) {
  if (pairs.roused.empty()) return;
  Array<Pair>& spare = workspace.spare_pairs;
  sort_items(pairs.roused);
  spare.resize(pairs.awake.size() + pairs.roused.size());
  std::merge(pairs.roused.begin(), pairs.roused.end(), pairs.awake.begin(), pairs.awake.end(), spare.begin());
  pairs.awake.swap(spare);
  pairs.roused.clear();
  pairs.stale = true;
}

void update_pairs(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace) {
  take_in_roused(pairs, workspace);
  update_trees(objects, workspace);
  // A search that outgrows the budget of a heap is put off until the crowds are known. That only saves time:
  // the same crowds are thinned either way.
  const u32 most = couples_per_heap + couples_per_member * objects.proxies.size();
  const bool complete = !workspace.thinned && merge_moved(objects, pairs, workspace, most);
  if (complete && !may_need_thinning(objects, pairs.awake)) return;
  workspace.crowds.divide(objects);
  if (workspace.thinned || workspace.crowds.any()) return merge_in_crowds(objects, pairs, workspace);
  if (!complete) merge_moved(objects, pairs, workspace, none);
}

void update_pairs_again(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace) {
  take_in_roused(pairs, workspace);
  update_trees(objects, workspace);
  if (workspace.thinned) return merge_in_crowds(objects, pairs, workspace);
  merge_moved(objects, pairs, workspace, none);
}

void forget_spare_pairs(Objects& objects, PairCache& pairs) {
  pairs.awake.erase_if([](const Pair& pair) { return !pair.matters(); });
  pairs.stale = true;
  for (Proxy& proxy : objects.proxies) proxy.flags.set(ProxyFlag::Moved);
}

}  // namespace carom::core
