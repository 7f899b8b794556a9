// Keeps the motes of a cluster out of solids. Each mote is swept against each solid near it, in that solid's own frame.
#pragma once

#include "geometry/point_sweep.hpp"
#include "matter/clusters/swarm.hpp"

namespace carom::core {

/// A convex piece of a collider.
struct SolidPiece {
  /// About its mover's centre of mass.
  Hull core;
  float radius;
  u32 inner_sides;
  u32 mover;
  u32 collider;
  u32 part;
  Sides sides;
  bool is_one_way;
  float friction;
  float surface_speed;
};

/// How hard liquid has pressed on one side of a solid in a round.
struct Wetting {
  float impulse = 0;
  /// For each unit of length, near the side's two ends.
  std::array<float, 2> at_ends{};
  /// What `seep` has added.
  float seeped = 0;
};

class SolidContacts {
 public:
  explicit SolidContacts(const Heap& heap) : heap_(heap) {}

  /// Lists the solids that the swarm may reach in this round, and the motes that may reach each.
  void begin_round(Swarm& swarm, const Bounds& box);
  void resolve(Swarm& swarm);
  /// Presses on the sides that liquid is at both ends of, but has no room to reach.
  void seep(Swarm& swarm);

  /// Whether a one-way solid is closed toward a normal in the world.
  static bool blocks(const Swarm& swarm, const SolidPiece& solid, Vec2 normal);
  /// The box, at the start of the round, of the motes with this radius that may reach it.
  static Bounds reach_of(const Swarm& swarm, const SolidPiece& solid, float radius);

 private:
  struct Pairing {
    u32 mote;
    u32 solid;
    /// Where the mote last was, as the solid sees it, and how far from there it is certainly clear.
    Vec2 last;
    float clearance;
    bool is_noted;
    /// The same two after this sub-step. They count only once all solids have had their say.
    bool is_tried = false;
    Vec2 next{};
    float next_clearance = 0;
  };

  void gather_solids(Swarm& swarm, const Bounds& box);
  void pair(const Swarm& swarm, u32 solid, u32 mote, Vec2 start);
  void note_wetting(u32 solid, Vec2 place, Vec2 normal, float impulse, float spacing);
  bool resolve(Swarm& swarm, Pairing& pairing);
  void unwedge(Swarm& swarm, std::span<Pairing> run) const;

  Heap heap_;
  Array<u64> keys_{heap_};
  /// Sorted by mote. Each one's moving solids come before those that stand still, which so have the last word.
  Array<Pairing> pairings_{heap_};
  Array<Pairing> unsorted_{heap_};
  Array<u32> starts_{heap_};
  /// For the solids that can give way, which come first.
  Array<std::array<Wetting, most_corners>> wettings_{heap_};

 public:
  Array<SolidPiece> solids{heap_};
};

/// A soft body's touch with a solid.
NotedTouch touch_with(const Swarm& swarm, const Substance& soft_body, const SolidPiece& solid);

}  // namespace carom::core
