// Four lanes through the compiler's vector types, which become NEON or WebAssembly SIMD. Included by lanes.hpp.
#pragma once

CAROM_LANES_BEGIN

inline constexpr u32 width = 4;

using Floats = float __attribute__((vector_size(16)));
using Integers = std::int32_t __attribute__((vector_size(16)));

struct Float {
  Floats v;
  Float() = default;
  CAROM_INLINE Float(Floats value) : v(value) {}
  CAROM_INLINE Float(float value) : v{value, value, value, value} {}
};

struct Mask {
  Integers v;
};

struct Quad {
  Float x, y, z, w;
};

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {a.v & b.v}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {a.v | b.v}; }
CAROM_INLINE Mask operator!(Mask a) { return {~a.v}; }
CAROM_INLINE Mask operator<(Float a, Float b) { return {a.v < b.v}; }
CAROM_INLINE Mask operator<=(Float a, Float b) { return {a.v <= b.v}; }
CAROM_INLINE Mask operator>(Float a, Float b) { return b < a; }
CAROM_INLINE Mask operator>=(Float a, Float b) { return b <= a; }
CAROM_INLINE u32 bits(Mask a) {
  const Integers weighted = a.v & Integers{1, 2, 4, 8};
  return static_cast<u32>(weighted[0] + weighted[1] + weighted[2] + weighted[3]);
}
CAROM_INLINE Float select(Mask mask, Float yes, Float no) {
  return reinterpret_cast<Floats>((mask.v & reinterpret_cast<Integers>(yes.v)) |
                                  (~mask.v & reinterpret_cast<Integers>(no.v)));
}

CAROM_INLINE Float operator+(Float a, Float b) { return a.v + b.v; }
CAROM_INLINE Float operator-(Float a, Float b) { return a.v - b.v; }
CAROM_INLINE Float operator*(Float a, Float b) { return a.v * b.v; }
CAROM_INLINE Float operator/(Float a, Float b) { return a.v / b.v; }
CAROM_INLINE Float operator-(Float a) { return -a.v; }
CAROM_INLINE Float min(Float a, Float b) { return select(a < b, a, b); }
CAROM_INLINE Float max(Float a, Float b) { return select(a > b, a, b); }
CAROM_INLINE Float abs(Float a) { return reinterpret_cast<Floats>(reinterpret_cast<Integers>(a.v) & 0x7fffffff); }
CAROM_INLINE Float sqrt(Float a) {
#if defined(__aarch64__)
  return reinterpret_cast<Floats>(vsqrtq_f32(reinterpret_cast<float32x4_t>(a.v)));
#else
  return __builtin_wasm_sqrt_f32x4(a.v);
#endif
}

CAROM_INLINE Float load(const float* source) {
  Floats value;
  std::memcpy(&value, source, sizeof value);
  return value;
}
CAROM_INLINE void store(float* target, Float a) { std::memcpy(target, &a.v, sizeof a.v); }

CAROM_INLINE Quad transposed(const Quad& rows) {
  const Floats a = __builtin_shufflevector(rows.x.v, rows.y.v, 0, 4, 1, 5);
  const Floats b = __builtin_shufflevector(rows.z.v, rows.w.v, 0, 4, 1, 5);
  const Floats c = __builtin_shufflevector(rows.x.v, rows.y.v, 2, 6, 3, 7);
  const Floats d = __builtin_shufflevector(rows.z.v, rows.w.v, 2, 6, 3, 7);
  return {__builtin_shufflevector(a, b, 0, 1, 4, 5), __builtin_shufflevector(a, b, 2, 3, 6, 7),
          __builtin_shufflevector(c, d, 0, 1, 4, 5), __builtin_shufflevector(c, d, 2, 3, 6, 7)};
}

CAROM_LANES_END

#include "base/lanes/lanes_four.hpp"
