#include "cli/stage_timer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace carom::cli {

void StageTimer::stage(const char* name) {
  const Clock::time_point now = Clock::now();
  if (running_) {
    auto total = std::ranges::find(totals_, std::string_view(running_), &Total::name);
    if (total == totals_.end()) total = totals_.insert(total, {running_});
    total->time += now - since_;
    total->shared += std::exchange(shared_, {});
    step_ += now - since_;
  }
  if (name == nullptr) longest_step_ = std::max(longest_step_, std::exchange(step_, {}));
  running_ = name;
  since_ = now;
}

void StageTimer::shared(bool begins) {
  const Clock::time_point now = Clock::now();
  if (!begins) shared_ += now - shared_since_;
  shared_since_ = now;
}

std::string StageTimer::report(std::uint64_t steps, int threads) const {
  const auto percent = [](Milliseconds part, Milliseconds whole) {
    return whole.count() > 0 ? 100 * (part / whole) : 0;
  };
  const auto serial_share = [&](const Total& total) {
    const Milliseconds serial = total.time - total.shared;
    return percent(serial, serial + threads * total.shared);
  };
  Total all{"all"};
  for (const Total& total : totals_) {
    all.time += total.time;
    all.shared += total.shared;
  }
  std::string text = fmt::format("{:<20}{:>10.4f}\n", "worst step, ms", longest_step_.count());
  if (threads > 1) text += fmt::format("{:<20}{:>9.1f}%\n", "serial share", serial_share(all));
  text += fmt::format("\n{:<20}{:>10}{:>8}{}\n", "stage", "ms a step", "share", threads > 1 ? "  serial" : "");
  for (const Total& total : totals_) {
    text += fmt::format("{:<20}{:>10.4f}{:>7.1f}%", total.name, total.time.count() / static_cast<double>(steps),
                        percent(total.time, all.time));
    text += threads > 1 ? fmt::format("{:>7.1f}%\n", serial_share(total)) : "\n";
  }
  return text;
}

}  // namespace carom::cli
