// The hash of one record. Those of all records are summed, so their order does not matter.
#pragma once

#include <type_traits>

#include "base/math.hpp"

namespace carom::core {

enum class HashPart : u8 {
  World,
  Body,
  AwakeBody,
  Collider,
  Proxy,
  Joint,
  Pair,
  Departure,
  Layer,
  Stage = 14,
  Tiles,
  Arcade,
  ArcadeTouch,
  Wrap,
  CutCell,
  Fabric,
  PendingEvents,
  /// The kinds of thing count on from here, by their numbers.
  FirstKind = 64
};

/// Each word goes through a bijection of the state, so two records that differ in one word never collide.
class Hasher {
 public:
  Hasher(HashPart part, u32 index) { add(u64{static_cast<u8>(part)} << 32 | index); }

  template <class T>
  Hasher& add(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
      mix(bits_of(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      mix(static_cast<u64>(value));
    } else if constexpr (requires { value.generation + value.index; }) {
      mix(u64{value.generation} << 32 | value.index);
    } else {
      // state/fields.hpp has these.
      visit_fields(value, [&](const char*, const auto& member) { add(member); });
    }
    return *this;
  }

  // The finaliser of SplitMix64.
  [[nodiscard]] u64 result() const {
    u64 x = (state_ ^ state_ >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

 private:
  void mix(u64 word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15;
    state_ ^= state_ >> 29;
  }

  u64 state_ = 0x243f6a8885a308d3;
};

}  // namespace carom::core
