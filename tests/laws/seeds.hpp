// Tries a law on seeded scenes. A failure names its seed, and three environment variables help to follow it up:
//   CAROM_LAW_SEEDS=200   tries seeds 0 to 199
//   CAROM_LAW_SEED=17     tries that one alone
//   CAROM_LAW_HERTZ=1920  replaces the step rate, to tell a fault of the solver from one of the scene
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>

#include "laws/trial.hpp"

namespace laws {

/// SplitMix64, so that a seed means the same scene with every standard library. Compilers differ in the order in which
/// they evaluate operands and arguments: draw once in a statement, or within braces.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  /// From `low` to `high`, both included.
  int whole(int low, int high) { return low + static_cast<int>(next() % static_cast<std::uint64_t>(high - low + 1)); }
  bool one_in(int count) { return whole(1, count) == 1; }
  float sign() { return one_in(2) ? -1.0f : 1.0f; }
  float between(float low, float high) { return low + (high - low) * real(next() >> 40) / real(1 << 24); }
  /// Every doubling between the two is as likely as any other.
  float spread(float low, float high) { return low * std::pow(high / low, between(0, 1)); }
  Vec2 vector(float shortest, float longest) {
    const float length = between(shortest, longest);
    return turned(between(-pi, pi), {length, 0});
  }

 private:
  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

using Law = std::function<void(Dice&, Setting)>;

/// Each seed has its own step rate, from 30 to 240 Hz and always even, its units, and sleep on or off.
void for_each_seed(const Law& law);
/// A third as many seeds, for a law that plays each scene many times.
void for_fewer_seeds(const Law& law);

/// For the cases of mechanics, which are not drawn but run in a few fixed settings.
class Mechanics : public testing::TestWithParam<Setting> {
 protected:
  [[nodiscard]] static Setting setting();
};

}  // namespace laws
