#include "bodies/tallies.hpp"

#include "geometry/precise.hpp"

namespace carom::core {

MassShare mass_share_of(const Objects& objects, const ColliderRecord& collider) {
  if (collider.is_trigger()) return {};
  const Area& area = collider.outline.area;
  const double meter = wide(objects.tolerances.meter);
  const double mass = wide(collider.density) * wide(area.area) / (meter * meter);
  // Below it, a moment could be too small for an `ExactSum`.
  constexpr double least_share = 1e-40;
  if (mass > least_share) return {area.centroid, area.gyration_squared, true, mass};
  const Vec2 half = collider.outline.piece.half;
  return {area.centroid, area.area == 0 ? dot(half, half) / 3 : area.gyration_squared, false,
          std::max(wide(area.area), wide(objects.tolerances.smallest) * wide(length(half)))};
}

void MassTotals::add(const MassShare& share, double sign) {
  MassMoments& moments = share.weighs ? weights : sizes;
  const double amount = sign * share.amount;
  const Point center = wide(share.centroid);
  moments.amount.add(amount);
  moments.x.add(amount * center.x);
  moments.y.add(amount * center.y);
  moments.second.add(amount * (wide(share.gyration_squared) + center.x * center.x + center.y * center.y));
}

MassTotals mass_totals_of(const Objects& objects, u32 owner) {
  MassTotals totals;
  for_each_collider(objects, owner, [&](u32 each) { totals.add(mass_share_of(objects, objects.colliders[each]), 1); });
  return totals;
}

Tallies::Tally* Tallies::find(u32 owner) {
  const u32 place = owner < places_.size() ? places_[owner] : none;
  return place < tallies_.size() && tallies_[place].owner == owner ? &tallies_[place] : nullptr;
}

Tallies::Tally* Tallies::find_or_make(const Objects& objects, u32 owner) {
  constexpr u32 few_parts = 16;
  if (Tally* tally = find(owner); tally != nullptr || has_at_most_parts(objects, owner, few_parts)) return tally;
  while (places_.size() <= owner) places_.push_back(none);
  places_[owner] = tallies_.size();
  tallies_.push_back({owner});
  for_each_collider(objects, owner, [&](u32 collider) { count(objects, collider); });
  return &tallies_.back();
}

void Tallies::count(const Objects& objects, u32 collider) {
  Tally* tally = find(objects.colliders[collider].owner);
  if (tally == nullptr) return;
  shares_.resize(objects.colliders.end());
  tally->totals.add(shares_[collider] = mass_share_of(objects, objects.colliders[collider]), 1);
}

void Tallies::discount(const Objects& objects, u32 collider) {
  if (Tally* tally = find(objects.colliders[collider].owner)) tally->totals.add(shares_[collider], -1);
}

}  // namespace carom::core
