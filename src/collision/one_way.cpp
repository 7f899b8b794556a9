#include "collision/one_way.hpp"

#include "bodies/filters.hpp"

namespace carom::core {

namespace {

bool holds(const Objects& objects, const Pair& pair, const Contact& contact) {
  const ColliderRecord& a = objects.colliders[pair.a];
  const ColliderRecord& b = objects.colliders[pair.b];
  const Sides sides = blocking_sides(objects, a, pair.part_a, b, pair.part_b);
  if (!blocks_along(objects, sides, b, pair.part_b, frame_of(objects, b).rotation, -contact.normal) ||
      !blocks_along(objects, side::all, a, pair.part_a, frame_of(objects, a).rotation, contact.normal))
    return false;
  const auto& [low, high] = contact.points;
  const float depth = -min(low.separation, high.separation);
  // A contact that bore a load in the last step may be pressed in, but its body is still on the solid side.
  if (depth < objects.tolerances.slop || low.force + high.force > 0) return true;
  const auto velocity_of = [&](u32 proxy) {
    return proxy == none ? Vec2{} : objects.awake_bodies[objects.proxies[proxy].awake_body].velocity.linear;
  };
  // In metres a second. A body that is still rising through a platform must not be lifted the rest of the way.
  constexpr float parting = 0.2f;
  return depth < objects.tolerances.margin &&
         dot(contact.normal, velocity_of(pair.proxy_b) - velocity_of(pair.proxy_a)) <
             parting * objects.tolerances.meter;
}

}  // namespace

void open_one_way_contacts(const Objects& objects, PairCache& pairs) {
  for (Pair& pair : pairs.awake) {
    if (!pair.sided || pair.contact == none || pair.flags.has(PairFlag::Kept, PairFlag::Parted)) continue;
    pair.flags.set(PairFlag::Parted, !holds(objects, pair, pairs.contacts[pair.contact]));
  }
}

}  // namespace carom::core
