// What a surface is made of, and from where it is solid.
#pragma once

#include <cstdint>

namespace carom {

/// How the frictions or the restitutions of two surfaces make one.
enum class Mix : std::uint8_t {
  Average,
  /// The root of their product.
  Geometric,
  Min,
  Max,
  Product,
};

struct Material {
  /// Two surfaces use their average, unless the world mixes them otherwise.
  float friction = 0.5f;
  /// From 0 to 10: above 1 it adds speed, as a bumper does. Two surfaces use the larger, unless the world mixes them
  /// otherwise.
  float restitution = 0;
  /// The surface runs around the outline at this speed, toward +x on top: a conveyor.
  float surface_speed = 0;
  /// The torque against rolling, over the normal force times the radius. Two surfaces use the larger.
  float rolling_resistance = 0;
};

/// A set of sides, such as `side::left | side::right`. They go by the world's `up` and x, however a body is turned: a
/// surface that leans by 45 degrees or less is a top or a bottom.
using Sides = std::uint8_t;

namespace side {
inline constexpr Sides top = 1;
inline constexpr Sides bottom = 2;
inline constexpr Sides left = 4;
inline constexpr Sides right = 8;
inline constexpr Sides all = 15;
}  // namespace side

}  // namespace carom
