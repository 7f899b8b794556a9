// Separates bodies that were placed overlapping, by moving them without giving them speed.
//
// A contact in the lane solver is a spring, and would turn such an overlap into a launch. So for a body that was just
// placed, whatever depth its contact's force does not account for is hidden from the lane solver, and is removed
// afterwards. The same goes for an island with extra sub-steps, whose springs may have just become stiffer.
#pragma once

#include "dynamics/contacts/front.hpp"
#include "dynamics/islands/batches.hpp"

namespace carom::core {

struct Overlaps {
  struct Hidden {
    u32 island;
    u32 link;
    std::array<float, 2> depths;
    /// The awake body that stays `Placed` because of this overlap.
    u32 placed;
  };

  Heap heap;
  /// By island, and then by link.
  Array<Hidden> hidden{heap};
};

/// Call just before the solver.
void hide_overlaps(Objects& objects, PairCache& pairs, const Links& links, const Survey& survey, const Batches& batches,
                   float dt, Islands& islands, Overlaps& overlaps, Shortfall& shortfall);

/// Call just after the solver. Adds to the awake bodies' travel.
void part_overlaps(Objects& objects, PairCache& pairs, const Links& links, float dt, Front& front,
                   const Overlaps& overlaps);

}  // namespace carom::core
