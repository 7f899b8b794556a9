// Plane geometry in lanes.
#pragma once

#include "base/lanes/lanes.hpp"

CAROM_LANES_BEGIN

inline constexpr u32 all_lanes = (1U << width) - 1;

CAROM_INLINE bool any(Mask mask) { return bits(mask) != 0; }
CAROM_INLINE Float clamp(Float x, Float low, Float high) { return min(max(x, low), high); }
/// -1 or 1.
CAROM_INLINE Float sign_of(Float x) { return select(x < 0.0f, Float(-1.0f), Float(1.0f)); }
/// `1 / x`, or 0 where `x` is not positive.
CAROM_INLINE Float inverse_or_zero(Float x) { return select(x > 1e-37f, 1.0f / max(x, 1e-37f), Float(0.0f)); }
/// Rounds to a whole number, for sizes under four million.
CAROM_INLINE Float nearest_whole(Float x) { return (x + 12582912.0f) - 12582912.0f; }

/// A float whose low bits are `x`, for a whole number from 0 to eight million.
CAROM_INLINE Float whole_number_bits(Float x) { return x + 8388608.0f; }

/// Makes 0 of what is too small to matter. All that a kernel stores goes through this: it keeps slow subnormal numbers
/// out, and it hides the sign of a zero, which depends on whether a term was skipped for a whole row of lanes.
CAROM_INLINE Float tidy(Float x) { return select(abs(x) < 1e-20f, Float(0.0f), x); }
CAROM_INLINE Quad tidy(const Quad& q) { return {tidy(q.x), tidy(q.y), tidy(q.z), tidy(q.w)}; }

/// Builds a `Float` from one value for each lane.
template <class ValueOf>
CAROM_INLINE Float collect(ValueOf value_of) {
  std::array<float, width> values;
  for (u32 lane = 0; lane < width; ++lane) values[lane] = value_of(lane);
  return load(values.data());
}

CAROM_INLINE std::array<float, width> spread(Float x) {
  std::array<float, width> values;
  store(values.data(), x);
  return values;
}

struct Vec {
  Float x, y;
};

CAROM_INLINE Vec operator+(const Vec& a, const Vec& b) { return {a.x + b.x, a.y + b.y}; }
CAROM_INLINE Vec operator-(const Vec& a, const Vec& b) { return {a.x - b.x, a.y - b.y}; }
CAROM_INLINE Vec operator-(const Vec& a) { return {-a.x, -a.y}; }
CAROM_INLINE Vec operator*(Float k, const Vec& a) { return {k * a.x, k * a.y}; }
CAROM_INLINE Float dot(const Vec& a, const Vec& b) { return a.x * b.x + a.y * b.y; }
CAROM_INLINE Float cross(const Vec& a, const Vec& b) { return a.x * b.y - a.y * b.x; }
CAROM_INLINE Vec perpendicular(const Vec& a) { return {-a.y, a.x}; }
CAROM_INLINE Vec select(Mask mask, const Vec& yes, const Vec& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}
CAROM_INLINE Vec front(const Quad& q) { return {q.x, q.y}; }
CAROM_INLINE Vec back(const Quad& q) { return {q.z, q.w}; }

/// A rotation is the image of the x axis, and turns by complex multiplication.
CAROM_INLINE Vec rotate(const Vec& q, const Vec& v) { return {q.x * v.x - q.y * v.y, q.y * v.x + q.x * v.y}; }
CAROM_INLINE Vec unrotate(const Vec& q, const Vec& v) { return {q.x * v.x + q.y * v.y, q.x * v.y - q.y * v.x}; }

struct Direction {
  Vec unit;
  Float length;
};

CAROM_INLINE Direction direction_of(const Vec& v, const Vec& fallback) {
  const Float size = sqrt(dot(v, v));
  const Float divisor = max(size, 1e-15f);
  return {select(size > 1e-15f, Vec{v.x / divisor, v.y / divisor}, fallback), size};
}

/// The rotation by up to half a turn either way. With `p / q` a Padé approximant of `tan(angle / 2)`, the result has
/// unit length however large the angle.
CAROM_INLINE Vec small_turn(Float angle) {
  const Float aa = angle * angle;
  const Float p = angle * (0.5f + aa * (aa * (1.0f / 30240) - 1.0f / 72));
  const Float q = 1.0f + aa * (aa * (1.0f / 1008) - 1.0f / 9);
  const Float k = (p + p) / (p * p + q * q);
  return {1.0f - k * p, k * q};
}

CAROM_INLINE Float less_whole_turns(Float angle) { return angle - (2 * pi) * nearest_whole(angle * (0.5f / pi)); }
CAROM_INLINE Vec turn(Float angle) { return small_turn(less_whole_turns(angle)); }

/// From -pi to pi, within 3e-7.
CAROM_INLINE Float angle_of(const Vec& q) {
  // The tangent of a quarter of the angle, folded to the right half plane, is small enough for a short series.
  const Float x = abs(q.x);
  const Float half = q.y / (1.0f + x);
  const Float t = half / (1.0f + sqrt(1.0f + half * half));
  const Float tt = t * t;
  Float sum = 1.0f / 15;
  for (int n = 13; n >= 1; n -= 2) sum = 1.0f / static_cast<float>(n) - tt * sum;
  const Float angle = 4.0f * t * sum;
  return select(q.x < 0.0f, pi * sign_of(q.y) - angle, angle);
}

CAROM_LANES_END
