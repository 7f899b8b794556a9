// The public `Event`.
#include <utility>

#include "carom/events.hpp"

namespace carom {

Event Event::swapped() const {
  Event result = *this;
  std::swap(result.a, result.b);
  result.normal = -normal;
  result.force = Vec2{} - force;
  result.torque = 0 - torque;
  return result;
}

std::optional<Event> Event::seen_from(BodyId body) const {
  if (!body || (a.body != body && b.body != body)) return {};
  return a.body == body ? *this : swapped();
}

}  // namespace carom
