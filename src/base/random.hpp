// Seeded numbers that are the same on every platform.
#pragma once

#include "base/math.hpp"

namespace carom::core {

/// The finaliser of SplitMix64, whose state is only a counter.
inline u64 random_bits(u32 seed, u64 number) {
  u64 x = (u64{seed} * 0xd1342543de82ef95 + number + 1) * 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

/// Numbers from 0 up to 1.
struct RandomFractions {
  u32 seed = 0;
  u64 drawn = 0;

  double operator()() { return static_cast<double>(random_bits(seed, drawn++) >> 11) * 0x1p-53; }
};

}  // namespace carom::core
