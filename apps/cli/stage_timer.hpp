// Adds up the time that a world spends in each stage of its steps.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "carom/runtime.hpp"

namespace carom::cli {

class StageTimer final : public Profiler {
 public:
  void stage(const char* name) override;
  void shared(bool begins) override;
  /// The longest step, and a table of the stages in the order in which they first ran. With several threads it also
  /// says how much of each stage's work only one thread did.
  [[nodiscard]] std::string report(std::uint64_t steps, int threads) const;

 private:
  using Clock = std::chrono::steady_clock;

  using Milliseconds = std::chrono::duration<double, std::milli>;

  struct Total {
    std::string_view name;
    Milliseconds time{};
    /// The part of `time` in loops that threads shared.
    Milliseconds shared{};
  };

  std::vector<Total> totals_;
  const char* running_ = nullptr;
  Clock::time_point since_;
  Clock::time_point shared_since_;
  Milliseconds shared_{};
  Milliseconds step_{};
  Milliseconds longest_step_{};
};

}  // namespace carom::cli
