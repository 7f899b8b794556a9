#include "dynamics/workspace.hpp"

#include "dynamics/worker.hpp"

namespace carom::core {

namespace {

const SolverKernels& widest_for(u32 lane_width) {
#if CAROM_X86
  if (lane_width == 16) return lanes16::solver_kernels;
#endif
  return CAROM_KERNELS(solver_kernels, lane_width);
}

}  // namespace

SolverWorkspace::SolverWorkspace(const Heap& source, Team& threads, u32 lane_width)
    : heap(source),
      team(threads),
      kernels(CAROM_KERNELS(solver_kernels, lane_width)),
      widest_kernels(widest_for(lane_width)),
      workers(team.size(), SolverWorker(heap, lane_width), heap) {}

SolverWorkspace::~SolverWorkspace() = default;

}  // namespace carom::core
