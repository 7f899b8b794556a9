#include "drivers/frozen_world.hpp"

#include "bodies/filters.hpp"
#include "collision/queries/queries.hpp"
#include "edit/perform.hpp"
#include "edit/structure.hpp"

namespace carom::core {

FrozenWorld::FrozenWorld(const World& real, const BodyDef& body, const std::vector<ColliderDef>& colliders,
                         Body original)
    : real_(Access::engine(real).state),
      original_(original.id()),
      world_(real.definition(), {.allocator = Access::engine(real).runtime.allocator}),
      body_(world_.add(body, colliders)),
      colliders_(body_.colliders()),
      real_ids_(colliders.size()) {
  if (!original_) return;
  for (std::size_t i = 0; const Collider& each : original.colliders()) real_ids_[i++] = {original_, each.id()};
  copy_pending_state();
}

// What a definition leaves out: the forces that have been applied, and what a controller is doing.
void FrozenWorld::copy_pending_state() {
  const Objects& real = real_.objects;
  Objects& objects = Access::engine(world_).state.objects;
  const BodyRecord source = real.bodies[original_.index];
  if (const u32 awake_body = objects.bodies[body_.id().index].awake_body;
      awake_body != none && source.awake_body != none)
    objects.awake_bodies[awake_body].push = real.awake_bodies[source.awake_body].push;
  if (source.arcade == none || objects.bodies[body_.id().index].arcade == none) return;
  ArcadeBody arcade = real.arcade[source.arcade];
  arcade.body = body_.id().index;
  Party& support = arcade.status.support;
  if (real.colliders.holds(support.collider) && real.colliders[support.collider.index].owner != none) {
    seen_.insert(support.collider.index);
    support.collider = copy_wall(support.collider.index);
    support.body = objects.bodies.id_of(objects.colliders[support.collider.index].owner);
  } else {
    support = {};
    arcade.status.grounded = arcade.support_given = false;
  }
  objects.arcade[objects.bodies[arcade.body].arcade] = arcade;
}

void FrozenWorld::step(float dt) {
  const Objects& objects = real_.objects;
  Bounds bounds{body_.position(), body_.position()};
  for (const Collider& each : colliders_) bounds = merged(bounds, each.bounds());
  // A bounce may send it any way, and a bumper faster than it came.
  const float travel = dt * (length(body_.velocity()) + dt * length(world_.gravity()));
  const float reach = 2 * travel + length(bounds.max - bounds.min) + objects.tolerances.margin;
  std::vector<u32> found;
  search_colliders(objects, grown(bounds, reach), [&](u32 index) {
    const u32 owner = objects.colliders[index].owner;
    if (original_ && (owner == original_.index || !bodies_meet(objects, owner, original_.index))) return;
    if (seen_.insert(index).second) found.push_back(index);
  });
  // The order of a search is not the same everywhere.
  std::ranges::sort(found);
  for (const u32 index : found) copy_wall(index);
  world_.step(dt);
}

// The wall shares the collider's outline, so a tilemap or a long chain costs no more than a box.
ColliderId FrozenWorld::copy_wall(u32 collider) {
  const ColliderRecord& source = real_.objects.colliders[collider];
  const Transform frame = frame_of(real_.objects, source);
  const Body wall = world_.add({.type = BodyType::Static,
                                .position = frame.position,
                                .angle = angle_of(frame.rotation),
                                .tag = real_.objects.bodies[source.owner].tag},
                               {.shape = Circle{real_.objects.tolerances.meter}});
  Edit edit = begin_edit(Access::engine(world_));
  const u32 index = edit.objects.bodies[wall.id().index].first_collider;
  ColliderRecord& record = edit.objects.colliders.edit(index);
  const ColliderRecord placed = std::exchange(record, source);
  record.resting_box = placed.resting_box;
  record.owner = placed.owner;
  record.proxy = placed.proxy;
  record.first_resting_pair = placed.first_resting_pair;
  record.rests = placed.rests;
  record.holder = placed.holder;
  record.siblings = placed.siblings;
  record.slot = placed.slot;
  edit.objects.any_container |= real_.objects.any_container;
  edit.objects.any_zone |= real_.objects.any_zone;
  refresh_collider(edit, index, false, Cause::Moved);
  real_ids_.emplace_back(real_.objects.bodies.id_of(source.owner), real_.objects.colliders.id_of(collider));
  return edit.objects.colliders.id_of(index);
}

void FrozenWorld::translate(Event& event) const {
  for (Party* party : {&event.a, &event.b}) std::tie(party->body, party->collider) = real_ids_[party->collider.index];
  event.step += real_.step_count;
}

}  // namespace carom::core
