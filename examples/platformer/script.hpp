// Plays the bundled level without a player.
#pragma once

#include <functional>

#include "game.hpp"

namespace platformer {

/// Is given the name of a moment that is worth a picture.
using Snap = std::function<void(const std::string&)>;

/// Runs into the spikes, rewinds, and goes on to the goal. Throws where the hero gets stuck, or where a rewind does not
/// bring back exactly what was.
void play_script(Game& game, const Snap& snap);

}  // namespace platformer
