#include "base/thread_pool.hpp"

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

#include "base/team.hpp"

namespace carom::core {

ThreadPool::ThreadPool(int threads) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  threads = 0;  // `finish` then runs the tasks itself
#endif
  if (threads <= 0) return;
  workers_ = std::make_unique<Workers>();
  workers_->process = getpid();
  try {
    for (int i = 0; i < threads; ++i) workers_->threads.emplace_back([this] { serve(); });
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop(); }

bool ThreadPool::has_workers() const { return workers_ != nullptr && workers_->process == getpid(); }

void ThreadPool::stop() {
  if (!has_workers()) {
    // In a forked child, joining the parent's threads or destroying what they wait on would never return.
    [[maybe_unused]] const Workers* const abandoned = workers_.release();
    return;
  }
  {
    const std::lock_guard lock(workers_->mutex);
    stopping_.store(true);
  }
  workers_->wake.notify_all();
  for (std::thread& thread : workers_->threads) thread.join();
}

void ThreadPool::start(void (*task)(void*), void* context, int count) {
  task_ = task;
  context_ = context;
  unfinished_.store(count);
  if (!has_workers()) {
    waiting_.store(count);
    return;
  }
  {
    const std::lock_guard lock(workers_->mutex);
    waiting_.store(count);
  }
  workers_->wake.notify_all();
}

bool ThreadPool::run_one() {
  for (int waiting = waiting_.load(); waiting > 0;) {
    if (!waiting_.compare_exchange_weak(waiting, waiting - 1)) continue;
    task_(context_);
    unfinished_.fetch_sub(1);
    return true;
  }
  return false;
}

void ThreadPool::finish() {
  for (u32 pauses = 0; unfinished_.load() > 0;) {
    if (!run_one()) pause_briefly(pauses);
  }
}

void ThreadPool::serve() {
  // Steps often come back to back, so a thread polls for some tens of microseconds before it sleeps.
  constexpr u32 patience = 2200;
  for (u32 pauses = 0; !stopping_.load();) {
    if (run_one()) {
      pauses = 0;
    } else if (pauses < patience) {
      pause_briefly(pauses);
    } else {
      std::unique_lock lock(workers_->mutex);
      workers_->wake.wait(lock, [this] { return waiting_.load() > 0 || stopping_.load(); });
      pauses = 0;
    }
  }
}

}  // namespace carom::core
