// The soft bodies of a cluster during a step.
#pragma once

#include "matter/clusters/swarm.hpp"

namespace carom::core {

class SoftSet {
 public:
  explicit SoftSet(const Heap& heap) : heap_(heap) {}

  /// Adds them to the swarm, after its particles, and returns the longest sub-step that they can take.
  float load(const SoftBodies* softs, const Clusters& clusters, const Cluster& cluster, Swarm& swarm);
  /// Sorts the nodes of their outlines into cells.
  void begin_round(Swarm& swarm);
  void accelerate(Swarm& swarm);
  /// Has the fixed nodes and the bodies that hold them share their momentum. Call before the bodies finish a sub-step.
  void pull_holders(Swarm& swarm) const;
  /// Call after.
  void follow_holders(Swarm& swarm) const;
  void damp(Swarm& swarm, bool is_last);

 private:
  struct Member {
    u32 substance;
    u32 first_force;
    Moduli moduli;
    float stretch;
    float damping;
    float density;
    /// The damping that is due.
    float loss = 0;
  };
  struct Hold {
    u32 mover;
    u32 mote;
    /// From the mover's centre of mass, in its axes.
    Vec2 arm;
  };

  void add_holds(std::span<const SoftPin> pins, Substance& substance, Swarm& swarm);
  void accelerate(const Member& member, Swarm& swarm);

  Heap heap_;
  Array<Member> members_{heap_};
  /// Sorted by mover.
  Array<Hold> holds_{heap_};
  Array<FourFloats> forces_{heap_};
  /// By mote.
  Array<Vec2> sums_{heap_};
  Array<Vec2> halfway_{heap_};
  float widest_ = 0;
};

}  // namespace carom::core
