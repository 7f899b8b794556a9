#include "dynamics/contacts/recycling.hpp"

#include "dynamics/islands/strain.hpp"

namespace carom::core {

namespace {

/// A column of `n` bodies on soft contacts buckles where `n` cubed, times the tipping that one body's weight causes,
/// reaches about four times this (Greenhill). Its bending is not a real rotation, so its manifolds are not rotated.
constexpr float safe_from_buckling = 40;

bool turns_truly(const Objects& objects, const Island& island) {
  if (island.free_contacts == 0) return objects.awake_immovables > 0;
  const auto bodies = static_cast<float>(island.free_contacts);
  return is_small_pile(island) &&
         (island.direct || bodies * bodies * bodies * island.load * island.body_tipping < safe_from_buckling);
}

}  // namespace

void turn_kept_manifolds(const Objects& objects, PairCache& pairs, const Links& links, Batches& batches) {
  if (links.contacts.empty()) return;
  bool any = false;
  for (Island& island : batches.islands) any |= island.turns_manifolds = turns_truly(objects, island);
  if (!any) return;
  for (const Link& link : links.contacts) {
    if (!batches.islands[batches.places[link.awake_body()]].turns_manifolds) continue;
    const float a = awake_body_at(objects, link.a).travel.angular;
    const float b = awake_body_at(objects, link.b).travel.angular;
    if (!(a * b > 0) || !pairs.awake[link.detail].flags.has(PairFlag::Kept)) continue;
    Vec2& normal = pairs.contacts[link.record].normal;
    normal = normalized(normal + (abs(a) < abs(b) ? a : b) * perpendicular(normal));
  }
}

}  // namespace carom::core
