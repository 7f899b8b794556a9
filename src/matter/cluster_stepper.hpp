// Takes one cluster through a step.
//
// The step is cut into sub-steps that its stiffest member can take. Those are grouped into rounds, in each of which the
// same things are near each other. A round ends early if anything strays farther than was allowed for.
#pragma once

#include "matter/clusters/particle_set.hpp"
#include "matter/clusters/soft_set.hpp"
#include "matter/contacts/skin_contacts.hpp"

namespace carom::core {

/// What a step's clusters read, and the arrays that they write, by the index of each thing.
struct MatterView {
  const Objects& objects;
  const PairCache& pairs;
  const Links& links;
  const Clusters& clusters;
  const Fluids* fluids;
  const SoftBodies* softs;
  std::span<FluidParticle* const> particles;
  std::span<Grain* const> grains;
  std::span<SoftNode* const> nodes;
  std::span<float> soft_quiet_times;
  float dt;
};

/// A body as a cluster has left it. Its poses are in the world.
struct MoverReport {
  u32 body;
  u32 cluster;
  Mover mover;
  bool sleeps;
};

class ClusterStepper {
 public:
  ClusterStepper(const Heap& heap, const MatterKernels& kernels) : heap_(heap) { swarm_.kernels = &kernels; }

  /// `team` may be null.
  void step(const MatterView& view, u32 cluster, Team* team);
  [[nodiscard]] Array<NotedTouch>& touches() { return swarm_.touches; }

 private:
  void load(const MatterView& view, const Cluster& cluster);
  /// Returns how many sub-steps it is for.
  u32 begin_round(u32 substeps_left);
  /// Moves the motes, unless that would take one of them or a body beyond the round's reach.
  bool drift(float round_age, bool must);
  [[nodiscard]] float quiet_time_after(const MatterView& view, const Cluster& cluster) const;
  void store(const MatterView& view, u32 cluster);

  Heap heap_;
  Swarm swarm_{heap_};
  ParticleSet particles_{heap_};
  SoftSet softs_{heap_};
  SolidContacts solids_{heap_};
  SkinContacts skins_{heap_};
  u32 substeps_ = 0;
  /// The particles feel each other in every this many sub-steps.
  u32 fluid_stride_ = 1;
  float finest_ = 0;

 public:
  Array<MoverReport> reports{heap_};
};

}  // namespace carom::core
