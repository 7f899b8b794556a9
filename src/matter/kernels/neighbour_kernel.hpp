// Lists each particle's neighbours. How many it has cannot be predicted, so this takes as few branches as it can.
#pragma once

#include <bit>

#include "base/lanes/lane_math.hpp"
#include "matter/kernels/jobs.hpp"

CAROM_LANES_BEGIN

/// For each byte, the places of its set bits.
inline constexpr auto set_bits = [] {
  std::array<std::array<u32, 8>, 256> table{};
  for (u32 byte = 0; byte < 256; ++byte) {
    for (u32 rest = byte, count = 0; rest != 0; rest &= rest - 1)
      table[byte][count++] = static_cast<u32>(std::countr_zero(rest));
  }
  return table;
}();

/// The first place from `from` on whose key is at least `bound`.
CAROM_INLINE u32 advance_to(const u32* keys, u32 from, u32 bound) {
  const u32* const next = keys + from;
  from += u32{next[0] < bound} + u32{next[1] < bound} + u32{next[2] < bound} + u32{next[3] < bound};
  while (keys[from] < bound) ++from;
  return from;
}

/// Appends those from `first` to `last` that are near `own`, and returns the new count. It writes a little past that.
CAROM_INLINE u32 list_near(const NeighbourSearch& search, u32 own, u32 first, u32 last, u32* list, u32 count,
                           u32 most) {
  const Vec at{search.xs[own], search.ys[own]};
  const Float reach = search.reaches[own];
  for (; first < last && count < most; first += search_span) {
    u32 near = 0;
    for (u32 i = 0; i < search_span; i += width) {
      const Vec apart = Vec{load(search.xs + first + i), load(search.ys + first + i)} - at;
      const Float both = reach + load(search.reaches + first + i);
      near |= bits(dot(apart, apart) < both * both) << i;
    }
    near &= ((1U << std::min(last - first, search_span)) - 1) & ~(1U << std::min(own - first, search_span));
    for (u32 i = 0; i < search_span; i += 8) {
      const u32 byte = near >> i & 255;
      std::array<u32, 8> found = set_bits[byte];
      for (u32& each : found) each += first + i;
      std::memcpy(list + count, found.data(), sizeof found);
      count += static_cast<u32>(std::popcount(byte));
    }
  }
  return count;
}

inline void find_neighbours(const FluidJob& job, const NeighbourSearch& given, u32 begin, u32 end) {
  const NeighbourSearch search = given;
  const u32 total = job.count;
  const u32 room = job.most_neighbours;
  const u32 row = 1U << search.column_bits;
  const u32* const keys = search.keys;
  std::array<u32, 3> firsts{};
  std::array<u32, 3> lasts{};
  for (u32 side = 0; side < 3; ++side) {
    const u32 lowest = keys[std::min(begin * mote_group, total)] + side * row - row - search.columns_aside;
    firsts[side] = lasts[side] = static_cast<u32>(std::lower_bound(keys, keys + total, lowest) - keys);
  }
  std::array<std::array<u32, most_neighbours + search_span>, mote_group> lists{};
  for (u32 group = begin; group < end; ++group) {
    std::array<u32, mote_group> counts{};
    for (u32 own = group * mote_group; own < std::min((group + 1) * mote_group, total); ++own) {
      u32 count = 0;
      for (u32 side = 0; side < 3; ++side) {
        const u32 middle = keys[own] + side * row - row;
        firsts[side] = advance_to(keys, firsts[side], middle - search.columns_aside);
        lasts[side] = advance_to(keys, lasts[side], middle + search.columns_aside + 1);
        count = list_near(search, own, firsts[side], lasts[side], lists[own % mote_group].data(), count, room);
      }
      counts[own % mote_group] = std::min(count, room);
    }
    const u32 most = job.neighbour_counts[group] = *std::max_element(counts.begin(), counts.end());
    u32* const rows = job.neighbours + std::size_t{group} * room * mote_group;
    for (u32 slot = 0; slot < most; ++slot) {
      for (u32 lane = 0; lane < mote_group; ++lane) {
        const u32 is_spare = 0U - u32{slot >= counts[lane]};
        rows[slot * mote_group + lane] = (lists[lane][slot] & ~is_spare) | (total & is_spare);
      }
    }
  }
}

CAROM_LANES_END
