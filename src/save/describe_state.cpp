// From the engine's arrays to a save's records, in an order that depends on neither threads nor lanes.
#include "base/sort.hpp"
#include "bodies/shape_source.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/joint_settings.hpp"
#include "save/saved.hpp"
#include "state/revision.hpp"
#include "state/solver_cache.hpp"

namespace carom::core {

namespace {

template <class T, class IdType>
std::vector<IdType> free_slots(const Pool<T, IdType>& pool) {
  std::vector<IdType> slots;
  for (u32 index = pool.first_free; index != none; index = pool[index].slot.next_free)
    slots.push_back(pool.id_of(index));
  return slots;
}

SavedMotion describe_motion(const AwakeBody& awake_body) {
  return {.velocity = awake_body.velocity,
          .force = awake_body.push,
          .quiet_time = max(awake_body.quiet_time, 0),
          .carry = awake_body.carry,
          .previous = awake_body.previous,
          .turn = awake_body.travel.angular,
          .guided = awake_body.flags.has(AwakeBodyFlag::Guided),
          .arrived = awake_body.flags.has(AwakeBodyFlag::Arrived),
          .partial = awake_body.flags.has(AwakeBodyFlag::Partial),
          .edited = awake_body.flags.has(AwakeBodyFlag::Edited),
          .placed = awake_body.flags.has(AwakeBodyFlag::Placed),
          .debt = awake_body.debt,
          .battered = awake_body.flags.has(AwakeBodyFlag::Battered),
          .direct = awake_body.flags.has(AwakeBodyFlag::Direct)};
}

SavedBody describe_body(const Objects& objects, u32 index) {
  const BodyRecord& body = objects.bodies[index];
  const Placement& placement = placement_of(objects, index);
  SavedBody saved{.id = objects.bodies.id_of(index),
                  .type = body.type,
                  .pose = placement.pose,
                  .own_velocity = body.velocity,
                  .local_center = placement.local_center,
                  .mass = body.mass,
                  .inertia = body.inertia,
                  .tag = body.tag,
                  .parent = body.parent,
                  .local = body.local,
                  .scale = body.scale,
                  .stretch = body.stretch,
                  .enabled = body.flags.has(BodyFlag::Enabled),
                  .target = body.target,
                  .wrap = wrap_of(objects, index)};
  for_each_property([&]<class Property> { saved_value<Property>(saved) = Property::get(body); });
  if (body.arcade != none) saved.arcade = objects.arcade[body.arcade];
  if (body.awake_body != none) saved.awake = describe_motion(objects.awake_bodies[body.awake_body]);
  for_each_held_joint(objects, index, [&](u32 joint, u32 side) { saved.joint_ends.push_back(2 * joint + side); });
  return saved;
}

bool is_changed(const Objects& objects, u32 collider) {
  const u32 proxy = objects.colliders[collider].proxy;
  return proxy != none && objects.proxies[proxy].flags.has(ProxyFlag::Changed);
}

SavedCollider describe_collider(const Objects& objects, u32 index) {
  const ColliderRecord& collider = objects.colliders[index];
  const TileGrid* grid = tiles_of(collider.outline);
  return {.id = objects.colliders.id_of(index),
          .holder = collider.holder,
          .settings = definition_of(collider, TerrainAs::Tilemap),
          .stirred = collider.proxy != none &&
                     objects.awake_bodies[objects.bodies[collider.owner].awake_body].flags.has(AwakeBodyFlag::Partial),
          .changed = is_changed(objects, index),
          .role = grid == nullptr ? GridRole::Plain : grid->set->role};
}

SavedJoint describe_joint(const Objects& objects, u32 index) {
  const JointRecord& joint = objects.joints[index];
  return {.id = objects.joints.id_of(index),
          .settings = settings_of(joint),
          .end_a = {joint.ends[0].anchor, joint.ends[0].frame},
          .end_b = {joint.ends[1].anchor, joint.ends[1].frame},
          .winding = joint.winding,
          .reaction = joint.reaction,
          .ignore_only = joint.flags.has(JointFlag::IgnoreOnly),
          .axis_lock = joint.flags.has(JointFlag::AxisLock),
          .phases = joint.linkage.phases};
}

struct SlotRange {
  u32 begin = 0;
  u32 end = none;
};

// The roused pairs count on from the awake ones.
void describe_pairs(const Objects& objects, const PairCache& pairs, SlotRange awake, SlotRange resting,
                    SavedState& saved) {
  std::vector<u32> departures;
  for (const Departure& departure : pairs.departures) departures.push_back(departure.collider);
  sort_items(departures);
  const auto has_departed = [&](u32 collider) { return std::ranges::binary_search(departures, collider); };
  std::vector<std::pair<const Pair*, const Contact*>> all;
  for (u32 i = awake.begin; i < std::min(awake.end, pairs.awake.size() + pairs.roused.size()); ++i) {
    const Pair& pair = i < pairs.awake.size() ? pairs.awake[i] : pairs.roused[i - pairs.awake.size()];
    if (pair.matters()) all.emplace_back(&pair, pair.contact == none ? nullptr : &pairs.contacts[pair.contact]);
  }
  for (u32 index = resting.begin; index < std::min(resting.end, pairs.resting.size()); ++index) {
    const RestingPair& each = pairs.resting[index];
    if (each.pair.matters()) all.emplace_back(&each.pair, each.pair.contact == none ? nullptr : &each.contact);
  }
  sort_items(all, [](const auto& x, const auto& y) { return *x.first < *y.first; });
  for (const auto& [pair, contact] : all) {
    const bool edited =
        has_departed(pair->a) || has_departed(pair->b) || is_changed(objects, pair->a) || is_changed(objects, pair->b);
    saved.touches.pairs.push_back({.a = pair->a,
                                   .b = pair->b,
                                   .part_a = pair->part_a,
                                   .part_b = pair->part_b,
                                   .has_contact = contact != nullptr,
                                   .touching = pair->flags.has(PairFlag::Touching),
                                   .reported = pair->flags.has(PairFlag::Reported),
                                   .was_zone = edited && pair->flags.has(PairFlag::Zone),
                                   .image = pair->image});
    if (contact != nullptr) saved.cache.contacts.push_back({pair->flags.has(PairFlag::Kept), cached_numbers(*contact)});
  }
}

SavedState describe_world(const State& state) {
  const Objects& objects = state.objects;
  SavedState saved{.world = {.settings = objects.settings,
                             .step_count = state.step_count,
                             .time = state.time,
                             .free_bodies = free_slots(objects.bodies),
                             .free_colliders = free_slots(objects.colliders),
                             .free_joints = free_slots(objects.joints)},
                   .last_step = {.events = {state.events.begin(), state.events.end()},
                                 .fell_asleep = {state.fell_asleep.begin(), state.fell_asleep.end()},
                                 .solved_contacts = state.solved_contacts,
                                 .crowded = state.crowded,
                                 .iterated_joints = state.shortfall.joints,
                                 .battered_bodies = state.shortfall.bodies,
                                 .soft_islands = state.shortfall.islands},
                   .revision = current_revision};
  sort_items(saved.last_step.fell_asleep);
  for (u32 i = 0; i < state.layer_names.size(); ++i) saved.world.layers.emplace_back(state.layer_names[i].data());
  for (const Departure& each : state.pairs.departures)
    saved.touches.departures.push_back({each.collider, each.party, each.first_part, each.last_part});
  saved.touches.pending_events.assign(state.pending_events.begin(), state.pending_events.end());
  saved.touches.disturbed_areas.assign(objects.disturbed_areas.begin(), objects.disturbed_areas.end());
  saved.touches.arcade.assign(objects.arcade_touches.begin(), objects.arcade_touches.end());
  for_each_type(Kinds{}, [&]<class Kind> {
    if (const Kind* things = state.things.find<Kind>()) saved_part<Kind>(saved.things) = things->describe();
  });
  return saved;
}

void describe_families(const Objects& objects, SlotRange roots, SavedState& saved) {
  for (u32 root = roots.begin; root < std::min(roots.end, objects.bodies.end()); ++root) {
    if (!objects.bodies[root].slot.occupied() || objects.bodies[root].parent != none) continue;
    walk_down(objects, root, [&](u32 body) {
      saved.bodies.push_back(describe_body(objects, body));
      for_each_held_collider(objects, body,
                             [&](u32 each) { saved.colliders.push_back(describe_collider(objects, each)); });
      return true;
    });
  }
}

void describe_joints(const Objects& objects, SlotRange slots, SavedState& saved) {
  for (u32 joint = slots.begin; joint < std::min(slots.end, objects.joints.end()); ++joint) {
    if (!objects.joints[joint].slot.occupied()) continue;
    saved.joints.push_back(describe_joint(objects, joint));
    saved.cache.joints.push_back(cached_numbers(objects.joints[joint]));
  }
}

}  // namespace

SavedState describe_state(const State& state) {
  SavedState saved = describe_world(state);
  saved.bodies.reserve(state.objects.bodies.count);
  saved.colliders.reserve(state.objects.colliders.count);
  describe_families(state.objects, {}, saved);
  describe_joints(state.objects, {}, saved);
  describe_pairs(state.objects, state.pairs, {}, {}, saved);
  return saved;
}

u32 count_parts(const State& state, PartKind kind) {
  const std::array<u32, part_kinds> slots{1, state.objects.bodies.end(), state.objects.joints.end(),
                                          state.pairs.awake.size() + state.pairs.roused.size(),
                                          state.pairs.resting.size()};
  return (slots[static_cast<u32>(kind)] + part_size - 1) / part_size;
}

SavedState describe_part(const State& state, PartKind kind, u32 number) {
  if (kind == PartKind::World) return describe_world(state);
  const SlotRange range{number * part_size, (number + 1) * part_size};
  const SlotRange nothing{0, 0};
  SavedState saved{.revision = current_revision};
  if (kind == PartKind::Families) describe_families(state.objects, range, saved);
  if (kind == PartKind::Joints) describe_joints(state.objects, range, saved);
  if (kind == PartKind::AwakePairs) describe_pairs(state.objects, state.pairs, range, nothing, saved);
  if (kind == PartKind::RestingPairs) describe_pairs(state.objects, state.pairs, nothing, range, saved);
  return saved;
}

}  // namespace carom::core
