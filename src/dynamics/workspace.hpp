// What the solver uses during a step. No result depends on what is left here from the step before.
#pragma once

#include "dynamics/contacts/impacts.hpp"
#include "dynamics/contacts/knock_ons.hpp"
#include "dynamics/contacts/overlaps.hpp"
#include "dynamics/islands/batches.hpp"
#include "dynamics/lanes/jobs.hpp"

namespace carom::core {

struct SolverWorker;

/// What came of sweeping a fast body.
struct Sweep {
  /// The travel that the body is allowed, if the sweep changed it.
  std::optional<Twist> travel{};
  /// What the sweep adds to the body's debt.
  u32 work = 0;
  /// Whether the body was stopped only after sinking into a stationary collider.
  bool sunk = false;
};

struct QuietTime {
  u32 awake_body;
  float seconds;
};

struct SolverWorkspace {
  SolverWorkspace(const Heap& source, Team& threads, u32 lane_width);
  ~SolverWorkspace();

  Heap heap;
  Team& team;
  const SolverKernels& kernels;
  /// The same, or wider ones for batches that can fill them.
  const SolverKernels& widest_kernels;
  std::vector<SolverWorker, HeapAllocator<SolverWorker>> workers;

  /// For a batch that all threads share, and the links that it was made for.
  Schedule shared_schedule{heap};
  KnownLinks scheduled{heap};

  KnockOns knock_ons{heap};
  Links links{heap};
  Islands islands{heap};
  Survey survey{heap};
  Articulations articulations{heap};
  Batches batches{heap};
  Front front{heap};
  Impacts impacts{heap};
  Overlaps overlaps{heap};
  /// For each awake body, the index of its solver body within its batch.
  Array<u32> solver_bodies{heap};
  Array<u32> bodies{heap};
  Array<u64> keys{heap};
  Array<Vec2> loads{heap};
  /// As `level << 32 | body`.
  Array<u64> steered{heap};
  Array<Sweep> sweeps{heap};
  Array<QuietTime> quiet_times{heap};
  /// By awake body, in a world with dominance. One batch may move a body that another takes as immovable.
  Array<Twist> start_velocities{heap};
};

}  // namespace carom::core
