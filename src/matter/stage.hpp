// Fluids and soft bodies in a step. They move before the solver does, and hand it the forces that they have given.
#pragma once

#include "edit/edit.hpp"

namespace carom::core {

/// Before contacts are found: wakes matter, and the bodies near it.
void gather_matter(Edit& edit, float dt);
/// Before the solver.
void advance_matter(Edit& edit, float dt);
/// After it: a force that was uneven over the step takes a body to another place than a steady one.
void correct_paths(Edit& edit);
/// Once the bodies have moved: keeps matter on its side of those that went another way than foreseen, pushes
/// characters, and reports what soft bodies touch.
void settle_matter(Edit& edit);

}  // namespace carom::core
