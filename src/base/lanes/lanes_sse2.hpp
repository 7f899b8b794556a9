// Four lanes on any x86-64 processor. Included by lanes.hpp.
#pragma once

CAROM_LANES_BEGIN

inline constexpr u32 width = 4;

struct Float {
  __m128 v;
  Float() = default;
  CAROM_INLINE Float(__m128 value) : v(value) {}
  CAROM_INLINE Float(float value) : v(_mm_set1_ps(value)) {}
};

struct Mask {
  __m128 v;
};

struct Quad {
  Float x, y, z, w;
};

CAROM_INLINE Float operator+(Float a, Float b) { return _mm_add_ps(a.v, b.v); }
CAROM_INLINE Float operator-(Float a, Float b) { return _mm_sub_ps(a.v, b.v); }
CAROM_INLINE Float operator*(Float a, Float b) { return _mm_mul_ps(a.v, b.v); }
CAROM_INLINE Float operator/(Float a, Float b) { return _mm_div_ps(a.v, b.v); }
CAROM_INLINE Float operator-(Float a) { return _mm_xor_ps(a.v, _mm_set1_ps(-0.0f)); }
// These two instructions are defined as `a < b ? a : b` and `a > b ? a : b`.
CAROM_INLINE Float min(Float a, Float b) { return _mm_min_ps(a.v, b.v); }
CAROM_INLINE Float max(Float a, Float b) { return _mm_max_ps(a.v, b.v); }
CAROM_INLINE Float abs(Float a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a.v); }
CAROM_INLINE Float sqrt(Float a) { return _mm_sqrt_ps(a.v); }
CAROM_INLINE Float load(const float* source) { return _mm_loadu_ps(source); }
CAROM_INLINE void store(float* target, Float a) { _mm_storeu_ps(target, a.v); }

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {_mm_and_ps(a.v, b.v)}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {_mm_or_ps(a.v, b.v)}; }
CAROM_INLINE Mask operator!(Mask a) { return {_mm_xor_ps(a.v, _mm_castsi128_ps(_mm_set1_epi32(-1)))}; }
CAROM_INLINE u32 bits(Mask a) { return static_cast<u32>(_mm_movemask_ps(a.v)); }
CAROM_INLINE Mask operator<(Float a, Float b) { return {_mm_cmplt_ps(a.v, b.v)}; }
CAROM_INLINE Mask operator<=(Float a, Float b) { return {_mm_cmple_ps(a.v, b.v)}; }
CAROM_INLINE Mask operator>(Float a, Float b) { return b < a; }
CAROM_INLINE Mask operator>=(Float a, Float b) { return b <= a; }
CAROM_INLINE Float select(Mask mask, Float yes, Float no) {
  return _mm_or_ps(_mm_and_ps(mask.v, yes.v), _mm_andnot_ps(mask.v, no.v));
}

CAROM_INLINE Quad transposed(Quad rows) {
  _MM_TRANSPOSE4_PS(rows.x.v, rows.y.v, rows.z.v, rows.w.v);
  return rows;
}

CAROM_LANES_END

#include "base/lanes/lanes_four.hpp"
