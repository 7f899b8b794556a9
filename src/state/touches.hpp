// Which colliders touched at the end of the last step.
#pragma once

#include <vector>

#include "state/engine.hpp"

namespace carom::core {

/// The touches of one collider, as `Stay` events with it as `a`, in the order of the other collider.
void list_touches(const Engine& engine, u32 collider, std::vector<Event>& out);

/// Whether a collider touches one for which `matches(other)` holds.
bool touches_any(const Engine& engine, u32 collider, const std::function<bool(u32)>& matches);

/// All touches that began before the last step.
std::span<const Event> stay_events(const Engine& engine);

}  // namespace carom::core
