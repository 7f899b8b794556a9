// A sum without rounding.
#pragma once

#include <array>
#include <bit>

#include "base/math.hpp"

namespace carom::core {

/// Its value depends only on which terms it holds: not on their order, nor on those that were added and subtracted
/// again. It is a long fixed-point number, as in Ulrich Kulisch's accumulator, for terms from 2^-332 to 2^276.
class ExactSum {
 public:
  void add(double term) {
    const auto bits = std::bit_cast<u64>(term);
    const int lowest_bit = static_cast<int>(bits >> 52 & 0x7ff) - 1075 + fraction_bits;
    if (lowest_bit < 0) return;
    const u32 place = std::min(static_cast<u32>(lowest_bit), 32 * (digit_count - 2) - 1);
    const u64 mantissa = (bits & ((u64{1} << 52) - 1)) | u64{1} << 52;
    const u64 upper = mantissa >> (32 - place % 32);
    const std::int64_t sign = term < 0 ? -1 : 1;
    digits_[place / 32] += sign * static_cast<u32>(mantissa << place % 32);
    digits_[place / 32 + 1] += sign * static_cast<u32>(upper);
    digits_[place / 32 + 2] += sign * static_cast<u32>(upper >> 32);
  }

  [[nodiscard]] double value() const {
    double total = 0;
    for (u32 i = digit_count; i-- > 0;) total = total * 0x1p32 + static_cast<double>(digits_[i]);
    return total * least_unit;
  }

 private:
  static constexpr int fraction_bits = 384;
  static constexpr double least_unit = 0x1p-384;
  static constexpr u32 digit_count = 21;

  /// Of 32 bits each. Carries stay in their upper halves.
  std::array<std::int64_t, digit_count> digits_{};
};

}  // namespace carom::core
