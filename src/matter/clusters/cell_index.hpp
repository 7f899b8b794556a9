// Points sorted into rows of cells.
#pragma once

#include "base/array.hpp"

namespace carom::core {

class CellIndex {
 public:
  /// A row is this many times as high as a cell is wide, so that a search reads little beside what it wants.
  static constexpr u32 columns_a_row = 4;

  explicit CellIndex(const Heap& heap)
      : keys(heap), order(heap), spare_keys_(heap), spare_order_(heap), starts_(heap) {}

  /// Points in one cell keep their order. No key is within a row, or `columns_a_row` columns, of the edge.
  void build(std::span<const Vec2> points, float row_height);

  /// Calls `visit(rank)`, in order, for at least the points in a box.
  template <class Visit>
  void search(const Bounds& box, Visit visit) const {
    if (!overlaps(box, box_)) return;
    const u32 low = key_of(box.min);
    const u32 high = key_of(box.max);
    const u32 mask = (1U << column_bits) - 1;
    const u32* next = keys.begin();
    for (u32 row = low & ~mask; row <= high; row += mask + 1) {
      next = std::lower_bound(next, keys.end() - 1, row | (low & mask));
      for (; *next <= (row | (high & mask)); ++next) visit(static_cast<u32>(next - keys.begin()));
      if (*next == none) return;
      row = std::max(row + mask + 1, *next & ~mask) - mask - 1;
    }
  }

  /// Sorted, and then `none` four times, so that a search may look ahead.
  Array<u32> keys;
  /// By rank, which of the points it is.
  Array<u32> order;
  u32 column_bits = 0;

 private:
  [[nodiscard]] u32 key_of(Vec2 point) const {
    const auto column = static_cast<u32>(clamp((point.x - box_.min.x) * scale_.x, 0, last_.x));
    const auto row = static_cast<u32>(clamp((point.y - box_.min.y) * scale_.y, 0, last_.y));
    return (row + 1) << column_bits | (column + columns_a_row);
  }

  Bounds box_ = empty_bounds;
  Vec2 scale_{};
  Vec2 last_{};
  Array<u32> spare_keys_;
  Array<u32> spare_order_;
  Array<u32> starts_;
};

}  // namespace carom::core
