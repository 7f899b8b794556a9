// The last line of defence against tunnelling.
//
// Contacts predict a body's motion, but the solver can send it elsewhere and a fast spin bends its path. So the real
// path of each body that went far is swept, and the body is stopped where it would have sunk in by a part of its own
// thickness. It keeps its velocity, and the next step's contact deals with that.
#pragma once

#include "dynamics/workspace.hpp"

namespace carom::core {

/// Sweeps the workers' `fast` awake bodies and the links' `pressed` ones, which have been moved already.
void sweep_fast_bodies(Objects& objects, PairCache& pairs, const Crowds& crowds, SolverWorkspace& workspace);

}  // namespace carom::core
