// Sixteen lanes on x86 processors with AVX-512. Included by lanes.hpp.
#pragma once

CAROM_LANES_BEGIN

inline constexpr u32 width = 16;

struct Float {
  __m512 v;
  Float() = default;
  CAROM_INLINE Float(__m512 value) : v(value) {}
  CAROM_INLINE Float(float value) : v(_mm512_set1_ps(value)) {}
};

struct Mask {
  __mmask16 v;
};

struct Quad {
  Float x, y, z, w;
};

/// Some instructions are written with this mask, since GCC 12 warns about its own forms without one.
inline constexpr __mmask16 unmasked = 0xffff;

CAROM_INLINE Float operator+(Float a, Float b) { return _mm512_add_ps(a.v, b.v); }
CAROM_INLINE Float operator-(Float a, Float b) { return _mm512_sub_ps(a.v, b.v); }
CAROM_INLINE Float operator*(Float a, Float b) { return _mm512_mul_ps(a.v, b.v); }
CAROM_INLINE Float operator/(Float a, Float b) { return _mm512_div_ps(a.v, b.v); }
CAROM_INLINE Float operator-(Float a) { return _mm512_xor_ps(a.v, _mm512_set1_ps(-0.0f)); }
// These two instructions are defined as `a < b ? a : b` and `a > b ? a : b`.
CAROM_INLINE Float min(Float a, Float b) { return _mm512_maskz_min_ps(unmasked, a.v, b.v); }
CAROM_INLINE Float max(Float a, Float b) { return _mm512_maskz_max_ps(unmasked, a.v, b.v); }
CAROM_INLINE Float abs(Float a) { return _mm512_andnot_ps(_mm512_set1_ps(-0.0f), a.v); }
CAROM_INLINE Float sqrt(Float a) { return _mm512_maskz_sqrt_ps(unmasked, a.v); }
CAROM_INLINE Float load(const float* source) { return _mm512_loadu_ps(source); }
CAROM_INLINE void store(float* target, Float a) { _mm512_storeu_ps(target, a.v); }

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {_kand_mask16(a.v, b.v)}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {_kor_mask16(a.v, b.v)}; }
CAROM_INLINE Mask operator!(Mask a) { return {_knot_mask16(a.v)}; }
CAROM_INLINE u32 bits(Mask a) { return a.v; }
CAROM_INLINE Mask operator<(Float a, Float b) { return {_mm512_cmp_ps_mask(a.v, b.v, _CMP_LT_OQ)}; }
CAROM_INLINE Mask operator<=(Float a, Float b) { return {_mm512_cmp_ps_mask(a.v, b.v, _CMP_LE_OQ)}; }
CAROM_INLINE Mask operator>(Float a, Float b) { return b < a; }
CAROM_INLINE Mask operator>=(Float a, Float b) { return b <= a; }
CAROM_INLINE Float select(Mask mask, Float yes, Float no) { return _mm512_mask_blend_ps(mask.v, no.v, yes.v); }

/// Transposes the four by four block in each quarter of the registers.
CAROM_INLINE Quad transposed(const Quad& rows) {
  const __m512 a = _mm512_shuffle_ps(rows.x.v, rows.y.v, 0x44);
  const __m512 b = _mm512_shuffle_ps(rows.z.v, rows.w.v, 0x44);
  const __m512 c = _mm512_shuffle_ps(rows.x.v, rows.y.v, 0xee);
  const __m512 d = _mm512_shuffle_ps(rows.z.v, rows.w.v, 0xee);
  return {_mm512_shuffle_ps(a, b, 0x88), _mm512_shuffle_ps(a, b, 0xdd), _mm512_shuffle_ps(c, d, 0x88),
          _mm512_shuffle_ps(c, d, 0xdd)};
}

/// These two move the quarters of a register from and to every fourth lane's address, starting at `lane`.
template <class AddressOf>
CAROM_INLINE Float load_quarters(AddressOf& at, u32 lane) {
  const auto floats = [](const void* address) { return static_cast<const float*>(address); };
  __m512 all = _mm512_castps128_ps512(_mm_loadu_ps(floats(at(lane))));
  all = _mm512_insertf32x4(all, _mm_loadu_ps(floats(at(lane + 4))), 1);
  all = _mm512_insertf32x4(all, _mm_loadu_ps(floats(at(lane + 8))), 2);
  return _mm512_insertf32x4(all, _mm_loadu_ps(floats(at(lane + 12))), 3);
}

template <class AddressOf>
CAROM_INLINE void store_quarters(AddressOf& at, u32 lane, Float all) {
  const auto floats = [](void* address) { return static_cast<float*>(address); };
  _mm_storeu_ps(floats(at(lane)), _mm512_maskz_extractf32x4_ps(0xff, all.v, 0));
  _mm_storeu_ps(floats(at(lane + 4)), _mm512_maskz_extractf32x4_ps(0xff, all.v, 1));
  _mm_storeu_ps(floats(at(lane + 8)), _mm512_maskz_extractf32x4_ps(0xff, all.v, 2));
  _mm_storeu_ps(floats(at(lane + 12)), _mm512_maskz_extractf32x4_ps(0xff, all.v, 3));
}

template <class AddressOf>
CAROM_INLINE Quad gather(AddressOf at) {
  return transposed({load_quarters(at, 0), load_quarters(at, 1), load_quarters(at, 2), load_quarters(at, 3)});
}

template <class AddressOf>
CAROM_INLINE void scatter(AddressOf at, const Quad& quad) {
  const Quad rows = transposed(quad);
  store_quarters(at, 0, rows.x);
  store_quarters(at, 1, rows.y);
  store_quarters(at, 2, rows.z);
  store_quarters(at, 3, rows.w);
}

CAROM_LANES_END
