// One lane: a plain float. Included by lanes.hpp.
#pragma once

CAROM_LANES_BEGIN

inline constexpr u32 width = 1;

struct Float {
  float v;
  Float() = default;
  CAROM_INLINE Float(float value) : v(value) {}
};

struct Mask {
  bool v;
};

struct Quad {
  Float x, y, z, w;
};

CAROM_INLINE Float operator+(Float a, Float b) { return a.v + b.v; }
CAROM_INLINE Float operator-(Float a, Float b) { return a.v - b.v; }
CAROM_INLINE Float operator*(Float a, Float b) { return a.v * b.v; }
CAROM_INLINE Float operator/(Float a, Float b) { return a.v / b.v; }
CAROM_INLINE Float operator-(Float a) { return -a.v; }
CAROM_INLINE Float min(Float a, Float b) { return core::min(a.v, b.v); }
CAROM_INLINE Float max(Float a, Float b) { return core::max(a.v, b.v); }
CAROM_INLINE Float abs(Float a) { return core::abs(a.v); }
CAROM_INLINE Float sqrt(Float a) { return core::sqrt(a.v); }
CAROM_INLINE Float load(const float* source) { return *source; }
CAROM_INLINE void store(float* target, Float a) { *target = a.v; }

CAROM_INLINE Mask operator&(Mask a, Mask b) { return {a.v && b.v}; }
CAROM_INLINE Mask operator|(Mask a, Mask b) { return {a.v || b.v}; }
CAROM_INLINE Mask operator!(Mask a) { return {!a.v}; }
CAROM_INLINE u32 bits(Mask a) { return a.v ? 1 : 0; }
CAROM_INLINE Mask operator<(Float a, Float b) { return {a.v < b.v}; }
CAROM_INLINE Mask operator<=(Float a, Float b) { return {a.v <= b.v}; }
CAROM_INLINE Mask operator>(Float a, Float b) { return b < a; }
CAROM_INLINE Mask operator>=(Float a, Float b) { return b <= a; }
CAROM_INLINE Float select(Mask mask, Float yes, Float no) { return mask.v ? yes : no; }

template <class AddressOf>
CAROM_INLINE Quad gather(AddressOf at) {
  std::array<float, 4> row;
  std::memcpy(row.data(), at(0U), sizeof row);
  return {row[0], row[1], row[2], row[3]};
}

template <class AddressOf>
CAROM_INLINE void scatter(AddressOf at, const Quad& quad) {
  const std::array<float, 4> row{quad.x.v, quad.y.v, quad.z.v, quad.w.v};
  std::memcpy(static_cast<void*>(at(0U)), row.data(), sizeof row);
}

CAROM_LANES_END
