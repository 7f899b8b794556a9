// What each thread of the solver has to itself.
#pragma once

#include "dynamics/direct/direct_island.hpp"
#include "dynamics/workspace.hpp"

namespace carom::core {

struct alignas(64) SolverWorker {
  Schedule schedule;
  DirectIsland direct;
  Array<u32> fast;

  SolverWorker(const Heap& heap, u32 lane_width) : schedule{heap}, direct(heap, lane_width), fast(heap) {}

  /// Any worker may get any batch next time, and must not have to allocate for it.
  void reserve_like(const SolverWorker& other) {
    schedule.reserve_like(other.schedule);
    direct.reserve_like(other.direct);
  }
};

}  // namespace carom::core
