#include "base/team.hpp"

#include <algorithm>

#include "base/float_mode.hpp"

namespace carom::core {

void pause_briefly(u32& pauses) {
  if (++pauses > 2000) {
    std::this_thread::yield();
    return;
  }
#if defined(__SSE2__) || defined(_M_X64)
  _mm_pause();
#endif
}

Team::Team(const Heap& heap, TaskSystem* tasks, u32 size, Profiler* profiler)
    : tasks_(tasks), size_(size), profiler_(profiler), shares_(size, heap) {}

u32 Team::work_as(u32 worker) {
  u32 done = 0;
  for (u32 turn = 0; turn < size_; ++turn) {
    std::atomic<u64>& blocks = shares_[(worker + turn) % size_].blocks;
    u64 left = blocks.load(std::memory_order_relaxed);
    while (static_cast<u32>(left >> 32) < static_cast<u32>(left)) {
      const u64 rest = turn == 0 ? left + (u64{1} << 32) : left - 1;
      if (!blocks.compare_exchange_weak(left, rest, std::memory_order_acquire)) continue;
      // A claimed block keeps the leader in this loop, so the description below is this loop's.
      const u64 block = turn == 0 ? left >> 32 : static_cast<u32>(rest);
      try {
        function_(context_, static_cast<u32>(block * count_ / blocks_),
                  static_cast<u32>((block + 1) * count_ / blocks_), worker);
      } catch (...) {
        const std::lock_guard lock(failure_mutex_);
        failure_ = std::current_exception();
      }
      ++done;
      left = blocks.load(std::memory_order_relaxed);
    }
  }
  return done;
}

void Team::share(u32 count, u32 grain, void* context, Function function) {
  if (!called_) {
    leader_ = std::this_thread::get_id();
    arrivals_.store(0);
    dismissed_.store(false);
    tasks_->start([](void* team) { static_cast<Team*>(team)->help(); }, this, static_cast<int>(size_ - 1));
    called_ = true;
  }
  if (profiler_ != nullptr) profiler_->shared(true);
  const u32 possible = count / grain;
  function_ = function;
  context_ = context;
  count_ = count;
  blocks_ = possible < size_ ? possible : size_ * std::min(possible / size_, most_ranges_each);
  helped_.store(0, std::memory_order_relaxed);
  for (u32 worker = 0; worker < size_; ++worker) {
    const u64 first = worker * blocks_ / size_;
    shares_[worker].blocks.store(first << 32 | (worker + 1) * blocks_ / size_, std::memory_order_release);
  }
  round_.fetch_add(1, std::memory_order_release);
  const u32 theirs = blocks_ - work_as(0);
  for (u32 pauses = 0; helped_.load(std::memory_order_acquire) != theirs;) pause_briefly(pauses);
  if (profiler_ != nullptr) profiler_->shared(false);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::help() {
  if (std::this_thread::get_id() == leader_) return;  // a task system that runs tasks in place
  const u32 worker = arrivals_.fetch_add(1) + 1;
  if (worker >= size_) return;
  const StandardFloats floats;
  u32 seen = round_.load(std::memory_order_acquire) - 1;
  for (u32 pauses = 0; !dismissed_.load(std::memory_order_acquire);) {
    const u32 round = round_.load(std::memory_order_acquire);
    if (round == seen) {
      pause_briefly(pauses);
      continue;
    }
    seen = round;
    pauses = 0;
    if (const u32 done = work_as(worker); done > 0) helped_.fetch_add(done, std::memory_order_release);
  }
}

void Team::dismiss() {
  if (!called_) return;
  called_ = false;
  dismissed_.store(true, std::memory_order_release);
  tasks_->finish();
}

}  // namespace carom::core
