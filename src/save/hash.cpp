#include "save/hash.hpp"

#include "codec/layout_hash.hpp"
#include "codec/layouts.hpp"
#include "state/fields.hpp"
#include "things/kinds.hpp"

namespace carom::core {

namespace {

u64 hash_body(u32 index, const BodyRecord& body) {
  Hasher hasher(HashPart::Body, index);
  if (body.awake_body == none) hasher.add(body.placement);
  return hasher.add(body).result();
}

u64 hash_cut(u32 cell, const CutCell& cut) {
  Hasher hasher(HashPart::CutCell, cell);
  for (const Node corner : cut.corners) hasher.add(corner.x).add(corner.y);
  for (const CutCell::LoopEnd& loop : cut.loops) hasher.add(loop.end);
  return hasher.result();
}

u64 hash_collider(u32 index, const ColliderRecord& collider) {
  Hasher hasher(HashPart::Collider, index);
  if (collider.source.points != nullptr) {
    for (const Vec2 point : *collider.source.points) hasher.add(point);
  }
  if (const TileGrid* grid = tiles_of(collider.outline)) {
    // All but its cuts, which the grid holds.
    const auto& [cell_size, first, columns, cells, tiles, cuts] = grid->set->source;
    const auto add_each = [&](const auto&... fields) { (add_by_layout(hasher, fields), ...); };
    add_each(cell_size, first, columns, cells, tiles);
    hasher.add(grid->cells.size()).add(grid->cells.hash([](u32 cell, TileIndex tile) {
      return tile == 0 ? 1 : Hasher(HashPart::Tiles, cell).add(tile).result();
    }));
    if (grid->set->role != GridRole::Plain) hasher.add(grid->set->role).add(grid->cuts.hash(hash_cut));
  }
  if (collider.breakable) add_by_layout(hasher, *collider.breakable);
  return hasher.add(collider).result();
}

u64 hash_pair(const Pair& pair, const Contact* contact) {
  if (!pair.matters()) return 0;
  Hasher hasher(HashPart::Pair, 0);
  hasher.add(pair).add(pair.flags.bits & pair.flags.mask(PairFlag::Kept, PairFlag::Touching, PairFlag::Reported));
  if (contact != nullptr) hasher.add(*contact);
  return hasher.result();
}

u64 hash_pairs(const PairCache& pairs) {
  u64 sum = pairs.resting.hash([](u32, const RestingPair& each) {
    return hash_pair(each.pair, each.pair.contact == none ? nullptr : &each.contact);
  });
  for (const Array<Pair>* list : {&pairs.awake, &pairs.roused}) {
    for (const Pair& pair : *list)
      sum += hash_pair(pair, pair.contact == none ? nullptr : &pairs.contacts[pair.contact]);
  }
  for (u32 i = 0; i < pairs.departures.size(); ++i) {
    const Departure& each = pairs.departures[i];
    sum += hash_by_layout(HashPart::Departure, i, each.collider, each.party, each.first_part, each.last_part);
  }
  return sum;
}

u64 hash_arcade(const Objects& objects) {
  u64 sum = 0;
  for (const ArcadeBody& arcade : objects.arcade) sum += hash_by_layout(HashPart::Arcade, arcade.body, arcade);
  for (const ArcadeTouch& touch : objects.arcade_touches) sum += hash_by_layout(HashPart::ArcadeTouch, 0, touch);
  for (const AreaWrap& each : objects.area_wraps) {
    if (each.is_used()) sum += hash_by_layout(HashPart::Wrap, each.body, each.wrap);
  }
  return sum;
}

}  // namespace

u64 hash_of(const State& state) {
  const Objects& objects = state.objects;
  u64 time = 0;
  std::memcpy(&time, &state.time, sizeof time);
  u64 sum = Hasher(HashPart::World, 0)
                .add(hash_by_layout(HashPart::World, 1, objects.settings))
                .add(state.step_count)
                .add(time)
                .add(objects.bodies.first_free)
                .add(objects.colliders.first_free)
                .add(objects.joints.first_free)
                .result();
  sum += objects.bodies.records.hash(hash_body) + objects.colliders.records.hash(hash_collider);
  sum += objects.joints.records.hash(
      [](u32 index, const JointRecord& joint) { return Hasher(HashPart::Joint, index).add(joint).result(); });
  sum += state.layer_names.hash([](u32 index, const LayerName& name) {
    Hasher hasher(HashPart::Layer, index);
    for (const char letter : name) hasher.add(static_cast<u8>(letter));
    return hasher.result();
  });
  for (const AwakeBody& awake_body : objects.awake_bodies)
    sum += Hasher(HashPart::AwakeBody, 0).add(awake_body).result();
  for (const Proxy& proxy : objects.proxies) {
    sum += Hasher(HashPart::Proxy, proxy.collider).add(proxy.flags.has(ProxyFlag::Changed)).result();
  }
  for_each_type(Kinds{}, [&]<class Kind> {
    if (const Kind* things = state.things.find<Kind>()) sum += things->hash();
  });
  if (!state.pending_events.empty()) sum += hash_by_layout(HashPart::PendingEvents, 0, state.pending_events);
  if (!objects.disturbed_areas.empty()) sum += hash_by_layout(HashPart::PendingEvents, 1, objects.disturbed_areas);
  return sum + hash_pairs(state.pairs) + hash_arcade(objects);
}

}  // namespace carom::core
