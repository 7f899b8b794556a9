// Finds the departure that took a piece, among any number of them.
#pragma once

#include "collision/pairs.hpp"

namespace carom::core {

/// A hash table of places in a list of departures. It relies on each one's parts being an aligned power of two.
class DepartureIndex {
 public:
  explicit DepartureIndex(const Heap& heap) : slots_(heap) {}

  void clear();
  /// Takes in those that have been appended since.
  void update(std::span<const Departure> departures);
  /// The first that takes this part, among those that report or among those that do not. Null if there is none.
  [[nodiscard]] const Departure* find(std::span<const Departure> departures, u32 collider, u32 part,
                                      bool reports) const;

 private:
  [[nodiscard]] u32 slot_of(std::span<const Departure> departures, u32 collider, u32 first_part, u32 last_part) const;

  Array<u32> slots_;
  u32 count_ = 0;
  /// Bit `n` says that a departure has 2^n parts.
  u64 sizes_ = 0;
};

}  // namespace carom::core
