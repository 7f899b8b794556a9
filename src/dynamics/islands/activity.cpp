#include "dynamics/islands/activity.hpp"

#include "bodies/hierarchy.hpp"
#include "collision/impact_time.hpp"
#include "collision/proxies.hpp"

namespace carom::core {

namespace {

/// A proxy's spare room, as a share of its size and at most in metres. More means fewer searches but more idle pairs.
constexpr float padding_by_size = 0.12f;
constexpr float most_padding = 0.25f;

void remove_proxy(Objects& objects, u32 index) {
  objects.moving.remove(index);
  const Proxy last = objects.proxies.pop_back();
  if (index == objects.proxies.size()) return;
  objects.proxies[index] = last;
  objects.moving.renumber(objects.proxies.size(), index);
  objects.colliders.edit(last.collider).proxy = index;
}

void remove_mover(Objects& objects, u32 index) {
  const Mover last = objects.movers.pop_back();
  objects.awake_joints_stale = true;
  if (index == objects.movers.size()) return;
  objects.movers[index] = last;
  objects.bodies.edit(last.body).mover = index;
  for_each_collider(objects, last.body, [&](u32 collider) {
    if (const u32 proxy = objects.colliders[collider].proxy; proxy != none) objects.proxies[proxy].mover = index;
  });
}

}  // namespace

void refresh_mover(Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  if (record.mover == none) return;
  Mover& mover = objects.movers[record.mover];
  const bool dynamic = record.is_dynamic();
  const bool simulated = dynamic && objects.settings.mode == Mode::Simulate;
  objects.awake_immovables += (dynamic ? 0U : 1U) - (mover.flags.has(MoverFlag::Dynamic) ? 0U : 1U);
  objects.awake_fixed += (record.is_fixed() ? 1U : 0U) - (mover.flags.has(MoverFlag::Fixed) ? 1U : 0U);
  mover.flags.set(MoverFlag::Dynamic, dynamic);
  mover.flags.set(MoverFlag::Fixed, record.is_fixed());
  mover.flags.set(MoverFlag::Arcade, record.is_arcade());
  mover.flags.set(MoverFlag::Character,
                  record.is_arcade() && record.arcade != none && objects.arcade[record.arcade].is_character());
  mover.flags.set(MoverFlag::Ccd, record.flags.has(BodyFlag::Ccd));
  mover.flags.set(MoverFlag::Follower, is_follower(objects, record));
  mover.flags.set(MoverFlag::HasChildren, record.first_child != none && record.has_body());
  objects.any_steered |= mover.flags.has(MoverFlag::Follower, MoverFlag::HasChildren);
  mover.inverse_mass = simulated ? 1 / record.mass : 0;
  const bool turns = simulated && record.inertia > 0 && !record.flags.has(BodyFlag::FixedRotation);
  mover.inverse_inertia = turns ? 1 / record.inertia : 0;
  mover.gravity_scale = simulated ? record.gravity_scale : 0;
  mover.linear_damping = simulated ? record.linear_damping : 0;
  mover.angular_damping = simulated ? record.angular_damping : 0;
  const bool sleeps =
      record.is_free() && objects.settings.mode == Mode::Simulate && record.flags.has(BodyFlag::CanSleep);
  mover.quiet_time = sleeps ? max(mover.quiet_time, 0) : sleepless;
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
  if (owner.mover == none) {
    objects.resting.insert(collider, box);
    record.resting_box = box;
    record.rests = true;
    return;
  }

  const Piece& piece = record.outline.piece;
  const float size = 2 * (min(piece.half.x, piece.half.y) + piece.radius);
  // An arcade body has no pairs with the level, so room costs it little unless it meets its own kind.
  const bool arcade = owner.is_arcade() && !record.is_trigger();
  const float share = arcade && (record.layer & record.mask) == 0 ? 1 : padding_by_size;
  const float padding = clamp(share * size, objects.tolerances.margin, most_padding * objects.tolerances.meter);
  Proxy proxy{.box = box,
              .mover = owner.mover,
              .layer = record.layer,
              .mask = record.mask,
              .collider = collider,
              .swing = swing_of(piece, placement.local_center),
              .padding = padding,
              .kind = piece.kind,
              .tight = tight,
              .roomy = grown(box, padding)};
  proxy.flags.set(ProxyFlag::Moved);
  proxy.flags.set(ProxyFlag::Repeats, repeats(objects, record.owner));
  proxy.flags.set(ProxyFlag::Unusual,
                  record.outline.is_compound() || record.sides.is_listed() || proxy.flags.has(ProxyFlag::Repeats));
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
    objects.moving.insert(record.proxy, proxy.roomy);
  } else {
    proxy.flags.set(ProxyFlag::Changed, changed || objects.proxies[record.proxy].flags.has(ProxyFlag::Changed));
    objects.proxies[record.proxy] = proxy;
    objects.moving.move(record.proxy, proxy.roomy);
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

void add_mover(Objects& objects, u32 owner) {
  if (objects.bodies[owner].mover != none) return;
  BodyRecord& record = objects.bodies.edit(owner);
  record.mover = objects.movers.size();
  Mover& mover =
      objects.movers.push_back({.placement = record.placement, .previous = record.placement.pose, .body = owner});
  if (!is_follower(objects, record)) mover.velocity = std::exchange(record.velocity, {});
  mover.flags.set(MoverFlag::Dynamic);  // so that it is counted when it turns out not to be
  mover.flags.set(MoverFlag::Partial);
  mover.flags.set(MoverFlag::Placed);
  refresh_mover(objects, owner);
}

void rouse(Objects& objects, PairCache& pairs, u32 owner) {
  add_mover(objects, owner);
  Flags<MoverFlag>& flags = objects.movers[objects.bodies[owner].mover].flags;
  if (!flags.has(MoverFlag::Partial)) return;
  flags.clear(MoverFlag::Partial);
  for_each_collider(objects, owner, [&](u32 collider) {
    if (objects.colliders[collider].proxy != none) return;
    place_collider(objects, collider, false);
    rouse_pairs(objects, pairs, collider);
  });
  for_each_joint(objects, owner, [&](u32 joint, u32) { list_joint(objects, joint); });
}

void wake(Objects& objects, PairCache& pairs, u32 owner, Array<u32>& pending) {
  const auto reach = [&](u32 body) {
    if (body != none && objects.bodies[body].mover == none && is_pushed(objects, objects.bodies[body]))
      pending.push_back(body);
  };
  const auto visit = [&](u32 body) {
    const bool asleep = objects.bodies[body].mover == none;
    const bool dynamic = is_pushed(objects, objects.bodies[body]);
    const u32 first_pair = pairs.roused.size();
    if (asleep || objects.movers[objects.bodies[body].mover].flags.has(MoverFlag::Partial)) {
      for_each_follower(objects, body, [&](u32 follower) { pending.push_back(follower); });
    }
    rouse(objects, pairs, body);
    objects.movers[objects.bodies[body].mover].stir();
    if (dynamic && !asleep) return;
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
  const u32 index = objects.bodies[owner].mover;
  if (index == none) return;
  const Mover mover = objects.movers[index];
  BodyRecord& record = objects.bodies.edit(owner);
  record.placement = mover.placement;
  if (!mover.flags.has(MoverFlag::Follower)) record.velocity = mover.velocity;
  if (mover.flags.has(MoverFlag::Arrived)) record.velocity = {};
  record.target = {};
  record.mover = none;
  objects.any_asleep |= mover.flags.has(MoverFlag::Dynamic, MoverFlag::Arcade);
  if (!mover.flags.has(MoverFlag::Dynamic)) --objects.awake_immovables;
  if (mover.flags.has(MoverFlag::Fixed)) --objects.awake_fixed;
  for_each_collider(objects, owner, [&](u32 collider) {
    if (objects.colliders[collider].proxy == none) return;
    const Proxy proxy = objects.proxies[objects.colliders[collider].proxy];
    unplace_collider(objects, collider);
    place_collider(objects, collider, false);
    // Its neighbours may not have been paired with it where it is now, and it will no longer look for them.
    const Bounds& box = objects.colliders[collider].resting_box;
    if (!all_moved && (proxy.flags.has(ProxyFlag::Moved, ProxyFlag::Hasty) || !contains(proxy.roomy, box))) {
      objects.moving.search(box, [&](u32 other) { objects.proxies[other].flags.set(ProxyFlag::Moved); });
    }
  });
  remove_mover(objects, index);
}

}  // namespace carom::core
