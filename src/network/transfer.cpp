#include "network/transfer.hpp"

namespace carom::core {

namespace {

/// At 60 ticks a second this is about a megabyte a second.
constexpr std::size_t chunks_per_tick = 16;
/// How far beyond the first missing chunk others are sent.
constexpr u32 chunks_ahead = 1024;
constexpr u64 never = ~u64{0};

}  // namespace

Upload::Upload(Bytes bytes, bool is_report)
    : bytes_(std::move(bytes)), is_report_(is_report), due_((bytes_.size() + chunk_size - 1) / chunk_size) {}

std::vector<Chunk> Upload::due_chunks(u64 tick, u64 patience) {
  std::vector<Chunk> chunks;
  for (std::size_t i = whole_; i < std::min(whole_ + chunks_ahead, due_.size()) && chunks.size() < chunks_per_tick;
       ++i) {
    if (due_[i] > tick) continue;
    due_[i] = tick + patience;
    const ByteView rest = ByteView(bytes_).subspan(i * chunk_size);
    const ByteView piece = rest.first(std::min(chunk_size, rest.size()));
    chunks.push_back({is_report_, static_cast<u32>(due_.size()), static_cast<u32>(i), {piece.begin(), piece.end()}});
  }
  return chunks;
}

void Upload::take(const Receipt& receipt) {
  if (receipt.is_report != is_report_ || receipt.whole > due_.size()) return;
  whole_ = std::max<std::size_t>(whole_, receipt.whole);
  for (std::size_t bit = 0; bit < 8 * receipt.beyond.size() && receipt.whole + bit < due_.size(); ++bit) {
    if ((std::to_integer<u32>(receipt.beyond[bit / 8]) >> bit % 8 & 1) != 0) due_[receipt.whole + bit] = never;
  }
}

bool Download::take(const Chunk& chunk) {
  if (chunk.is_report != is_report_ || (count_ != 0 && chunk.count != count_) || chunk.index < whole_ ||
      chunk.index >= whole_ + chunks_ahead || !early_.try_emplace(chunk.index, chunk.bytes).second) {
    return false;
  }
  count_ = chunk.count;
  for (auto next = early_.begin(); next != early_.end() && next->first == whole_; next = early_.erase(next), ++whole_)
    bytes_.insert(bytes_.end(), next->second.begin(), next->second.end());
  return true;
}

Receipt Download::receipt() const {
  Receipt receipt{is_report_, whole_};
  for (const auto& [index, bytes] : early_) {
    const u32 bit = index - whole_;
    receipt.beyond.resize(bit / 8 + 1);
    receipt.beyond.back() |= std::byte{1} << bit % 8;
  }
  return receipt;
}

std::optional<Bytes> Download::result() {
  if (count_ == 0 || whole_ < count_ || std::exchange(has_given_, true)) return {};
  return std::exchange(bytes_, {});
}

}  // namespace carom::core
