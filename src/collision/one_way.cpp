#include "collision/one_way.hpp"

#include "bodies/filters.hpp"

namespace carom::core {

namespace {

bool holds(const Objects& objects, const Pair& pair, const Contact& contact) {
  const Sides sides =
      blocking_sides(objects, objects.colliders[pair.a], pair.part_a, objects.colliders[pair.b], pair.part_b);
  if ((sides & side_facing(-contact.normal, up_of(objects))) == 0) return false;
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
