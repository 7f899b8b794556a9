// A world's memory and threads for stepping and editing.
#pragma once

#include <mutex>
#include <optional>

#include "arcade/movement.hpp"
#include "base/thread_pool.hpp"
#include "bodies/tallies.hpp"
#include "dynamics/workspace.hpp"

namespace carom::core {

/// Built on request from the pairs, and good until the next step or restore.
struct TouchIndex {
  Heap heap;
  std::mutex mutex{};
  u64 index_version = 0;
  /// The touching awake pairs by their second collider, as `b << 32 | pair`.
  Array<u64> by_second{heap};
  /// The same for the arcade touches.
  Array<u64> arcade_by_second{heap};
  DepartureIndex departures{heap};
  /// For each end of a roused pair, as `pair * 2 + side`, the previous end on the same collider. For each collider, its
  /// last end, or garbage.
  Array<u32> earlier_ends{heap};
  Array<u32> last_ends{heap};
  u64 stays_version = 0;
  Array<Event> stays{heap};
};

struct MatterWorkspace;

struct Workspace {
  Workspace(const Heap& source, const Runtime& runtime)
      : heap(source),
        pool(runtime.threads > 1 && runtime.tasks == nullptr ? make_shared_on<ThreadPool>(heap, runtime.threads - 1)
                                                             : nullptr),
        team(heap, pool ? pool.get() : runtime.tasks, static_cast<u32>(runtime.threads), runtime.profiler),
        lane_width(lane_width_for(runtime.simd)),
        collision(heap, team, CAROM_KERNELS(collision_kernels, lane_width)),
        solver(heap, team, lane_width) {}

  Heap heap;
  std::shared_ptr<ThreadPool> pool;
  Team team;
  u32 lane_width;
  CollisionWorkspace collision;
  SolverWorkspace solver;
  ArcadeWorkspace arcade{heap};
  /// Made when a world first steps a fluid or a soft body.
  std::shared_ptr<MatterWorkspace> matter;
  Array<u32> pending{heap};
  Array<u32> list{heap};
  Array<u32> runaways{heap};
  Tallies tallies{heap};
  u64 steps = 0;
  TouchIndex touches{heap};
};

}  // namespace carom::core
