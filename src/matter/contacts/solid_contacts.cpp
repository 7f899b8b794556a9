#include "matter/contacts/solid_contacts.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "bodies/mixing.hpp"
#include "geometry/face_contact.hpp"

namespace carom::core {

namespace {

/// A mote in a wedge is pushed from one side to the other this often, and then held where it was.
constexpr u32 wedge_rounds = 3;
/// In metres a second: how fast a mote leaves a solid that it overlaps. What lies beside it must give way.
constexpr float surfacing_speed = 0.4f;

Bounds bounds_of_core(const Hull& core, const Transform& pose) {
  Bounds box = empty_bounds;
  for (u32 i = 0; i < core.count; ++i) box = merged(box, {apply(pose, core.corners[i]), apply(pose, core.corners[i])});
  return box;
}

void note_character(const Swarm& swarm, Mover& mover, const Substance& substance, Vec2 arm, Vec2 normal) {
  const Vec2 up = normalized(-swarm.objects->settings.gravity, {0, up_of(*swarm.objects)});
  if (substance.is_liquid) mover.waterline = max(mover.waterline, dot(arm, up) + 0.5f * substance.spacing);
  mover.is_borne |= !substance.is_liquid && dot(normal, up) < -0.7f;
}

}  // namespace

NotedTouch touch_with(const Swarm& swarm, const Substance& soft_body, const SolidPiece& solid) {
  const Objects& objects = *swarm.objects;
  return {soft_body.thing,
          {is_solo(solid.part) ? party_of(objects, solid.collider, solid.part) : party_of(objects, solid.collider)}};
}

bool SolidContacts::blocks(const Swarm& swarm, const SolidPiece& solid, Vec2 normal) {
  const ColliderRecord& collider = swarm.objects->colliders[solid.collider];
  return blocks_along(*swarm.objects, solid.sides, collider, solid.part, frame_of(*swarm.objects, collider).rotation,
                      normal);
}

Bounds SolidContacts::reach_of(const Swarm& swarm, const SolidPiece& solid, float radius) {
  const Mover& mover = swarm.rigid.movers[solid.mover];
  return grown(bounds_of_core(solid.core, mover.anchor_pose), solid.radius + radius + swarm.leash + mover.leash);
}

void SolidContacts::gather_solids(Swarm& swarm, const Bounds& box) {
  const Objects& objects = *swarm.objects;
  const Bounds in_world{box.min + swarm.origin, box.max + swarm.origin};
  keys_.clear();
  search_colliders(objects, in_world, [&](u32 index) {
    const ColliderRecord& collider = objects.colliders[index];
    const auto meets = [&](const Substance& each) { return layers_meet(each, collider); };
    if (collider.is_trigger() || std::ranges::none_of(swarm.substances, meets)) return;
    const Proxy* proxy = collider.proxy == none ? nullptr : &objects.proxies[collider.proxy];
    if (proxy != nullptr && !overlaps(swept(proxy->box, proxy->travel), in_world)) return;
    const float slack =
        proxy == nullptr ? 0 : length(max(proxy->tight.min - proxy->box.min, proxy->box.max - proxy->tight.max));
    const Bounds reach = proxy == nullptr ? in_world : grown(swept(in_world, -proxy->travel), slack);
    const BodyRecord& owner = objects.bodies[collider.owner];
    const u64 rank = owner.is_free() ? 0 : owner.is_fixed() ? 2 : 1;
    search_parts(collider.outline, seen_from(frame_of(objects, collider), reach), Tiles::Solid,
                 [&](u32 part) { keys_.push_back(rank << 60 | u64{index} << 32 | part); });
  });
  sort_items(keys_);
  solids.clear();
  for (const u64 key : keys_) {
    const u32 index = static_cast<u32>(key >> 32) & 0xfffffff;
    const u32 part = item_of(key);
    const ColliderRecord& collider = objects.colliders[index];
    const Piece piece = piece_at(collider.outline, part);
    const u32 place = swarm.rigid.mover_of(collider.owner);
    Mover& mover = swarm.rigid.movers[place];
    const Transform frame = frame_of(objects, collider);
    const Hull core = placed_core(
        piece, place == 0 ? Transform{frame.position - swarm.origin, frame.rotation} : Transform{-mover.local_center});
    u32 inner = 0;
    for (u32 side = 0; side < core.count; ++side) {
      inner |= is_inner_side(collider.outline, part, side) ? 1U << side : 0;
      mover.reach = max(mover.reach, length(core.corners[side]));
    }
    if (core.count > 2 && inner + 1 == 1U << core.count) continue;
    const Surface surface = surface_of(collider, part);
    const Sides sides = blocking_sides({}, true, surface.sides, objects.bodies[collider.owner].is_free());
    solids.push_back({core, piece.radius, inner, place, index, part, sides,
                      sides != side::all || collider.sides.one_sided, surface.material->friction,
                      up_of(objects) * surface.material->surface_speed});
  }
}

void SolidContacts::pair(const Swarm& swarm, u32 solid, u32 mote, Vec2 start) {
  const SolidPiece& piece = solids[solid];
  const Substance& substance = swarm.substances[swarm.substance_of[mote]];
  const ColliderRecord& collider = swarm.objects->colliders[piece.collider];
  if (!layers_meet(substance, collider) || swarm.is_held_by(substance, collider.owner)) return;
  const Mover& mover = swarm.rigid.movers[piece.mover];
  const Vec2 local = unapply(mover.anchor_pose, start);
  const Approach approach = approach_of(piece.core, piece.radius, piece.inner_sides, local, local);
  const float gap = approach.distance - piece.radius - swarm.radius_of(mote);
  if (gap > swarm.leash + mover.leash) return;
  if (piece.is_one_way &&
      (gap < -0.5f * substance.radius || !blocks(swarm, piece, rotate(mover.anchor_pose.rotation, approach.normal))))
    return;
  unsorted_.push_back({mote, solid, local, substance.fabric == nullptr ? max(gap, 0) : 0, substance.fabric == nullptr});
}

void SolidContacts::begin_round(Swarm& swarm, const Bounds& box) {
  float radius = 0;
  for (const Substance& each : swarm.substances) radius = max(radius, 1.5f * each.radius);
  gather_solids(swarm, grown(swept(box, swarm.round_time * swarm.drift), swarm.leash + radius));
  for (Mover& mover : swarm.rigid.movers) {
    mover.anchor = mover.shift;
    mover.anchor_pose = swarm.rigid.pose_after(mover, mover.shift);
    const float speed = length(mover.velocity.linear - swarm.drift) + abs(mover.velocity.angular) * mover.reach;
    mover.leash = 1.01f * swarm.round_time * speed +
                  (mover.inverse_mass > 0 ? 0.5f * swarm.leash : swarm.objects->tolerances.slop);
  }
  wettings_.clear();
  for (u32 solid = 0; solid < solids.size() && swarm.particle_count > 0; ++solid) {
    if (swarm.rigid.movers[solids[solid].mover].inverse_mass > 0) wettings_.fill(solid + 1, {});
  }
  unsorted_.clear();
  for (u32 solid = 0; solid < solids.size(); ++solid) {
    const Bounds reach = swarm.halfway(reach_of(swarm, solids[solid], radius));
    if (swarm.particle_count > 0)
      swarm.particle_cells.search(reach, [&](u32 mote) { pair(swarm, solid, mote, swarm.motes[mote].position); });
    swarm.skin_cells.search(reach, [&](u32 rank) {
      const u32 node = swarm.skin_cells.order[rank];
      pair(swarm, solid, swarm.skin_nodes[node], swarm.skin_insides[node]);
    });
  }
  starts_.fill(swarm.motes.size(), 0);
  for (const Pairing& each : unsorted_) ++starts_[each.mote];
  for (u32 total = 0; u32 & start : starts_) total += std::exchange(start, total);
  pairings_.resize(unsorted_.size());
  for (const Pairing& each : unsorted_) pairings_[starts_[each.mote]++] = each;
}

// The impulse only stops the approach. What overlap is left then is taken out by moving the mote.
bool SolidContacts::resolve(Swarm& swarm, Pairing& pairing) {
  const SolidPiece& solid = solids[pairing.solid];
  Mover& mover = swarm.rigid.movers[solid.mover];
  Mote& mote = swarm.motes[pairing.mote];
  const Vec2 local = solid.mover == 0 ? mote.position : unapply(mover.pose, mote.position);
  pairing.is_tried = !(dot(local - pairing.last, local - pairing.last) < pairing.clearance * pairing.clearance);
  if (!pairing.is_tried) return false;
  const Substance& substance = swarm.substances[swarm.substance_of[pairing.mote]];
  const Tolerances& tolerances = swarm.objects->tolerances;
  const Approach approach = approach_of(solid.core, solid.radius, solid.inner_sides, pairing.last, local);
  const float gap = approach.distance - solid.radius - swarm.radius_of(pairing.mote);
  if (!pairing.is_noted && gap < tolerances.release) {
    swarm.touches.push_back(touch_with(swarm, substance, solid));
    pairing.is_noted = true;
  }
  const Vec2 normal = rotate(mover.pose.rotation, approach.normal);
  const Vec2 arm = mote.position - mover.pose.position - substance.radius * normal;
  if (mover.is_character && gap < 0.5f * substance.spacing) note_character(swarm, mover, substance, arm, normal);
  if (!(gap < 0)) {
    pairing.next = local;
    pairing.next_clearance = approach.was_buried ? 0 : max(gap - (pairing.is_noted ? 0 : tolerances.release), 0);
    return false;
  }
  const float h = swarm.h;
  const float own = swarm.inverse_masses[pairing.mote];
  const Vec2 tangent = perpendicular(normal);
  const Vec2 relative = mote.velocity - mover.velocity_at(arm);
  const float stopped = clamp(-dot(relative, normal), 0, -gap / h);
  const float push = stopped / (own + mover.mobility(arm, normal));
  const float hold = -(dot(relative, tangent) + solid.surface_speed) / (own + mover.mobility(arm, tangent));
  const float grip = substance.is_liquid ? 0
                                         : push * mixed(swarm.objects->settings.friction_mix, substance.friction,
                                                        solid.friction, most_friction);
  const Vec2 impulse =
      push * normal + (substance.is_liquid ? substance.stickiness * hold : clamp(hold, -grip, grip)) * tangent;
  if (substance.is_liquid && mover.inverse_mass > 0)
    note_wetting(pairing.solid, local, approach.normal, push, substance.spacing);
  const float left = -gap - h * stopped;
  mote.velocity += own * impulse;
  // A jump into its neighbours would give it energy, so only what keeps its centre outside is made at once.
  const float urgent = approach.was_buried ? 0 : max(left - 0.9f * swarm.radius_of(pairing.mote), 0);
  mote.position += h * own * impulse + min(left, urgent + h * surfacing_speed * tolerances.meter) * normal;
  swarm.rigid.push(mover, -impulse, cross(impulse, arm));
  pairing.next = solid.mover == 0 ? mote.position : unapply(mover.pose, mote.position);
  pairing.next_clearance = 0;
  return true;
}

// It gives up its distance from the solids. Whatever else gives, it does not go through one that cannot.
void SolidContacts::unwedge(Swarm& swarm, std::span<Pairing> run) const {
  Mote& mote = swarm.motes[run[0].mote];
  const float least = 0.1f * swarm.radius_of(run[0].mote);
  for (const Pairing& pairing : run) {
    const SolidPiece& solid = solids[pairing.solid];
    const Transform& pose = swarm.rigid.movers[solid.mover].pose;
    const Approach approach =
        approach_of(solid.core, solid.radius, solid.inner_sides, pairing.last, unapply(pose, mote.position));
    const bool is_trodden = swarm.rigid.movers[solid.mover].inverse_mass > 0 &&
                            approach.distance > solid.radius - 2 * swarm.radius_of(run[0].mote);
    if (!approach.was_buried || is_trodden)
      mote.position += max(solid.radius + least - approach.distance, 0) * rotate(pose.rotation, approach.normal);
  }
  for (const Pairing& pairing : run) {
    const SolidPiece& solid = solids[pairing.solid];
    const Mover& mover = swarm.rigid.movers[solid.mover];
    if (mover.inverse_mass > 0) continue;
    const Approach approach =
        approach_of(solid.core, solid.radius, solid.inner_sides, pairing.last, unapply(mover.pose, mote.position));
    if (approach.distance > 0 || approach.was_buried) continue;
    mote.position = apply(mover.pose, pairing.last);
    mote.velocity = mover.velocity_at(mote.position - mover.pose.position);
  }
  for (Pairing& pairing : run) {
    const SolidPiece& solid = solids[pairing.solid];
    pairing.next = unapply(swarm.rigid.movers[solid.mover].pose, mote.position);
    pairing.next_clearance = 0;
    pairing.is_tried =
        approach_of(solid.core, solid.radius, solid.inner_sides, pairing.last, pairing.next).distance > 0;
  }
}

void SolidContacts::resolve(Swarm& swarm) {
  for (Pairing* first = pairings_.begin(); first != pairings_.end();) {
    Pairing* end = first + 1;
    while (end != pairings_.end() && end->mote == first->mote) ++end;
    const std::span<Pairing> run(std::exchange(first, end), end);
    // A push from one solid may send it into one that has been tried already.
    u32 rounds = 0;
    for (const Pairing* last_push = nullptr; rounds < wedge_rounds; ++rounds) {
      const Pairing* const settled = std::exchange(last_push, nullptr);
      for (Pairing& pairing : run) {
        if (&pairing == settled && last_push == nullptr) break;
        if (resolve(swarm, pairing)) last_push = &pairing;
      }
      if (last_push == nullptr || last_push == run.data()) break;
    }
    if (rounds == wedge_rounds) unwedge(swarm, run);
    for (Pairing& pairing : run) {
      if (pairing.is_tried) std::tie(pairing.last, pairing.clearance) = std::pair(pairing.next, pairing.next_clearance);
    }
  }
}

}  // namespace carom::core
