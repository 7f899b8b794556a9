#include "dynamics/motion/zones.hpp"

#include "base/sort.hpp"
#include "collision/broad_phase.hpp"
#include "geometry/submerged.hpp"

namespace carom::core {

namespace {

Transform frame_after(const Objects& objects, const ColliderRecord& collider, float time) {
  const u32 index = objects.bodies[collider.owner].mover;
  if (index == none) return frame_of(objects, collider);
  const Mover& mover = objects.movers[index];
  Placement placement = mover.placement;
  placement.pose = {placement.pose.position + time * mover.velocity.linear,
                    rotation_of(time * mover.velocity.angular) * placement.pose.rotation};
  return placement.origin();
}

struct Visit {
  const ColliderRecord& zone;
  const ColliderRecord& visitor;
  u32 visitor_index;
  Pair pair;

  /// After both have moved on for this long.
  [[nodiscard]] Area shared(const Objects& objects, float time) const {
    const PairPieces pieces(objects, pair);
    const bool is_first = visitor_index == pair.a;
    return shared_area(is_first ? pieces.a : pieces.b, frame_after(objects, visitor, time),
                       is_first ? pieces.b : pieces.a,
                       image_of(objects, frame_after(objects, zone, time), is_first ? pair.image : -pair.image));
  }
};

Visit visit_of(const Objects& objects, const Pair& pair) {
  const ColliderRecord& a = objects.colliders[pair.a];
  const ColliderRecord& b = objects.colliders[pair.b];
  return a.is_trigger() ? Visit{a, b, pair.b, pair} : Visit{b, a, pair.a, pair};
}

/// Sums over the pieces of one body that are in zones.
struct Immersion {
  Vec2 gravity{};
  float gravity_area = 0;
  float displaced_mass = 0;
  /// The first moment of the displaced mass about the body's centre.
  Vec2 displaced_moment{};
  float drag = 0;
  Vec2 wind{};

  void add(const ColliderRecord& zone, const Area& part, Vec2 center, float meter) {
    if (zone.flags.has(ColliderFlag::ZoneGravity)) {
      gravity = gravity + part.area * zone.zone_gravity;
      gravity_area += part.area;
    }
    const float mass = zone.zone_density * part.area / (meter * meter);
    displaced_mass += mass;
    displaced_moment = displaced_moment + mass * (part.centroid - center);
    drag += zone.zone_drag * part.area;
    wind = wind + (zone.zone_drag * part.area) * zone.zone_wind;
  }
};

void apply(const Objects& objects, const Immersion& immersion, const MotionJob& motion, Mover& mover) {
  const Vec2 gravity = immersion.gravity_area > 0 ? (1 / immersion.gravity_area) * immersion.gravity : motion.gravity;
  Twist change{mover.gravity_scale * (gravity - motion.gravity)};

  // A cork must push water aside to rise. Without that added mass it would leave like a bullet.
  const float ratio = immersion.displaced_mass * mover.inverse_mass;
  const float lift = ratio > 1 ? (2 - 1 / ratio) / ratio : 1;
  change.linear = change.linear - (lift * ratio) * gravity;
  change.angular = -lift * mover.inverse_inertia * cross(immersion.displaced_moment, gravity);

  if (immersion.drag > 0) {
    float area = 0;
    for_each_collider(objects, mover.body, [&](u32 collider) {
      if (!objects.colliders[collider].is_trigger()) area += objects.colliders[collider].outline.area.area;
    });
    const float rate = immersion.drag / max(area, 1e-20f);
    const float stable_rate = rate / (1 + rate * motion.dt);
    change.linear = change.linear + stable_rate * ((1 / immersion.drag) * immersion.wind - mover.velocity.linear);
    if (mover.inverse_inertia > 0) change.angular -= stable_rate * mover.velocity.angular;
  }
  mover.push = {mover.push.linear + change.linear, mover.push.angular + change.angular};
  mover.travel = {mover.travel.linear + motion.fall * change.linear,
                  mover.travel.angular + motion.fall * change.angular};
}

}  // namespace

void apply_zones(Objects& objects, const PairCache& pairs, const MotionJob& motion, Array<u64>& scratch) {
  scratch.clear();
  for (u32 index = 0; index < pairs.awake.size(); ++index) {
    if (!pairs.awake[index].flags.has(PairFlag::Zone)) continue;
    const u32 proxy = visit_of(objects, pairs.awake[index]).visitor.proxy;
    if (proxy != none) scratch.push_back(u64{objects.proxies[proxy].mover} << 32 | index);
  }
  sort_items(scratch);
  // Buoyancy is a spring that is held through the step. Taken at the start, it would add energy.
  const float middle = 0.5f * motion.dt;
  for (const u64* key = scratch.begin(); key != scratch.end();) {
    const auto index = static_cast<u32>(*key >> 32);
    Mover& mover = objects.movers[index];
    Immersion immersion;
    bool inside = false;
    for (; key != scratch.end() && *key >> 32 == index; ++key) {
      const Visit visit = visit_of(objects, pairs.awake[static_cast<u32>(*key)]);
      const Area part = visit.shared(objects, middle);
      if (part.area <= 0) continue;
      immersion.add(visit.zone, part, mover.placement.pose.position + middle * mover.velocity.linear,
                    objects.tolerances.meter);
      inside = true;
    }
    if (inside) apply(objects, immersion, motion, mover);
  }
}

void disturb_in_zones(const Objects& objects, const PairCache& pairs, Array<u32>& disturbed) {
  for (const Pair& pair : pairs.awake) {
    if (!pair.flags.has(PairFlag::Zone)) continue;
    const Visit visit = visit_of(objects, pair);
    if (visit.visitor.proxy == none && visit.shared(objects, 0).area > 0)
      disturb(objects, visit.visitor_index, disturbed);
  }
}

}  // namespace carom::core
