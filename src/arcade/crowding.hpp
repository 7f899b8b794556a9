// The cap on obstacles where very many bodies are on one spot. A member of a thinned crowd blocks only its squad.
#pragma once

#include "arcade/movement.hpp"

namespace carom::core {

/// Fills the workspace's `crowds` with those that hold too many obstacles. Its layer masks must be set first.
void divide_arcade_crowds(const ArcadeJob& job);

/// Builds `uncrowded` from the proxies as they are now, if there are crowds.
void plant_uncrowded(const ArcadeJob& job);

}  // namespace carom::core
