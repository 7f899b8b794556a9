// Lets the game change or switch off contacts before they are solved.
#pragma once

#include "dynamics/islands/links.hpp"
#include "state/engine.hpp"

namespace carom::core {

/// Asks the callback about each link in order, and drops those that it switches off.
void ask_pre_solve(Engine& engine, Links& links);

}  // namespace carom::core
