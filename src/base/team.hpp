// Shares the loops of a step among threads.
#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/heap.hpp"
#include "base/math.hpp"
#include "carom/runtime.hpp"

namespace carom::core {

inline constexpr int most_threads = 64;

/// The stepping thread leads, and the others help from when they arrive until they are dismissed. It never waits for
/// one that has not started, so any task system will do, and a loop costs a few cache misses rather than a wake-up.
class Team {
 public:
  /// A loop is cut into no more ranges than this for each thread.
  static constexpr u32 most_ranges_each = 8;

  /// `tasks` may be null only for one thread. `profiler` is told of each loop that is shared.
  Team(const Heap& heap, TaskSystem* tasks, u32 size, Profiler* profiler = nullptr);

  [[nodiscard]] u32 size() const { return size_; }

  /// Calls `work(begin, end, worker)` for ranges that cover 0 to `count`, each of at least about `grain`.
  /// The same worker tends to get the same range each time, and so to find it in its cache.
  template <class Work>
  void for_each(u32 count, u32 grain, Work work) {
    if (size_ == 1 || count < 2 * grain) {
      if (count > 0) work(0U, count, 0U);
      return;
    }
    share(count, grain, &work,
          [](void* context, u32 begin, u32 end, u32 worker) { (*static_cast<Work*>(context))(begin, end, worker); });
  }

  /// Lets the helpers go, if any were called.
  void dismiss();

 private:
  using Function = void (*)(void* context, u32 begin, u32 end, u32 worker);

  /// One worker's unclaimed blocks, as `first << 32 | end`. It takes from the front; others steal from the back.
  struct alignas(64) Share {
    std::atomic<u64> blocks{0};
  };

  void share(u32 count, u32 grain, void* context, Function function);
  void help();
  u32 work_as(u32 worker);

  TaskSystem* tasks_;
  u32 size_;
  Profiler* profiler_;
  std::vector<Share, HeapAllocator<Share>> shares_;
  std::thread::id leader_{};
  bool called_ = false;
  std::atomic<u32> arrivals_{0};
  std::mutex failure_mutex_;
  std::exception_ptr failure_;

  alignas(64) std::atomic<u32> round_{0};
  std::atomic<bool> dismissed_{false};
  Function function_ = nullptr;
  void* context_ = nullptr;
  u32 count_ = 0;
  u32 blocks_ = 0;

  alignas(64) std::atomic<u32> helped_{0};
};

/// Waits a moment inside a loop that polls, and lets other threads run once the wait grows long.
void pause_briefly(u32& pauses);

}  // namespace carom::core
