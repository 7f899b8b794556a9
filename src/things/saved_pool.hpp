// A kind's pool in the hash and in a save. Every slot is there, also those that are not in use.
#pragma once

#include "base/arrays.hpp"
#include "base/checks.hpp"
#include "base/pool.hpp"
#include "codec/layout_hash.hpp"
#include "codec/wire.hpp"

namespace carom::core {

/// As a multiple of `Tolerances::range`: farther than the longest-lived particle can fall.
inline constexpr float farthest_thing = 1e9f;

template <class Kind>
inline constexpr auto hash_part_of = static_cast<HashPart>(static_cast<u32>(HashPart::FirstKind) + Kind::number);

/// `hash_slot(part, index)` gives a slot's hash, and `more` is the kind's data outside its pool.
template <class Kind, class HashSlot, class... More>
u64 hash_pool(const Kind& things, HashSlot hash_slot, const More&... more) {
  if (things.pool.end() == 0) return 0;
  u64 sum = hash_by_layout(hash_part_of<Kind>, none, things.pool.first_free, more...);
  for (u32 index = 0; index < things.pool.end(); ++index) sum += hash_slot(hash_part_of<Kind>, index);
  return sum;
}

template <class T, class IdType>
std::vector<T> all_records(const Pool<T, IdType>& pool) {
  std::vector<T> records;
  records.reserve(pool.end());
  for (u32 index = 0; index < pool.end(); ++index) records.push_back(pool[index]);
  return records;
}

template <class T>
std::vector<std::vector<T>> all_items(const Arrays<T>& arrays, u32 slots) {
  std::vector<std::vector<T>> lists;
  lists.reserve(slots);
  for (u32 slot = 0; slot < slots; ++slot) lists.emplace_back(arrays[slot].begin(), arrays[slot].end());
  return lists;
}

/// `checked(record, index)` gives what goes into a slot that is in use.
template <class T, class IdType, class Checked>
void fill_pool(Pool<T, IdType>& pool, const char* kind, const std::vector<T>& records, u32 first_free,
               Checked checked) {
  check_count((kind + std::string("s")).c_str(), records.size());
  for (const T& record : records) {
    const u32 index = pool.end();
    const auto place = [&] { return kind + (" " + std::to_string(index)); };
    pool.records.push_back(record.slot.occupied() ? within(place, [&] { return checked(record, index); }) : T{});
    pool.edit(index).slot = record.slot;
    pool.count += record.slot.occupied() ? 1U : 0U;
  }
  // The walk is bounded by the number of free slots, which catches a list with a cycle.
  u32 next = pool.first_free = first_free;
  u32 unlisted = pool.end() - pool.count;
  for (; unlisted > 0 && next < pool.end() && !pool[next].slot.occupied(); --unlisted) next = pool[next].slot.next_free;
  if (unlisted > 0 || next != none) throw Error(kind, "the list of unused ids is broken");
}

inline void check_seconds(const char* argument, double value, double most) {
  if (value < 0 || value > most) throw Error(argument, "is out of range");
}

}  // namespace carom::core
