#include "dynamics/motion/zones.hpp"

#include "base/sort.hpp"
#include "collision/broad_phase.hpp"
#include "dynamics/motion/immersion.hpp"
#include "geometry/submerged.hpp"

namespace carom::core {

namespace {

Transform frame_after(const Objects& objects, const ColliderRecord& collider, float time) {
  const u32 index = objects.bodies[collider.owner].awake_body;
  if (index == none) return frame_of(objects, collider);
  const AwakeBody& awake_body = objects.awake_bodies[index];
  Placement placement = awake_body.placement;
  placement.pose = {placement.pose.position + time * awake_body.velocity.linear,
                    rotation_of(time * awake_body.velocity.angular) * placement.pose.rotation};
  return placement.origin();
}

struct Visit {
  const ColliderRecord& zone;
  const ColliderRecord& visitor;
  u32 visitor_index;
  Pair pair;

  /// The area that the visitor and the zone share after both have moved for `time`.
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

void apply(const Objects& objects, const Immersion& immersion, const MotionJob& motion, Vec2 load,
           AwakeBody& awake_body) {
  const Vec2 gravity = immersion.gravity_or(motion.gravity);
  Twist change{awake_body.gravity_scale * (gravity - motion.gravity)};
  // A raft's mass in the water includes everything that it carries.
  const float mass = 1 / awake_body.inverse_mass;
  const float laden =
      clamp(mass + dot(load, gravity) / max(dot(gravity, gravity), 1e-20f), mass, max(immersion.displaced_mass, mass));
  const float lift = immersion.share_of_lift(laden);
  change.linear = change.linear - (lift * (immersion.displaced_mass * awake_body.inverse_mass)) * gravity;
  change.angular = -lift * awake_body.inverse_inertia * cross(immersion.displaced_moment, gravity);

  if (immersion.drag > 0) {
    const float rate = immersion.drag_rate(solid_area(objects, awake_body.body) * (mass / laden), motion.dt);
    change.linear = change.linear + rate * (immersion.mean_wind() - awake_body.velocity.linear);
    if (awake_body.inverse_inertia > 0) change.angular -= rate * awake_body.velocity.angular;
  }
  awake_body.push = {awake_body.push.linear + change.linear, awake_body.push.angular + change.angular};
  awake_body.travel = {awake_body.travel.linear + motion.fall * change.linear,
                       awake_body.travel.angular + motion.fall * change.angular};
}

// By awake body: the force of its contacts and joints in the last step.
void sum_loads(const Objects& objects, const PairCache& pairs, const Links& links, Array<Vec2>& loads) {
  loads.fill(objects.awake_bodies.size(), {});
  const auto add = [&](const Link& link, Vec2 on_b) {
    if ((link.a & immovable) == 0) loads[link.a] = loads[link.a] - on_b;
    if ((link.b & immovable) == 0) loads[link.b] = loads[link.b] + on_b;
  };
  for (const Link& link : links.contacts) {
    const Contact& contact = pairs.contacts[link.record];
    add(link, (contact.points[0].force + contact.points[1].force) * contact.normal +
                  contact.friction_force * perpendicular(contact.normal));
  }
  for (const Link& link : links.joints) add(link, objects.joints[link.record].reaction.linear);
}

}  // namespace

void apply_zones(Objects& objects, const PairCache& pairs, const MotionJob& motion, SolverWorkspace& workspace) {
  Array<u64>& scratch = workspace.keys;
  scratch.clear();
  for (u32 index = 0; index < pairs.awake.size(); ++index) {
    if (!pairs.awake[index].flags.has(PairFlag::Zone)) continue;
    const u32 proxy = visit_of(objects, pairs.awake[index]).visitor.proxy;
    // Zones act on arcade bodies earlier, before those move.
    if (proxy != none && objects.proxies[proxy].flags.has(ProxyFlag::Pushed))
      scratch.push_back(u64{objects.proxies[proxy].awake_body} << 32 | index);
  }
  if (scratch.empty()) return;
  sort_items(scratch);
  sum_loads(objects, pairs, workspace.links, workspace.loads);
  // Buoyancy is a spring whose force is constant over the step. Evaluated at the start, it would add energy.
  const float middle = 0.5f * motion.dt;
  for (const u64* key = scratch.begin(); key != scratch.end();) {
    const auto index = static_cast<u32>(*key >> 32);
    AwakeBody& awake_body = objects.awake_bodies[index];
    Immersion immersion;
    bool inside = false;
    for (; key != scratch.end() && *key >> 32 == index; ++key) {
      const Visit visit = visit_of(objects, pairs.awake[static_cast<u32>(*key)]);
      Area part = visit.shared(objects, middle);
      part.area *= visit.visitor.outline.own_share();
      if (part.area <= 0) continue;
      immersion.add(visit.zone, part, awake_body.placement.pose.position + middle * awake_body.velocity.linear,
                    objects.tolerances.meter);
      inside = true;
    }
    if (inside) apply(objects, immersion, motion, workspace.loads[index], awake_body);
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
