// Keeps particles, nodes and the corners of solids out of the sides of soft bodies.
#pragma once

#include "base/sort.hpp"
#include "matter/contacts/solid_contacts.hpp"

namespace carom::core {

/// In spacings: the deepest that a point is pushed out from, and that for a node of the same body.
inline constexpr float deepest_bite = 1.2f;
inline constexpr float deepest_own_bite = 0.5f;

class SkinContacts {
 public:
  explicit SkinContacts(const Heap& heap) : heap_(heap) {}

  /// Call before `begin_round`. Those that it parts do not meet in the round.
  void part_merged(Swarm& swarm);
  void begin_round(const Swarm& swarm, std::span<const SolidPiece> solids);
  void resolve(Swarm& swarm, std::span<const SolidPiece> solids);

 private:
  /// A point and a side that it may meet, which runs between two motes.
  struct Candidate {
    /// A mote, or `corner_mark` plus eight times a solid plus its corner.
    u32 point;
    u32 from;
    u32 to;
    bool is_noted = false;
  };
  static constexpr u32 corner_mark = 1U << 31;

  /// The candidates of one point and one soft body, and how far apart the two certainly are.
  struct Run {
    u32 first;
    u32 count;
    float clearance = 0;
  };

  /// A few sides that follow each other.
  struct Stretch {
    u32 substance;
    std::span<const SkinEdge> edges;
    /// Around them, and around the points that may meet them.
    Bounds box;
    Bounds reach;
    /// Whether their body may meet itself.
    bool folds;
  };

  void add_stretches(const Swarm& swarm);
  void add_mote(const Swarm& swarm, u32 mote, std::span<const u64> near);
  void add_nodes(const Swarm& swarm, const Stretch& stretch);
  void add_particles(const Swarm& swarm, std::span<const Stretch> stretches);
  void add_corners(const Swarm& swarm, const Substance& body, std::span<const SolidPiece> solids);
  /// Sorts `found_`, and calls `visit(key, entries)` for those that share their upper half.
  template <class Visit>
  void for_each_group(Visit visit) {
    sort_items(found_);
    for (const u64* first = found_.begin(); first != found_.end();) {
      const u64* end = first + 1;
      while (end != found_.end() && *end >> 32 == *first >> 32) ++end;
      visit(static_cast<u32>(*first >> 32), std::span<const u64>(first, end));
      first = end;
    }
  }
  /// Returns the clearance.
  static float resolve(Swarm& swarm, std::span<const SolidPiece> solids, std::span<Candidate> run);

  Heap heap_;
  Array<Stretch> stretches_{heap_};
  BoxTree tree_{heap_};
  BoxTree::Scratch scratch_{heap_};
  /// Sorted pairs of substances.
  Array<u64> merged_{heap_};
  Array<Bounds> boxes_{heap_};
  Array<u64> found_{heap_};
  Array<Candidate> candidates_{heap_};
  Array<Run> runs_{heap_};
};

}  // namespace carom::core
