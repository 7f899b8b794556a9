// Parts bodies that were put into each other, by moving them and giving them no speed.
//
// A contact in the lanes is a spring, and would turn such an overlap into a launch. So for a body that was just
// placed, whatever depth its contact's force does not account for is hidden from the lanes, and is taken out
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
    /// The awake body that stays `Placed` for its sake.
    u32 placed;
  };

  Heap heap;
  /// By island, and then by link.
  Array<Hidden> hidden{heap};
};

/// Just before the solver.
void hide_overlaps(Objects& objects, PairCache& pairs, const Links& links, const Survey& survey, const Batches& batches,
                   float dt, Islands& islands, Overlaps& overlaps, Shortfall& shortfall);

/// Just after it. Adds to the awake bodies' travel.
void part_overlaps(Objects& objects, PairCache& pairs, const Links& links, float dt, Front& front,
                   const Overlaps& overlaps);

}  // namespace carom::core
