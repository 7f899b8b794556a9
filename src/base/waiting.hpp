// What it means for a time to have come.
#pragma once

namespace carom::core {

/// In seconds.
inline constexpr float shortest_wait = 1e-3f;
inline constexpr float longest_wait = 1e9f;
/// A step and a wait are both rounded to floats, so 50 steps of 1/50 s fall short of a second by about this share.
inline constexpr double time_rounding = 2e-7;

inline bool has_reached(double elapsed, double goal) { return elapsed >= goal * (1 - time_rounding); }

}  // namespace carom::core
