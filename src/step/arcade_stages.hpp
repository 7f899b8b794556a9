// The stages of a step that edit arcade bodies, and those that wrap.
#pragma once

#include "arcade/movement.hpp"
#include "edit/edit.hpp"

namespace carom::core {

void control_platformers(Edit& edit, float dt);
/// These two are for a world that has ropes. `ready_tethers` wakes the plain arcade bodies at the ends of tethers, and
/// marks the held ends of the tethers' joints.
void ready_tethers(Edit& edit);
void pull_tethers(Edit& edit, const ArcadeJob& job);
void wrap_bodies(Edit& edit);

}  // namespace carom::core
