// Eight lanes on x86 processors with AVX2. Included by lanes.hpp.
#pragma once

CAROM_LANES_BEGIN

inline constexpr u32 width = 8;

struct Float {
  __m256 v;
  Float() = default;
  CAROM_INLINE Float(__m256 value) : v(value) {}
  CAROM_INLINE Float(float value) : v(_mm256_set1_ps(value)) {}
};

struct Mask {
  __m256 v;
};

struct Quad {
  Float x, y, z, w;
};

CAROM_INLINE Float operator+(Float a, Float b) { return _mm256_add_ps(a.v, b.v); }
CAROM_INLINE Float operator-(Float a, Float b) { return _mm256_sub_ps(a.v, b.v); }
CAROM_INLINE Float operator*(Float a, Float b) { return _mm256_mul_ps(a.v, b.v); }
CAROM_INLINE Float operator/(Float a, Float b) { return _mm256_div_ps(a.v, b.v); }
CAROM_INLINE Float operator-(Float a) { return _mm256_xor_ps(a.v, _mm256_set1_ps(-0.0f)); }
// These two instructions are defined as `a < b ? a : b` and `a > b ? a : b`.
CAROM_INLINE Float min(Float a, Float b) { return _mm256_min_ps(a.v, b.v); }
CAROM_INLINE Float max(Float a, Float b) { return _mm256_max_ps(a.v, b.v); }
CAROM_INLINE Float abs(Float a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a.v); }
CAROM_INLINE Float sqrt(Float a) { return _mm256_sqrt_ps(a.v); }
CAROM_INLINE Float load(const float* source) { return _mm256_loadu_ps(source); }
CAROM_INLINE void store(float* target, Float a) { _mm256_storeu_ps(target, a.v); }

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {_mm256_and_ps(a.v, b.v)}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {_mm256_or_ps(a.v, b.v)}; }
CAROM_INLINE Mask operator!(Mask a) { return {_mm256_xor_ps(a.v, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))}; }
CAROM_INLINE u32 bits(Mask a) { return static_cast<u32>(_mm256_movemask_ps(a.v)); }
CAROM_INLINE Mask operator<(Float a, Float b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ)}; }
CAROM_INLINE Mask operator<=(Float a, Float b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_LE_OQ)}; }
CAROM_INLINE Mask operator>(Float a, Float b) { return b < a; }
CAROM_INLINE Mask operator>=(Float a, Float b) { return b <= a; }
CAROM_INLINE Float select(Mask mask, Float yes, Float no) { return _mm256_blendv_ps(no.v, yes.v, mask.v); }

/// Transposes the four by four block in each half of the registers.
CAROM_INLINE Quad transposed(const Quad& rows) {
  const __m256 a = _mm256_shuffle_ps(rows.x.v, rows.y.v, 0x44);
  const __m256 b = _mm256_shuffle_ps(rows.z.v, rows.w.v, 0x44);
  const __m256 c = _mm256_shuffle_ps(rows.x.v, rows.y.v, 0xee);
  const __m256 d = _mm256_shuffle_ps(rows.z.v, rows.w.v, 0xee);
  return {_mm256_shuffle_ps(a, b, 0x88), _mm256_shuffle_ps(a, b, 0xdd), _mm256_shuffle_ps(c, d, 0x88),
          _mm256_shuffle_ps(c, d, 0xdd)};
}

CAROM_INLINE Float load_halves(const void* low, const void* high) {
  return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(static_cast<const float*>(low))),
                              _mm_loadu_ps(static_cast<const float*>(high)), 1);
}

CAROM_INLINE void store_halves(void* low, void* high, Float value) {
  _mm_storeu_ps(static_cast<float*>(low), _mm256_castps256_ps128(value.v));
  _mm_storeu_ps(static_cast<float*>(high), _mm256_extractf128_ps(value.v, 1));
}

template <class AddressOf>
CAROM_INLINE Quad gather(AddressOf at) {
  return transposed({load_halves(at(0U), at(4U)), load_halves(at(1U), at(5U)), load_halves(at(2U), at(6U)),
                     load_halves(at(3U), at(7U))});
}

template <class AddressOf>
CAROM_INLINE void scatter(AddressOf at, const Quad& quad) {
  const Quad rows = transposed(quad);
  store_halves(at(0U), at(4U), rows.x);
  store_halves(at(1U), at(5U), rows.y);
  store_halves(at(2U), at(6U), rows.z);
  store_halves(at(3U), at(7U), rows.w);
}

CAROM_LANES_END
