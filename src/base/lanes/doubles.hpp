// Four doubles that go through the same arithmetic at once: in one register where there are eight lanes, and else one
// by one, to the same bits.
#pragma once

#include "base/lanes/lanes.hpp"

CAROM_LANES_BEGIN

#if CAROM_LANE_WIDTH == 8

struct Doubles {
  __m256d v;
};

CAROM_INLINE Doubles doubles(double x, double y, double z, double w) { return {_mm256_setr_pd(x, y, z, w)}; }
CAROM_INLINE Doubles load_doubles(const void* source) { return {_mm256_loadu_pd(static_cast<const double*>(source))}; }
CAROM_INLINE void store(void* target, Doubles a) { _mm256_storeu_pd(static_cast<double*>(target), a.v); }
CAROM_INLINE Doubles operator+(Doubles a, Doubles b) { return {_mm256_add_pd(a.v, b.v)}; }
CAROM_INLINE Doubles operator-(Doubles a, Doubles b) { return {_mm256_sub_pd(a.v, b.v)}; }
CAROM_INLINE Doubles operator*(double k, Doubles a) { return {_mm256_mul_pd(_mm256_set1_pd(k), a.v)}; }
CAROM_INLINE Doubles with_last_two_swapped(Doubles a) { return {_mm256_permute_pd(a.v, 0b0110)}; }
CAROM_INLINE Doubles widened(const float* source) { return {_mm256_cvtps_pd(_mm_loadu_ps(source))}; }
CAROM_INLINE double dot(Doubles a, Doubles b) {
  const __m256d products = _mm256_mul_pd(a.v, b.v);
  const __m128d halves = _mm_add_pd(_mm256_castpd256_pd128(products), _mm256_extractf128_pd(products, 1));
  return _mm_cvtsd_f64(_mm_add_sd(halves, _mm_unpackhi_pd(halves, halves)));
}

#else

struct Doubles {
  double x, y, z, w;
};

CAROM_INLINE Doubles doubles(double x, double y, double z, double w) { return {x, y, z, w}; }
CAROM_INLINE Doubles load_doubles(const void* source) {
  Doubles a;
  std::memcpy(&a, source, sizeof a);
  return a;
}
CAROM_INLINE void store(void* target, Doubles a) { std::memcpy(target, &a, sizeof a); }
CAROM_INLINE Doubles operator+(Doubles a, Doubles b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
CAROM_INLINE Doubles operator-(Doubles a, Doubles b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
CAROM_INLINE Doubles operator*(double k, Doubles a) { return {k * a.x, k * a.y, k * a.z, k * a.w}; }
CAROM_INLINE Doubles with_last_two_swapped(Doubles a) { return {a.x, a.y, a.w, a.z}; }
CAROM_INLINE Doubles widened(const float* source) {
  return {static_cast<double>(source[0]), static_cast<double>(source[1]), static_cast<double>(source[2]),
          static_cast<double>(source[3])};
}
CAROM_INLINE double dot(Doubles a, Doubles b) { return (a.x * b.x + a.z * b.z) + (a.y * b.y + a.w * b.w); }

#endif

/// As `scatter`, into four doubles in a row for each lane.
template <class AddressOf>
CAROM_INLINE void scatter_widened(AddressOf at, const Quad& quad) {
  std::array<std::array<float, 4>, width> rows;
  scatter([&](u32 lane) { return rows[lane].data(); }, quad);
  for (u32 lane = 0; lane < width; ++lane) store(at(lane), widened(rows[lane].data()));
}

CAROM_LANES_END
