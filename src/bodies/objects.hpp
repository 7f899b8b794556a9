// Every body, collider and joint of a world, and where they are.
#pragma once

#include "bodies/arcade_records.hpp"
#include "bodies/awake_bodies.hpp"
#include "bodies/tree_filters.hpp"
#include "carom/world.hpp"

namespace carom::core {

/// The points and cells that shapes store outside their records.
struct ShapeLoad {
  u64 points = 0;
  u64 cells = 0;

  friend ShapeLoad operator+(ShapeLoad a, ShapeLoad b) { return {a.points + b.points, a.cells + b.cells}; }
  friend ShapeLoad operator-(ShapeLoad a, ShapeLoad b) { return {a.points - b.points, a.cells - b.cells}; }
};

/// Counts of what budgets cut short in a step, as `Statistics` reports them.
struct Shortfall {
  u32 joints = 0;
  u32 bodies = 0;
  u32 islands = 0;
};

struct Objects {
  Heap heap;
  WorldDef settings{};
  Tolerances tolerances{settings.units_per_meter};

  Pool<BodyRecord, BodyId> bodies{heap};
  Pool<ColliderRecord, ColliderId> colliders{heap};
  Pool<JointRecord, JointId> joints{heap};
  /// How many of `joints` users do not see.
  u32 hidden_joints = 0;
  ShapeLoad shape_load{};

  Array<AwakeBody> awake_bodies{heap};
  Array<Proxy> proxies{heap};
  /// By proxy.
  Array<ProxyShape> shapes{heap};
  /// Dynamic bodies of many parts that have been edited. The next step brings their extents, their proxies and the arms
  /// of their joints up to date, once for all the edits.
  Array<u32> unmeasured{heap};
  /// How many awake bodies are not dynamic.
  u32 awake_immovables = 0;
  /// How many of those are not kinematic either.
  u32 awake_fixed = 0;
  /// Whether a proxy has been added, removed or edited since the pairs were last updated.
  bool proxies_edited = false;
  /// Whether any dynamic or arcade body may be asleep.
  bool any_asleep = false;
  Array<AwakeJoint> awake_joints{heap};
  /// Whether `awake_joints` must be sorted and pruned, and its awake bodies looked up again.
  bool awake_joints_stale = false;
  /// Whether any awake joint has an `articulation`.
  bool any_articulation = false;
  /// Whether any awake body may have a parent, children or a `move_to`.
  bool any_steered = false;
  /// Whether any awake body may be dozing, or have a lock, a `sleep_speed` or a `dominance`.
  bool any_dozing = false;
  bool any_lock = false;
  bool any_sleep_speed = false;
  bool any_dominance = false;

  /// In no order.
  Array<ArcadeBody> arcade{heap};
  /// Sorted.
  Array<ArcadeTouch> arcade_touches{heap};
  /// Sorted by body. An unused entry stays as a placeholder, so that removing costs no more than finding.
  Array<AreaWrap> area_wraps{heap};
  /// Whether any collider has ever had `Response::Contain`.
  bool any_container = false;
  /// Whether any collider has ever been a zone.
  bool any_zone = false;
  /// Whether any collider has ever been breakable, and whether any has had a strength.
  bool any_breakable = false;
  bool any_brittle = false;
  /// Whether there has ever been a fluid or a soft body. Only then do edits note where they have changed something.
  bool any_matter = false;
  Array<Bounds> disturbed_areas{heap};
  /// A superset of the layers that block any solid arcade collider.
  Layers arcade_masks = 0;
  /// Whether any body may be a platformer.
  bool any_platformer = false;

  /// Items are proxies, stored with their fat boxes.
  BoxTree moving{heap};
  /// Items are colliders: the static and the sleeping.
  BoxTree resting{heap};
  /// Whether any awake collider has ever passed through its like. Only then is `moving_filters` kept.
  bool any_aloof = false;
  TreeFilters moving_filters{heap};
};

/// Has the next step wake the fluids and soft bodies there.
inline void disturb_area(Objects& objects, const Bounds& area) {
  if (objects.any_matter) objects.disturbed_areas.push_back(area);
}

/// The object must not be a passenger.
inline const Placement& placement_of(const Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  return record.awake_body == none ? record.placement : objects.awake_bodies[record.awake_body].placement;
}

/// Any object's origin in the world.
inline Transform origin_of(const Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  if (!record.is_passenger()) return placement_of(objects, body).origin();
  return placement_of(objects, record.anchor).origin() * record.placement.pose;
}

/// The frame of `collider.outline` in the world. The collider must be in the world.
inline Transform frame_of(const Objects& objects, const ColliderRecord& collider) {
  return placement_of(objects, collider.owner).origin();
}

inline Party party_of(const Objects& objects, u32 collider) {
  const ColliderRecord& record = objects.colliders[collider];
  return {objects.bodies.id_of(record.owner), objects.colliders.id_of(collider), objects.bodies[record.owner].tag,
          record.tag};
}

/// With the cell and the tag of a tile. `part` may be one that is gone.
inline Party party_of(const Objects& objects, u32 collider, u32 part) {
  Party party = party_of(objects, collider);
  const TileGrid* grid = tiles_of(objects.colliders[collider].outline);
  if (grid == nullptr || grid->is_terrain() || !grid->has_part(part)) return party;
  party.cell = grid->place_of(grid->cell_of(part));
  if (const Tag tag = grid->kind_of(part).tag; tag != 0) party.collider_tag = tag;
  return party;
}

/// The velocity of any object's centre of mass, and its spin.
inline Twist twist_of(const Objects& objects, u32 body) {
  const BodyRecord& record = objects.bodies[body];
  if (!record.is_passenger())
    return record.awake_body == none ? record.velocity : objects.awake_bodies[record.awake_body].velocity;
  const Twist anchor = twist_of(objects, record.anchor);
  const Vec2 arm = origin_of(objects, body).position - placement_of(objects, record.anchor).pose.position;
  return {anchor.linear + anchor.angular * perpendicular(arm), anchor.angular};
}

/// 1 or -1, along y.
inline float up_of(const Objects& objects) { return objects.settings.up == Up::PositiveY ? 1.0f : -1.0f; }

inline float hit_speed_of(const Objects& objects) {
  return objects.settings.hit_speed.value_or(objects.tolerances.meter);
}

/// Whether both are dynamic, and a contact between them moves only the second.
inline bool dominates(const BodyRecord& first, const BodyRecord& second) {
  return first.dominance > second.dominance && first.is_dynamic() && second.is_dynamic();
}

/// Whether the solver can move it: it is dynamic, or a character that is not immovable.
inline bool is_pushed(const Objects& objects, const BodyRecord& body) {
  return body.is_dynamic() || (body.is_arcade() && body.arcade != none && objects.arcade[body.arcade].is_movable());
}

/// Whether the body has a static or kinematic body of its own, and moves with a body above it.
inline bool is_follower(const Objects& objects, const BodyRecord& body) {
  return body.has_body() && !body.is_free() && body.parent != none && objects.bodies[body.parent].anchor != none;
}

/// What follows `body` in a walk of `root` and all below it, parents first, or `none`.
inline u32 next_below(const Objects& objects, u32 root, u32 body, bool descends) {
  if (descends && objects.bodies[body].first_child != none) return objects.bodies[body].first_child;
  while (body != root && objects.bodies[body].siblings.next == none) body = objects.bodies[body].parent;
  return body == root ? none : objects.bodies[body].siblings.next;
}

/// Calls `visit(object)` for `root` and all below it, parents first, leaving out the children of one for which it
/// returns false. It needs no stack, however deep the tree.
template <class Visit>
void walk_down(const Objects& objects, u32 root, Visit visit) {
  for (u32 body = root; body != none;) body = next_below(objects, root, body, visit(body));
}

/// Whether walking an owner's colliders and joints reads at most `most` records. This reads no more than that itself.
inline bool has_at_most_parts(const Objects& objects, u32 owner, u32 most) {
  u32 count = 0;
  for (u32 body = owner; body != none && ++count <= most;) {
    const BodyRecord& record = objects.bodies[body];
    if (record.owner == owner) {
      for (u32 each = record.first_collider; each != none && ++count <= most;)
        each = objects.colliders[each].siblings.next;
      for (u32 end = record.first_joint; end != none && ++count <= most;)
        end = objects.joints[end / 2].ends[end % 2].siblings.next;
    }
    body = next_below(objects, owner, body, record.owner == owner);
  }
  return count <= most;
}

/// Calls `visit(object)` for an owner and for the passengers whose colliders and joints it owns.
template <class Visit>
void for_each_member(const Objects& objects, u32 owner, Visit visit) {
  walk_down(objects, owner, [&](u32 body) {
    if (objects.bodies[body].owner != owner) return false;
    visit(body);
    return true;
  });
}

/// Calls `visit(collider)` for each collider that was added to `holder`. `visit` may remove that collider.
template <class Visit>
void for_each_held_collider(const Objects& objects, u32 holder, Visit visit) {
  for (u32 next = objects.bodies[holder].first_collider; next != none;) {
    visit(std::exchange(next, objects.colliders[next].siblings.next));
  }
}

/// Calls `visit(collider)` for each collider that is in the world as part of `owner`.
template <class Visit>
void for_each_collider(const Objects& objects, u32 owner, Visit visit) {
  for_each_member(objects, owner, [&](u32 member) {
    for_each_held_collider(objects, member, [&](u32 collider) {
      if (objects.colliders[collider].owner == owner) visit(collider);
    });
  });
}

/// Calls `visit(joint, side)` for each joint that was made on `holder`. `visit` may remove that joint.
template <class Visit>
void for_each_held_joint(const Objects& objects, u32 holder, Visit visit) {
  for (u32 next = objects.bodies[holder].first_joint; next != none;) {
    const u32 end = std::exchange(next, objects.joints[next / 2].ends[next % 2].siblings.next);
    visit(end / 2, end % 2);
  }
}

/// Calls `visit(joint, side)` for each joint with an end on `owner` or on its passengers.
template <class Visit>
void for_each_joint(const Objects& objects, u32 owner, Visit visit) {
  for_each_member(objects, owner, [&](u32 member) { for_each_held_joint(objects, member, visit); });
}

/// Calls `visit(collider)`, in no order, for each collider in the world whose bounds may touch `box`.
template <class Visit>
void search_colliders(const Objects& objects, const Bounds& box, Visit visit) {
  objects.resting.search(box, visit);
  objects.moving.search(box, [&](u32 proxy) { visit(objects.proxies[proxy].collider); });
}

inline CollisionFilter filter_of(const Objects& objects, const Proxy& proxy) {
  return {proxy.layer, proxy.mask, proxy.flags.has(ProxyFlag::Unusual) ? objects.colliders[proxy.collider].group : 0};
}

/// Makes `any_moving` pass over whole branches, until the proxies next change.
inline void refresh_moving_filters(Objects& objects) {
  if (!objects.any_aloof) return;
  objects.moving_filters.refresh(objects.moving, [&](u32 proxy) { return filter_of(objects, objects.proxies[proxy]); });
}

/// As `objects.moving.any_of`, but it may leave out proxies that are not in `seeker`'s mask, or are in its group.
template <class Test>
bool any_moving(const Objects& objects, const Bounds& box, const CollisionFilter& seeker, Test test) {
  const CollisionFilter* below = objects.moving_filters.of(objects.moving);
  return objects.moving.any_of(box, test, [&](u32 node) { return below == nullptr || seeks(seeker, below[node]); });
}

template <class Visit>
void search_moving(const Objects& objects, const Bounds& box, const CollisionFilter& seeker, Visit visit) {
  any_moving(objects, box, seeker, [&](u32 proxy) {
    visit(proxy);
    return false;
  });
}

/// `box`, which is in the world, as seen from `frame`.
inline Bounds seen_from(const Transform& frame, const Bounds& box) {
  return transformed({box.min - frame.position, box.max - frame.position}, {{}, inverse(frame.rotation)});
}

}  // namespace carom::core
