#include "dynamics/workspace.hpp"

#include "dynamics/worker.hpp"

namespace carom::core {

SolverWorkspace::SolverWorkspace(const Heap& source, Team& threads, u32 lane_width)
    : heap(source),
      team(threads),
      kernels(CAROM_KERNELS(solver_kernels, lane_width)),
      workers(team.size(), SolverWorker(heap, lane_width), heap) {}

SolverWorkspace::~SolverWorkspace() = default;

}  // namespace carom::core
