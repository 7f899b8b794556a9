// The ways in which editors write a grid of 32-bit numbers.
#pragma once

#include <unordered_map>

#include "levels/fields.hpp"

namespace carom::levels {

/// `data` is a list of numbers, or text: "csv", or "base64" that is plain, "zlib", "gzip" or "zstd".
/// It must hold exactly `width` times `height` numbers.
std::vector<u32> decode_cells(Value data, std::string_view encoding, std::string_view compression, int width,
                              int height);

/// Gives a layer one stamp for each different number in its file.
class StampTable {
 public:
  StampTable(Layer& layer, std::function<Stamp(u32)> stamp_of) : layer_(layer), stamp_of_(std::move(stamp_of)) {}

  /// Adds a chunk whose cells are still the file's numbers. Its cells that are not empty are counted as filled.
  void add(Chunk chunk);

 private:
  u32 position_of(u32 number);

  Layer& layer_;
  std::function<Stamp(u32)> stamp_of_;
  std::unordered_map<u32, u32> positions_;
};

}  // namespace carom::levels
