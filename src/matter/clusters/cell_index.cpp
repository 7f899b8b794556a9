#include "matter/clusters/cell_index.hpp"

#include <bit>

namespace carom::core {

void CellIndex::build(std::span<const Vec2> points, float row_height) {
  const auto count = static_cast<u32>(points.size());
  box_ = empty_bounds;
  for (const Vec2 point : points) box_ = merged({point, point}, box_);
  // Beyond these, cells are shared, which only makes searches slower.
  constexpr Vec2 most{65'000, 32'000};
  scale_ = {columns_a_row / row_height, 1 / row_height};
  last_ = {clamp((box_.max.x - box_.min.x) * scale_.x, 0, most.x),
           clamp((box_.max.y - box_.min.y) * scale_.y, 0, most.y)};
  column_bits = static_cast<u32>(std::bit_width(static_cast<u32>(last_.x) + 2 * columns_a_row));
  const u32 key_bits = column_bits + static_cast<u32>(std::bit_width(static_cast<u32>(last_.y) + 1));
  for (Array<u32>* each : {&keys, &order, &spare_keys_, &spare_order_}) each->resize(count);
  for (u32 i = 0; i < count; ++i) {
    keys[i] = key_of(points[i]);
    order[i] = i;
  }
  const u32 widest = std::clamp(static_cast<u32>(std::bit_width(count)) + 2, 4U, 16U);
  const u32 passes = (key_bits + widest - 1) / widest;
  for (u32 pass = 0; pass < passes; ++pass) {
    const u32 shift = pass * key_bits / passes;
    const u32 mask = (1U << ((pass + 1) * key_bits / passes - shift)) - 1;
    starts_.fill(mask + 1, 0);
    for (const u32 key : keys) ++starts_[key >> shift & mask];
    for (u32 total = 0; u32 & start : starts_) total += std::exchange(start, total);
    for (u32 i = 0; i < count; ++i) {
      const u32 place = starts_[keys[i] >> shift & mask]++;
      spare_keys_[place] = keys[i];
      spare_order_[place] = order[i];
    }
    keys.swap(spare_keys_);
    order.swap(spare_order_);
  }
  for (int i = 0; i < 4; ++i) keys.push_back(none);
}

}  // namespace carom::core
