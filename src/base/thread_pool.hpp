// The task system of a world whose host brings none.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "carom/runtime.hpp"

namespace carom::core {

/// A forked child has none of its threads, so there `finish` runs all the calls.
class ThreadPool final : public TaskSystem {
 public:
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() override;

  void start(void (*task)(void*), void* context, int count) override;
  /// Runs the calls that no thread has taken yet, rather than wait for one to wake.
  void finish() override;

 private:
  struct Workers {
    std::mutex mutex;
    std::condition_variable wake;
    std::vector<std::thread> threads;
    long process = 0;
  };

  [[nodiscard]] bool has_workers() const;
  bool run_one();
  void serve();
  void stop();

  void (*task_)(void*) = nullptr;
  void* context_ = nullptr;
  std::atomic<int> waiting_{0};
  std::atomic<int> unfinished_{0};
  std::atomic<bool> stopping_{false};
  std::unique_ptr<Workers> workers_;
};

}  // namespace carom::core
