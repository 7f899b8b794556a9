// Divides fluids and soft bodies into clusters, which do not affect each other in a step, and wakes those that must
// move.
#pragma once

#include "dynamics/islands/islands.hpp"
#include "things/soft_bodies/soft_bodies.hpp"

namespace carom::core {

/// A soft body, or the particles of one fluid in one square of a coarse grid.
struct Blob {
  /// All that it is likely to reach in the step.
  Bounds box = empty_bounds;
  Layers layer = 0;
  Layers mask = 0;
  /// The layers of the triggers that matter to it.
  Layers sensed = 0;
  u32 thing = 0;
  /// Its particles, in `Clusters::particles`. A soft body has none.
  u32 first = 0;
  u32 count = 0;
  /// The least among its particles.
  float quiet_time = huge;
  bool is_active = false;
  /// Something that moves is near, which is not one of the cluster's bodies.
  bool is_passed = false;

  [[nodiscard]] bool is_soft() const { return count == 0; }
};

/// Each list is a range of the one in `Clusters`.
struct Cluster {
  std::span<const u64> blobs;
  /// The islands that it may touch: their bodies, and their places among the step's contacts and joints.
  std::span<const u64> bodies;
  std::span<const u64> contacts;
  std::span<const u64> joints;
};

/// The lists hold their items in the low half of each number.
constexpr u32 item_of(u64 entry) { return static_cast<u32>(entry); }

class Clusters {
 public:
  explicit Clusters(const Heap& heap) : heap_(heap) {}

  /// Before contacts are found: decides what is awake, and wakes the bodies that are near it.
  void gather(Edit& edit, float dt);
  /// After: joins what touches one island, and lists the clusters that are awake.
  void couple(const Edit& edit, const Links& links, Islands& islands);

 private:
  void add_blobs(const Edit& edit, float dt);
  void add_fluid(const Fluids& fluids, u32 index, float fall, float dt);
  void join_neighbours();
  void stir_by_bodies(const Edit& edit, u32 first_proxy, float dt);
  void activate(Edit& edit);
  void wake_disturbed(Edit& edit);
  void wake_found(Edit& edit);
  u32 root_of(u32 blob) { return find_root(parents_.data(), blob); }
  void unite(u32 a, u32 b);

  Heap heap_;
  BoxTree tree_{heap_};
  BoxTree::Scratch scratch_{heap_};
  Array<u32> parents_{heap_};
  Array<u8> stirred_{heap_};
  /// A hash table from squares to blobs, with each blob's square and each particle's blob.
  Array<u32> table_{heap_};
  Array<u64> squares_{heap_};
  Array<u32> homes_{heap_};
  Array<u32> found_{heap_};
  /// By the root of an island, a blob that touches it.
  Array<u32> claims_{heap_};
  std::array<Array<u64>, 4> lists_{Array<u64>(heap_), Array<u64>(heap_), Array<u64>(heap_), Array<u64>(heap_)};

 public:
  Array<Blob> blobs{heap_};
  Array<u32> particles{heap_};
  Array<Cluster> list{heap_};
};

}  // namespace carom::core
