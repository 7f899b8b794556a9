// Picks items out of a long list on all of a team's threads.
#pragma once

#include "base/array.hpp"
#include "base/team.hpp"

namespace carom::core {

/// Fills `chosen` with the numbers below `count` for which `test(number)` gives 1 rather than 0, in rising order. It
/// does not branch on the result, which seldom can be predicted.
template <class Test>
void select_numbers(Team& team, u32 count, u32 grain, Array<u32>& chosen, Test test) {
  struct Run {
    u32 first, count;
  };
  std::array<Run, std::size_t{most_threads} * Team::most_ranges_each> runs;
  std::atomic<u32> run_count{0};
  chosen.clear();
  chosen.resize(count);
  u32* const numbers = chosen.data();
  team.for_each(count, grain, [&](u32 begin, u32 end, u32) {
    const Test own = test;
    u32* next = numbers + begin;
    for (u32 number = begin; number < end; ++number) {
      *next = number;
      next += own(number);
    }
    runs[run_count.fetch_add(1, std::memory_order_relaxed)] = {begin, static_cast<u32>(next - numbers) - begin};
  });
  const std::span<Run> made(runs.data(), run_count.load(std::memory_order_relaxed));
  if (made.size() > 1) std::ranges::sort(made, {}, &Run::first);
  u32 total = 0;
  for (const Run& run : made) {
    if (run.first != total) std::copy_n(numbers + run.first, run.count, numbers + total);
    total += run.count;
  }
  chosen.resize(total);
}

}  // namespace carom::core
