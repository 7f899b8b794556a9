// Timers run on the world's time, so they slow, pause and rewind with it.
#pragma once

#include "carom/types.hpp"

namespace carom {

struct TimerDef {
  /// From a millisecond up.
  float seconds = 1;
  /// Otherwise it is removed when it fires.
  bool repeat = false;
  Tag tag = 0;
};

/// A handle to a timer: cheap to copy, and usable while its world lives. Calls on a stale one throw `Error`.
/// It reports a `Timer` event in the step in which it runs out, at most once a step.
class Timer {
 public:
  Timer() = default;

  [[nodiscard]] TimerId id() const { return id_; }
  operator TimerId() const { return id_; }
  friend bool operator==(const Timer&, const Timer&) = default;
  [[nodiscard]] bool exists() const;
  void remove() const;

  [[nodiscard]] Tag tag() const;
  /// In seconds.
  [[nodiscard]] float remaining() const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  TimerId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom
