// The effect on a body of the zones that it is in.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// Sums over the pieces of one body that are in zones.
struct Immersion {
  Vec2 gravity{};
  float gravity_area = 0;
  float displaced_mass = 0;
  /// The first moment of the displaced mass about the body's centre.
  Vec2 displaced_moment{};
  float drag = 0;
  Vec2 wind{};

  void add(const ColliderRecord& zone, const Area& part, Vec2 center, float meter) {
    if (zone.flags.has(ColliderFlag::ZoneGravity)) {
      gravity = gravity + part.area * zone.zone_gravity;
      gravity_area += part.area;
    }
    const float mass = zone.zone_density * part.area / (meter * meter);
    displaced_mass += mass;
    displaced_moment = displaced_moment + mass * (part.centroid - center);
    drag += zone.zone_drag * part.area;
    wind = wind + (zone.zone_drag * part.area) * zone.zone_wind;
  }

  [[nodiscard]] Vec2 gravity_or(Vec2 outside) const {
    return gravity_area > 0 ? (1 / gravity_area) * gravity : outside;
  }
  /// A cork must push water aside to rise. Without that added mass it would leave like a bullet. `mass` includes the
  /// load that the body carries.
  [[nodiscard]] float share_of_lift(float mass) const {
    const float ratio = displaced_mass / mass;
    return ratio > 1 ? (2 - 1 / ratio) / ratio : 1;
  }
  /// Per second, and limited so that drag cannot overshoot in one step.
  [[nodiscard]] float drag_rate(float area, float dt) const {
    const float rate = drag / max(area, 1e-20f);
    return rate / (1 + rate * dt);
  }
  [[nodiscard]] Vec2 mean_wind() const { return drag > 0 ? (1 / drag) * wind : Vec2{}; }
};

inline float solid_area(const Objects& objects, u32 owner) {
  float area = 0;
  for_each_collider(objects, owner, [&](u32 collider) {
    if (!objects.colliders[collider].is_trigger()) area += objects.colliders[collider].outline.area.area;
  });
  return area;
}

}  // namespace carom::core
