// Sleep that the game asks for: by hand, or by a body's own `sleep_speed`.
#pragma once

#include "dynamics/workspace.hpp"

namespace carom::core {

/// Before the solver. An island that is dozing as a whole is held still and loses its contact links. In any other
/// island the dozers wake.
void hold_dozing_islands(Objects& objects, SolverWorkspace& workspace);
/// After the solver: takes back what joints have done to dozers.
void stop_dozers(Objects& objects);

/// These two go around `finish_motion`, and count the quiet time of bodies with a `sleep_speed` by that speed.
void note_quiet_times(const Objects& objects, SolverWorkspace& workspace);
void apply_sleep_speeds(Objects& objects, const SolverWorkspace& workspace, float dt);

}  // namespace carom::core
