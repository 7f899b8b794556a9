// How the frictions or the restitutions of two surfaces make one.
#pragma once

#include "base/math.hpp"
#include "carom/surface.hpp"

namespace carom::core {

inline constexpr float most_friction = 1e6f;
inline constexpr float most_restitution = 10;

inline void check_mix(const char* argument, Mix mix) {
  if (mix > Mix::Product) throw Error(argument, "is not a way to mix");
}

/// No result is above `most`.
inline float mixed(Mix mix, float a, float b, float most) {
  if (mix == Mix::Average) return 0.5f * (a + b);
  if (mix == Mix::Max) return max(a, b);
  if (mix == Mix::Min) return min(a, b);
  return mix == Mix::Product ? min(a * b, most) : sqrt(a * b);
}

}  // namespace carom::core
