// A body's mass, from its settings and its colliders.
#pragma once

#include "bodies/tallies.hpp"

namespace carom::core {

/// In kg. Between these, products of masses and lengths stay within the range of a float.
inline constexpr float least_mass = 1e-12f;
inline constexpr float most_mass = 1e15f;

/// Works out an owner's mass, inertia and centre, from `totals` or else from its colliders. Its origin stays where it
/// is. Returns whether the centre moved.
bool update_mass(Objects& objects, u32 owner, const MassTotals* totals = nullptr);

/// Works out an owner's `reach` and `depth`.
void measure_extent(Objects& objects, u32 owner);

}  // namespace carom::core
