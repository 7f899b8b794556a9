// The memory for stepping fluids and soft bodies.
#pragma once

#include "matter/cluster_stepper.hpp"

namespace carom::core {

struct MatterWorkspace {
  Heap heap;
  Clusters clusters{heap};
  /// One for each thread.
  std::vector<ClusterStepper, HeapAllocator<ClusterStepper>> steppers{heap};
  Array<u32> small_clusters{heap};
  /// For `MatterView`.
  Array<FluidParticle*> particles{heap};
  Array<Grain*> grains{heap};
  Array<SoftNode*> nodes{heap};
  Array<float> soft_quiet_times{heap};
  /// Of all threads, sorted.
  Array<MoverReport> reports{heap};
  Array<NotedTouch> touches{heap};
  float dt = 0;
};

/// Keeps the motes of a cluster on their side of a body that has ended elsewhere than they saw it.
void follow_body(Edit& edit, MatterWorkspace& workspace, const MoverReport& report);

/// Brings the touches of the soft bodies that have moved up to date, with their events.
void report_soft_touches(Edit& edit, MatterWorkspace& workspace);

}  // namespace carom::core
