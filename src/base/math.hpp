// Scalar plane geometry. Every operation here rounds the same way on every platform.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "carom/types.hpp"

namespace carom::core {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// The index of nothing.
inline constexpr u32 none = 0xffffffff;
inline constexpr float pi = 3.14159265358979f;
inline constexpr float huge = std::numeric_limits<float>::max();

// Spelled out, because the native instructions disagree about zeros and NaN.
constexpr float min(float a, float b) { return a < b ? a : b; }
constexpr float max(float a, float b) { return a > b ? a : b; }
constexpr float clamp(float x, float low, float high) { return min(max(x, low), high); }

inline u32 bits_of(float value) {
  u32 bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

inline u64 bits_of(Vec2 value) { return u64{bits_of(value.x)} << 32 | bits_of(value.y); }

inline float float_of(u32 bits) {
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

inline float abs(float x) { return std::fabs(x); }
inline float sqrt(float x) { return std::sqrt(x); }
inline bool is_finite(float x) { return (bits_of(x) & 0x7f800000U) != 0x7f800000U; }

/// A hint that memory is about to be used.
inline void prefetch([[maybe_unused]] const void* memory) {
#if defined(__GNUC__)
  __builtin_prefetch(memory);
  // Without a side effect, GCC drops the calls of a function that only prefetches.
  __asm__ volatile("");
#endif
}

template <class T>
void prefetch_whole(const T& record) {
  constexpr std::size_t cache_line = 64;
  for (std::size_t at = 0; at < sizeof(T); at += cache_line) prefetch(reinterpret_cast<const char*>(&record) + at);
}

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// Turned by a positive right angle.
constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }
constexpr Vec2 min(Vec2 a, Vec2 b) { return {min(a.x, b.x), min(a.y, b.y)}; }
constexpr Vec2 max(Vec2 a, Vec2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
inline float length(Vec2 a) { return sqrt(dot(a, a)); }

/// The unit vector along `a`, or `fallback` where `a` is too short to have a direction.
inline Vec2 normalized(Vec2 a, Vec2 fallback = {}) {
  const float size = length(a);
  return size > 1e-15f ? Vec2{a.x / size, a.y / size} : fallback;
}

/// A rotation, as its cosine and sine.
struct Rotation {
  float c = 1;
  float s = 0;
  friend constexpr bool operator==(Rotation, Rotation) = default;
};

/// The engine's own sine and cosine. The floats nearest to whole quarter turns give exact ones.
Rotation rotation_of(float angle);
/// The engine's own arc tangent, from -pi to pi.
float angle_of(Rotation rotation);

constexpr Rotation inverse(Rotation q) { return {q.c, -q.s}; }
constexpr Rotation operator*(Rotation a, Rotation b) { return {a.c * b.c - a.s * b.s, a.s * b.c + a.c * b.s}; }
constexpr Vec2 rotate(Rotation q, Vec2 v) { return {q.c * v.x - q.s * v.y, q.s * v.x + q.c * v.y}; }
constexpr Vec2 unrotate(Rotation q, Vec2 v) { return {q.c * v.x + q.s * v.y, q.c * v.y - q.s * v.x}; }

struct Transform {
  Vec2 position{};
  Rotation rotation{};
  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

constexpr Vec2 apply(const Transform& t, Vec2 point) { return t.position + rotate(t.rotation, point); }
constexpr Vec2 unapply(const Transform& t, Vec2 point) { return unrotate(t.rotation, point - t.position); }
constexpr Transform operator*(const Transform& a, const Transform& b) {
  return {apply(a, b.position), a.rotation * b.rotation};
}
/// `b` as seen from `a`.
constexpr Transform relative(const Transform& a, const Transform& b) {
  return {unapply(a, b.position), inverse(a.rotation) * b.rotation};
}

/// A linear map, as the images of the two axes.
struct Matrix {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  friend constexpr bool operator==(const Matrix&, const Matrix&) = default;
};

constexpr Vec2 operator*(const Matrix& m, Vec2 v) { return v.x * m.x + v.y * m.y; }
constexpr Matrix operator*(const Matrix& a, const Matrix& b) { return {a * b.x, a * b.y}; }
constexpr float determinant(const Matrix& m) { return cross(m.x, m.y); }
constexpr Matrix matrix_of(Rotation q) { return {{q.c, q.s}, {-q.s, q.c}}; }
/// The `v` for which `m * v` is `image`.
constexpr Vec2 solve(const Matrix& m, Vec2 image) {
  return {cross(image, m.y) / determinant(m), cross(m.x, image) / determinant(m)};
}

/// Holds nothing, and merges with any box to give that box.
inline constexpr Bounds empty_bounds{{huge, huge}, {-huge, -huge}};

constexpr Bounds merged(const Bounds& a, const Bounds& b) { return {min(a.min, b.min), max(a.max, b.max)}; }
constexpr Bounds grown(const Bounds& a, float margin) {
  return {a.min - Vec2{margin, margin}, a.max + Vec2{margin, margin}};
}
/// All that `a` covers while it moves by `motion`.
inline Bounds swept(const Bounds& a, Vec2 motion) {
  // Exact, and without the branches that a comparison with zero compiles to.
  const Vec2 forward = 0.5f * (motion + Vec2{abs(motion.x), abs(motion.y)});
  return {a.min + (motion - forward), a.max + forward};
}
constexpr bool overlaps(const Bounds& a, const Bounds& b) {
  // Without short cuts, because the answer is hard to predict.
  return (int{a.min.x <= b.max.x} & int{b.min.x <= a.max.x} & int{a.min.y <= b.max.y} & int{b.min.y <= a.max.y}) != 0;
}
constexpr bool contains(const Bounds& outer, const Bounds& inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
         inner.max.y <= outer.max.y;
}
constexpr Vec2 center_of(const Bounds& a) { return 0.5f * (a.min + a.max); }

/// The upright box around `a` after `t` has moved it.
inline Bounds transformed(const Bounds& a, const Transform& t) {
  const Vec2 center = apply(t, center_of(a));
  const Vec2 half = 0.5f * (a.max - a.min);
  const float c = abs(t.rotation.c);
  const float s = abs(t.rotation.s);
  const Vec2 extent{c * half.x + s * half.y, s * half.x + c * half.y};
  return {center - extent, center + extent};
}

}  // namespace carom::core
