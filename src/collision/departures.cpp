#include "collision/departures.hpp"

namespace carom::core {

void DepartureIndex::clear() {
  slots_.clear();
  count_ = 0;
  sizes_ = 0;
}

u32 DepartureIndex::slot_of(std::span<const Departure> departures, u32 collider, u32 first_part, u32 last_part) const {
  constexpr u64 golden = 0x9e3779b97f4a7c15;
  const u32 last_slot = slots_.size() - 1;
  auto slot = static_cast<u32>((u64{collider} << 32 | first_part) * golden >> std::countl_zero(u64{last_slot}));
  for (; slots_[slot] != none; slot = (slot + 1) & last_slot) {
    const Departure& other = departures[slots_[slot]];
    if (other.collider == collider && other.first_part == first_part && other.last_part == last_part) break;
  }
  return slot;
}

void DepartureIndex::update(std::span<const Departure> departures) {
  if (2 * departures.size() > slots_.size()) {
    slots_.fill(std::bit_ceil(2 * static_cast<u32>(departures.size())), none);
    count_ = 0;
  }
  for (; count_ < departures.size(); ++count_) {
    const Departure& each = departures[count_];
    u32& first = slots_[slot_of(departures, each.collider, each.first_part, each.last_part)];
    first = std::min(first, count_);
    sizes_ |= u64{1} << std::bit_width(each.last_part - each.first_part);
  }
}

const Departure* DepartureIndex::find(std::span<const Departure> departures, u32 collider, u32 part,
                                      bool reports) const {
  u32 first = none;
  for (u64 sizes = sizes_; sizes != 0; sizes &= sizes - 1) {
    const auto within = static_cast<u32>((u64{1} << std::countr_zero(sizes)) - 1);
    const u32 found = slots_[slot_of(departures, collider, part & ~within, part | within)];
    if (found < first && departures[found].reports() == reports) first = found;
  }
  return first == none ? nullptr : &departures[first];
}

}  // namespace carom::core
