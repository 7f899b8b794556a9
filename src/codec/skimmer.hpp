// Goes over encoded values without making them, so that what is beyond a limit is refused before it takes memory.
#pragma once

#include "codec/wire.hpp"

namespace carom::core {

/// How many items of one type all lists may have together.
struct ListLimit {
  const Codec* item;
  const char* things;
  u64 most;
  /// Whether the first field of each is an id, which is never left out.
  bool has_id = false;
  u64 count = 0;
};

/// A record of defaults is one byte in a file, and hundreds in memory. So lists that have no limit of their own share
/// an allowance, to which each byte that is read adds.
class Skimmer {
 public:
  /// Adds a value's bytes to the allowance.
  void credit(ByteView bytes);
  /// Throws an `Error` if the allowance does not cover that many items.
  void charge(u64 count, std::size_t item_size);

  /// Moves `reader` past one value.
  void skim(Reader& reader, const Codec& codec, std::span<ListLimit> limits = {});
  /// Moves it past those fields whose bits are set in `present`.
  void skim_fields(Reader& reader, const Codec& codec, u64 present, std::span<ListLimit> limits = {});

  /// Credits `bytes`, and skims the value at their start.
  template <class T>
  void admit(ByteView bytes, std::span<ListLimit> limits = {}) {
    credit(bytes);
    Reader reader(bytes);
    skim(reader, codec_of<T>(), limits);
  }

 private:
  void skim_list(Reader& reader, const Codec& item, std::span<ListLimit> limits);

  /// Enough for a step in which every timer and animation of a full world ends.
  u64 allowance_ = u64{768} << 20;
};

}  // namespace carom::core
