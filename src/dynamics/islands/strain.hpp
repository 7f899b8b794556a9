// Which joints and contacts are solved directly.
//
// An articulation's strain is the position error that the lane solver would leave in it. It has three parts:
//   - the sag of its mass under the forces of the last step, which by virtual work is the sum of force times give over
//     its joints and contacts, divided by its weight;
//   - how far its softest joint would give under the island's load, as it must when a slack chain snaps taut;
//   - a share of its widest gap, and a measure of its hardest impact.
// Where a strain is too large, the island's articulations are solved directly, with their contacts. A loose
// articulation, such as a ragdoll, has no shape to keep and may have much strain. A stiff one may have little, and none
// if it has several joints, since their errors then add up.
//
// A small pile is solved directly too, with or without joints, where its contacts would give too far, or where it holds
// a character, since a character's feet are put back on the surface after each step.
#pragma once

#include "dynamics/islands/batches.hpp"

namespace carom::core {

/// An island with up to this many contacts between dynamic bodies is solved directly as a whole. In a larger pile,
/// finding the active contacts takes too many iterations. There only the articulations' own contacts are solved
/// directly: this many, plus two for each of their joints.
inline constexpr u32 spare_contacts = 64;

inline bool is_small_pile(const Island& island) {
  return island.free_contacts > 0 && island.free_contacts <= spare_contacts;
}

/// Marks the eligible joints and the direct contacts, and sets the islands' `direct`. The links must not be sorted yet.
/// Returns whether any island is direct.
bool choose_direct_links(const Objects& objects, const PairCache& pairs, float dt, Links& links, Batches& batches);

}  // namespace carom::core
