// What arcade bodies do to the dynamic bodies that they push and ride.
#pragma once

#include "arcade/course.hpp"
#include "dynamics/islands/links.hpp"

namespace carom::core {

/// Adds the forces of characters' pushes, and their masses to what they stand on, for this step.
void load_dynamic_bodies(const ArcadeJob& job, PairCache& pairs);

/// The solver takes an arcade body for immovable. This spares a mount from being pinned by its rider, and a body that
/// was only just reached from being kicked.
void release_contacts(const ArcadeJob& job, PairCache& pairs, Links& links);

void unload_dynamic_bodies(const ArcadeJob& job);

}  // namespace carom::core
