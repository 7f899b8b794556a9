// Files speak in degrees, and the engine in radians.
#pragma once

#include <numbers>

namespace carom::io {

inline float to_radians(double degrees) { return static_cast<float>(degrees * (std::numbers::pi / 180)); }
inline float to_degrees(double radians) { return static_cast<float>(radians * (180 / std::numbers::pi)); }

}  // namespace carom::io
