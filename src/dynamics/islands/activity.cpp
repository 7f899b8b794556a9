#include "dynamics/islands/activity.hpp"

#include "bodies/hierarchy.hpp"
#include "collision/impact_time.hpp"
#include "collision/proxies.hpp"

namespace carom::core {

namespace {

/// The margin of a fat box, as a share of the collider's size and at most in metres. A larger margin means fewer
/// searches but more idle pairs.
constexpr float padding_by_size = 0.12f;
constexpr float most_padding = 0.25f;

void remove_proxy(Objects& objects, u32 index) {
  objects.moving.remove(index);
  const Proxy last = objects.proxies.pop_back();
  const ProxyShape last_shape = objects.shapes.pop_back();
  if (index == objects.proxies.size()) return;
  objects.proxies[index] = last;
  objects.shapes[index] = last_shape;
  objects.moving.renumber(objects.proxies.size(), index);
  objects.colliders.edit(last.collider).proxy = index;
}

// `visit(proxy)` may remove that proxy. A level's body may have far more colliders than the whole world has proxies.
template <class Visit>
void for_each_proxy(const Objects& objects, const AwakeBody& awake_body, u32 index, Visit visit) {
  if (awake_body.flags.has(AwakeBodyFlag::Partial) &&
      !has_at_most_parts(objects, awake_body.body, objects.proxies.size())) {
    for (u32 proxy = objects.proxies.size(); proxy-- > 0;) {
      if (objects.proxies[proxy].awake_body == index) visit(proxy);
    }
    return;
  }
  for_each_collider(objects, awake_body.body, [&](u32 collider) {
    if (const u32 proxy = objects.colliders[collider].proxy; proxy != none) visit(proxy);
  });
}

void remove_awake_body(Objects& objects, u32 index) {
  const AwakeBody last = objects.awake_bodies.pop_back();
  objects.awake_joints_stale = true;
  if (index == objects.awake_bodies.size()) return;
  objects.awake_bodies[index] = last;
  objects.bodies.edit(last.body).awake_body = index;
  for_each_proxy(objects, last, objects.awake_bodies.size(),
                 [&](u32 proxy) { objects.proxies[proxy].awake_body = index; });
}

}  // namespace

void refresh_awake_body(Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  if (record.awake_body == none) return;
  AwakeBody& awake_body = objects.awake_bodies[record.awake_body];
  const bool dynamic = record.is_dynamic();
  const bool simulated = dynamic && objects.settings.mode == Mode::Simulate;
  objects.awake_immovables += (dynamic ? 0U : 1U) - (awake_body.flags.has(AwakeBodyFlag::Dynamic) ? 0U : 1U);
  objects.awake_fixed += (record.is_fixed() ? 1U : 0U) - (awake_body.flags.has(AwakeBodyFlag::Fixed) ? 1U : 0U);
  awake_body.flags.set(AwakeBodyFlag::Dynamic, dynamic);
  awake_body.flags.set(AwakeBodyFlag::Fixed, record.is_fixed());
  awake_body.flags.set(AwakeBodyFlag::Arcade, record.is_arcade());
  awake_body.flags.set(AwakeBodyFlag::Character,
                       record.is_arcade() && record.arcade != none && objects.arcade[record.arcade].is_character());
  awake_body.flags.set(AwakeBodyFlag::Ccd, record.flags.has(BodyFlag::Ccd));
  awake_body.flags.set(AwakeBodyFlag::Follower, is_follower(objects, record));
  awake_body.flags.set(AwakeBodyFlag::HasChildren, record.first_child != none && record.has_body());
  objects.any_steered |= awake_body.flags.has(AwakeBodyFlag::Follower, AwakeBodyFlag::HasChildren);
  awake_body.flags.set(AwakeBodyFlag::Locked, record.flags.has(BodyFlag::LockX, BodyFlag::LockY));
  objects.any_lock |= awake_body.flags.has(AwakeBodyFlag::Locked);
  objects.any_sleep_speed |= record.sleep_speed > 0;
  objects.any_dominance |= record.dominance != 0;
  awake_body.inverse_mass = simulated ? 1 / record.mass : 0;
  const bool turns = simulated && record.inertia > 0 && !record.flags.has(BodyFlag::FixedRotation);
  awake_body.inverse_inertia = turns ? 1 / record.inertia : 0;
  awake_body.gravity_scale = simulated ? record.gravity_scale : 0;
  awake_body.linear_damping = simulated ? record.linear_damping : 0;
  awake_body.angular_damping = simulated ? record.angular_damping : 0;
  const bool sleeps =
      record.is_free() && objects.settings.mode == Mode::Simulate && record.flags.has(BodyFlag::CanSleep);
  awake_body.quiet_time = sleeps ? max(awake_body.quiet_time, 0) : sleepless;
}

void place_collider(Objects& objects, u32 collider, bool changed) {
  objects.proxies_edited = true;
  ColliderRecord& record = objects.colliders.edit(collider);
  const BodyRecord& owner = objects.bodies[record.owner];
  const Placement& placement = placement_of(objects, record.owner);
  const Bounds tight = bounds_of(record.outline.piece, placement.origin());
  const Bounds box = grown(tight, box_margin(objects.tolerances));
  objects.any_zone |= record.flags.has(ColliderFlag::Zone);
  if (owner.is_arcade()) objects.arcade_masks |= record.mask;
  if (std::exchange(record.rests, false)) objects.resting.remove(collider);
  if (owner.awake_body == none) {
    objects.resting.insert(collider, box);
    record.resting_box = box;
    record.rests = true;
    return;
  }

  const Piece& piece = record.outline.piece;
  const float size = 2 * (min(piece.half.x, piece.half.y) + piece.radius);
  // An arcade body has no pairs with the level, so a large fat box is cheap unless its mask includes its own layer.
  const bool arcade = owner.is_arcade() && !record.is_trigger();
  const float share = arcade && (record.layer & record.mask) == 0 ? 1 : padding_by_size;
  const float padding = clamp(share * size, objects.tolerances.margin, most_padding * objects.tolerances.meter);
  Proxy proxy{.box = box,
              .awake_body = owner.awake_body,
              .layer = record.layer,
              .mask = record.mask,
              .collider = collider,
              .swing = swing_of(piece, placement.local_center),
              .padding = padding,
              .kind = piece.kind,
              .tight = tight,
              .fat_box = grown(box, padding)};
  objects.any_aloof |= !colliders_meet(record, record);
  objects.moving_filters.forget();
  proxy.flags.set(ProxyFlag::Moved);
  proxy.flags.set(ProxyFlag::Repeats, repeats(objects, record.owner));
  proxy.flags.set(ProxyFlag::Unusual, record.outline.is_compound() || record.sides.is_partial() || record.group < 0 ||
                                          proxy.flags.has(ProxyFlag::Repeats));
  proxy.flags.set(ProxyFlag::Arcade, arcade);
  proxy.flags.set(ProxyFlag::Bouncy, record.material.restitution > 0);
  proxy.flags.set(ProxyFlag::Related, owner.first_joint != none || owner.first_child != none);
  proxy.flags.set(ProxyFlag::Trigger, record.is_trigger());
  proxy.flags.set(ProxyFlag::Pushed,
                  !record.is_trigger() && owner.is_dynamic() && objects.settings.mode == Mode::Simulate);
  if (record.proxy == none) {
    proxy.flags.set(ProxyFlag::Changed, changed);
    record.proxy = objects.proxies.size();
    objects.proxies.push_back(proxy);
    objects.shapes.push_back({record.material, piece});
    objects.moving.insert(record.proxy, proxy.fat_box);
  } else {
    proxy.flags.set(ProxyFlag::Changed, changed || objects.proxies[record.proxy].flags.has(ProxyFlag::Changed));
    objects.proxies[record.proxy] = proxy;
    objects.shapes[record.proxy] = {record.material, piece};
    objects.moving.move(record.proxy, proxy.fat_box);
  }
}

void unplace_collider(Objects& objects, u32 collider) {
  objects.proxies_edited = true;
  ColliderRecord& record = objects.colliders.edit(collider);
  if (std::exchange(record.rests, false)) objects.resting.remove(collider);
  if (record.proxy != none) remove_proxy(objects, std::exchange(record.proxy, none));
}

void note_related(Objects& objects, u32 owner) {
  if (owner == none || !objects.bodies[owner].is_dynamic()) return;
  if (objects.bodies[owner].first_joint != none || objects.bodies[owner].first_child != none) return;
  for_each_collider(objects, owner, [&](u32 collider) {
    if (const u32 proxy = objects.colliders[collider].proxy; proxy != none)
      objects.proxies[proxy].flags.set(ProxyFlag::Related);
  });
}

void list_joint(Objects& objects, u32 joint) {
  objects.awake_joints_stale = true;
  if (!objects.joints[joint].active || objects.joints[joint].listed) return;
  objects.joints.edit(joint).listed = true;
  objects.awake_joints.push_back({joint});
}

void add_awake_body(Objects& objects, u32 owner) {
  if (objects.bodies[owner].awake_body != none) return;
  BodyRecord& record = objects.bodies.edit(owner);
  record.awake_body = objects.awake_bodies.size();
  AwakeBody& awake_body =
      objects.awake_bodies.push_back({.placement = record.placement, .previous = record.placement.pose, .body = owner});
  if (!is_follower(objects, record)) awake_body.velocity = std::exchange(record.velocity, {});
  awake_body.flags.set(AwakeBodyFlag::Dynamic);  // so that `refresh_awake_body` counts it if it is not
  awake_body.flags.set(AwakeBodyFlag::Partial);
  awake_body.flags.set(AwakeBodyFlag::Placed);
  refresh_awake_body(objects, owner);
}

void rouse(Objects& objects, PairCache& pairs, u32 owner) {
  add_awake_body(objects, owner);
  Flags<AwakeBodyFlag>& flags = objects.awake_bodies[objects.bodies[owner].awake_body].flags;
  if (!flags.has(AwakeBodyFlag::Partial)) return;
  flags.clear(AwakeBodyFlag::Partial);
  for_each_collider(objects, owner, [&](u32 collider) {
    if (objects.colliders[collider].proxy != none) return;
    place_collider(objects, collider, false);
    rouse_pairs(objects, pairs, collider);
  });
  for_each_joint(objects, owner, [&](u32 joint, u32) { list_joint(objects, joint); });
}

void wake(Objects& objects, PairCache& pairs, u32 owner, Array<u32>& pending) {
  const auto reach = [&](u32 body) {
    if (body != none && objects.bodies[body].awake_body == none && is_pushed(objects, objects.bodies[body]))
      pending.push_back(body);
  };
  const auto visit = [&](u32 body) {
    const bool asleep = objects.bodies[body].awake_body == none;
    const bool dynamic = is_pushed(objects, objects.bodies[body]);
    const u32 first_pair = pairs.roused.size();
    if (asleep || objects.awake_bodies[objects.bodies[body].awake_body].flags.has(AwakeBodyFlag::Partial)) {
      for_each_follower(objects, body, [&](u32 follower) { pending.push_back(follower); });
    }
    rouse(objects, pairs, body);
    objects.awake_bodies[objects.bodies[body].awake_body].stir();
    if (dynamic ? !asleep : objects.joints.count == objects.hidden_joints) return;
    for (u32 i = first_pair; dynamic && i < pairs.roused.size(); ++i) {
      if (pairs.roused[i].contact == none) continue;
      reach(objects.colliders[pairs.roused[i].a].owner);
      reach(objects.colliders[pairs.roused[i].b].owner);
    }
    for_each_joint(objects, body, [&](u32 joint, u32 side) {
      if (objects.joints[joint].active) reach(objects.joints[joint].ends[1 - side].owner);
    });
  };
  if (owner != none) visit(owner);
  while (!pending.empty()) visit(pending.pop_back());
}

void put_to_rest(Objects& objects, u32 owner, bool all_moved) {
  const u32 index = objects.bodies[owner].awake_body;
  if (index == none) return;
  const AwakeBody awake_body = objects.awake_bodies[index];
  BodyRecord& record = objects.bodies.edit(owner);
  record.placement = awake_body.placement;
  if (!awake_body.flags.has(AwakeBodyFlag::Follower)) record.velocity = awake_body.velocity;
  if (awake_body.flags.has(AwakeBodyFlag::Arrived)) record.velocity = {};
  record.target = {};
  record.awake_body = none;
  objects.any_asleep |= awake_body.flags.has(AwakeBodyFlag::Dynamic, AwakeBodyFlag::Arcade);
  if (!awake_body.flags.has(AwakeBodyFlag::Dynamic)) --objects.awake_immovables;
  if (awake_body.flags.has(AwakeBodyFlag::Fixed)) --objects.awake_fixed;
  for_each_proxy(objects, awake_body, index, [&](u32 own) {
    const Proxy proxy = objects.proxies[own];
    const u32 collider = proxy.collider;
    unplace_collider(objects, collider);
    place_collider(objects, collider, false);
    // The collider may lack pairs at its present position and will no longer search, so its neighbours must.
    const Bounds& box = objects.colliders[collider].resting_box;
    if (!all_moved && (proxy.flags.has(ProxyFlag::Moved, ProxyFlag::Hasty) || !contains(proxy.fat_box, box))) {
      objects.moving.search(box, [&](u32 other) { objects.proxies[other].flags.set(ProxyFlag::Moved); });
    }
  });
  remove_awake_body(objects, index);
}

}  // namespace carom::core
