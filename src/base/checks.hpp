// Checks of arguments. Each throws an `Error` that names the argument.
#pragma once

#include <string>

#include "base/math.hpp"

namespace carom::core {

/// A number as a person would write it in a message.
std::string text_of(float value);

[[noreturn]] void refuse_number(const char* argument, float value, float low, float high);

/// Refuses NaN too.
inline void check_between(const char* argument, float value, float low, float high) {
  if (!(value >= low && value <= high)) refuse_number(argument, value, low, high);
}

inline void check_within(const char* argument, float value, float limit) {
  check_between(argument, value, -limit, limit);
}

inline void check_within(const char* argument, Vec2 value, float limit) {
  check_within(argument, value.x, limit);
  check_within(argument, value.y, limit);
}

/// Of bodies, colliders, joints, ropes, animations, emitters or timers in one world.
inline constexpr u32 most_of_a_kind = 2'000'000;

[[noreturn]] void refuse_count(const char* things, u64 most);

/// `wanted` is how many `things` the world would hold.
inline void check_count(const char* things, u64 wanted, u64 most = most_of_a_kind) {
  if (wanted > most) refuse_count(things, most);
}

/// In radians. Beyond it a float cannot tell degrees apart.
inline constexpr float largest_angle = 1e6f;
/// For masses, forces and the like: far above any use, and far enough below the float range to be multiplied.
inline constexpr float largest_amount = 1e18f;

}  // namespace carom::core
