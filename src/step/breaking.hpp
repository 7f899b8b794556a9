// Breaks overloaded joints.
#pragma once

#include "dynamics/islands/links.hpp"
#include "edit/commands.hpp"

namespace carom::core {

/// Removes each joint whose reaction in this step was beyond its limit, with an event.
void break_joints(Edit& edit, const Links& links);

}  // namespace carom::core
