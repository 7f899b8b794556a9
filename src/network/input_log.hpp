// The inputs of consecutive frames, which grow at one end and are forgotten at the other.
#pragma once

#include <deque>

#include "network/messages.hpp"

namespace carom::core {

class InputLog {
 public:
  /// `width` is the number of words in a frame.
  explicit InputLog(std::size_t width) : width_(width), row_(width) {}

  [[nodiscard]] u64 first() const { return first_; }
  [[nodiscard]] u64 end() const { return first_ + words_.size() / width_; }

  /// Valid until the next call.
  std::span<const u64> at(u64 frame) {
    std::copy_n(place_of(frame), width_, row_.begin());
    return row_;
  }

  void append(std::span<const u64> row) { words_.insert(words_.end(), row.begin(), row.end()); }

  /// It then starts at `frame`, even if it had not got that far.
  void forget_before(u64 frame) {
    if (frame <= first_) return;
    words_.erase(words_.begin(), place_of(std::min(frame, end())));
    first_ = frame;
  }

  void start_at(u64 frame) {
    words_.clear();
    first_ = frame;
  }

  [[nodiscard]] InputRun run(u32 player, u64 from, u64 most) const {
    from = std::clamp(from, first_, end());
    InputRun run{player, from, {place_of(from), place_of(std::min(from + most, end()))}};
    for (std::size_t i = run.words.size(); i-- > width_;) run.words[i] ^= run.words[i - width_];
    return run;
  }

 private:
  [[nodiscard]] std::deque<u64>::const_iterator place_of(u64 frame) const {
    return words_.begin() + static_cast<std::ptrdiff_t>((frame - first_) * width_);
  }

  std::size_t width_;
  u64 first_ = 0;
  std::deque<u64> words_;
  std::vector<u64> row_;
};

/// Calls `visit(frame, words)` for each frame of a run.
template <class Visit>
void for_each_frame(InputRun run, std::size_t width, Visit visit) {
  for (std::size_t i = width; i < run.words.size(); ++i) run.words[i] ^= run.words[i - width];
  for (std::size_t i = 0; i < run.words.size() / width; ++i)
    visit(run.first + i, std::span<const u64>(run.words).subspan(i * width, width));
}

}  // namespace carom::core
