// Sends a save in chunks, and again those that do not arrive.
#pragma once

#include <map>

#include "network/messages.hpp"

namespace carom::core {

inline constexpr std::size_t chunk_size = 1024;
inline constexpr u32 most_chunks = 256 * 1024;

class Upload {
 public:
  Upload(Bytes bytes, bool is_report);

  [[nodiscard]] bool is_done() const { return whole_ == due_.size(); }
  /// Those to send in this tick. They are sent again if `patience` ticks pass without a receipt.
  std::vector<Chunk> due_chunks(u64 tick, u64 patience);
  void take(const Receipt& receipt);

 private:
  Bytes bytes_;
  bool is_report_;
  /// For each chunk, the tick at which it is sent next.
  std::vector<u64> due_;
  std::size_t whole_ = 0;
};

class Download {
 public:
  explicit Download(bool is_report) : is_report_(is_report) {}

  /// Returns false for a chunk that it has, or that is not of this transfer.
  bool take(const Chunk& chunk);
  [[nodiscard]] Receipt receipt() const;
  /// Gives the bytes once, when they are all there.
  std::optional<Bytes> result();

 private:
  bool is_report_;
  u32 count_ = 0;
  u32 whole_ = 0;
  Bytes bytes_;
  std::map<u32, Bytes> early_;
  bool has_given_ = false;
};

}  // namespace carom::core
