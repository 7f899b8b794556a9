// The particles of a cluster during a step.
#pragma once

#include "matter/clusters/swarm.hpp"

namespace carom::core {

class ParticleSet {
 public:
  explicit ParticleSet(const Heap& heap) : heap_(heap) {}

  /// Adds them to an empty swarm, and returns the longest sub-step that they can take.
  float load(const Fluids* fluids, const Clusters& clusters, const Cluster& cluster, Swarm& swarm);
  /// `h` is the time between two calls of `accelerate`.
  void prepare(const Fluids& fluids, Swarm& swarm, float h);
  /// Sorts them into cells, and lists their neighbours.
  void begin_round(Swarm& swarm);
  void accelerate(Swarm& swarm);
  /// `all` has each fluid's arrays, by its index.
  void store(std::span<FluidParticle* const> all, std::span<Grain* const> grains, const Swarm& swarm,
             float quiet_time) const;

 private:
  [[nodiscard]] FluidJob job_for(Swarm& swarm);

  Heap heap_;
  FluidSort sort_ = FluidSort::Plain;
  float h_ = 0;
  float viscosity_ = 0;
  float repulsion_ = 0;
  float lightest_ = 0;
  float widest_ = 0;
  u32 most_neighbours_ = 0;
  Array<Stuff> stuffs_{heap_};
  /// By mote: its place in its fluid, and that fluid's among the swarm's substances.
  Array<u32> sources_{heap_};
  Array<u8> kinds_{heap_};
  Array<Grain> grains_{heap_};
  Array<FourFloats> felt_{heap_};
  Array<FourFloats> drags_{heap_};
  Array<u32> neighbours_{heap_};
  Array<u32> neighbour_counts_{heap_};
  Array<Vec2> halfway_{heap_};
  Array<float> xs_{heap_};
  Array<float> ys_{heap_};
  Array<float> reaches_{heap_};
  Array<std::byte> spare_{heap_};
};

}  // namespace carom::core
