// Running totals for bodies of many parts, so that editing one part does not cost by all the others.
#pragma once

#include "base/exact_sum.hpp"
#include "bodies/objects.hpp"

namespace carom::core {

/// What one collider adds to its owner's mass.
struct MassShare {
  Vec2 centroid{};
  float gyration_squared = 0;
  /// Otherwise `amount` is only its size. Colliders that weigh nothing still say how a given mass is spread.
  bool weighs = false;
  double amount = 0;
};

MassShare mass_share_of(const Objects& objects, const ColliderRecord& collider);

/// An amount, and its first and second moments about a body's origin.
struct MassMoments {
  ExactSum amount;
  ExactSum x;
  ExactSum y;
  ExactSum second;
};

/// Exact, so that totals which were kept through edits equal those that are made afresh after a restore or a load.
struct MassTotals {
  MassMoments weights;
  MassMoments sizes;

  /// `sign` is 1 or -1.
  void add(const MassShare& share, double sign);
};

MassTotals mass_totals_of(const Objects& objects, u32 owner);

/// A cache: it is no part of the state, and is cleared by each step and restore.
class Tallies {
 public:
  struct Tally {
    u32 owner = none;
    /// Whether all of its proxies are marked as changed.
    bool is_marked = false;
    /// Whether it is in `Objects::unmeasured`.
    bool is_listed = false;
    MassTotals totals{};
  };

  explicit Tallies(const Heap& heap) : tallies_(heap), places_(heap), shares_(heap) {}

  /// Null for an owner of so few parts that walking them is as cheap.
  Tally* find_or_make(const Objects& objects, u32 owner);
  /// Call once a collider has entered the world or been edited there, and before it leaves or is counted again.
  void count(const Objects& objects, u32 collider);
  void discount(const Objects& objects, u32 collider);
  void clear() { tallies_.clear(); }

 private:
  Tally* find(u32 owner);

  Array<Tally> tallies_;
  /// For each body, its place in `tallies_`, or garbage.
  Array<u32> places_;
  /// For each collider whose owner has a tally, what was counted.
  Array<MassShare> shares_;
};

}  // namespace carom::core
