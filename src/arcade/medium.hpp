// The gravity, wind and water around an arcade body, and so which way is up for it.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// A body's own directions, as unit vectors.
struct Bearing {
  /// Against its gravity, or the world's `up` if it has none.
  Vec2 up{};
  /// The way that a positive `move` takes it.
  Vec2 right{};
  bool weightless = false;
  /// Under tilted gravity, rounding leaves a standing body with up to this speed.
  float rounding = 0;

  [[nodiscard]] bool is_rising(Vec2 velocity) const { return dot(velocity, up) > rounding; }
};

struct Medium {
  Bearing bearing{};
  /// Includes the body's own `acceleration`.
  Vec2 gravity{};
  Vec2 buoyancy{};
  Vec2 wind{};
  /// Per second.
  float drag = 0;
  /// The share of its area that is in a liquid.
  float wet = 0;

  /// For a body that moves through the world at this velocity.
  [[nodiscard]] Vec2 zone_acceleration(Vec2 velocity) const { return buoyancy + drag * (wind - velocity); }
  /// A body in a liquid swims, unless it stands with at most half of its area submerged.
  [[nodiscard]] bool swims(const ArcadeStatus& status) const { return wet > (status.grounded ? 0.5f : 0); }
};

Medium medium_of(const Objects& objects, const ArcadeBody& arcade, float dt, Array<u32>& scratch);

/// 1 or -1: the direction along y that is nearest to the body's up.
float head_of(const Objects& objects, const ArcadeBody& arcade, Array<u32>& scratch);

/// Whether the body keeps its support's velocity when it leaves. It must have a support.
inline bool keeps_speed_of_support(const Objects& objects, const ArcadeBody& arcade) {
  return arcade.settings.keep_platform_speed ||
         (arcade.is_character() && objects.bodies[arcade.status.support.body.index].is_dynamic());
}

}  // namespace carom::core
