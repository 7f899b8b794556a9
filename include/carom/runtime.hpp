// How a world uses the machine. Nothing here changes a bit of any result.
#pragma once

#include <cstddef>
#include <cstdint>

namespace carom {

/// A host's own memory. It is called from several threads, and must outlive every world and snapshot that uses it.
class Allocator {
 public:
  virtual ~Allocator() = default;
  /// Returns null or throws when there is no memory.
  virtual void* allocate(std::size_t bytes, std::size_t alignment) = 0;
  virtual void deallocate(void* memory, std::size_t bytes, std::size_t alignment) = 0;
};

/// A host's own threads. A step calls `start` at most once, and then `finish`. The stepping thread does whatever work
/// the tasks leave, so they may start late, run one after another, or run only inside `finish`.
class TaskSystem {
 public:
  virtual ~TaskSystem() = default;
  /// Arranges for `task(context)` to be called `count` times.
  virtual void start(void (*task)(void* context), void* context, int count) = 0;
  /// Returns once all of those calls have returned.
  virtual void finish() = 0;
};

/// Told when each stage of a step begins, so that the host can time it with its own clock.
class Profiler {
 public:
  virtual ~Profiler() = default;
  /// Ends the stage before. `name` lives for ever, and is null at the end of the step.
  virtual void stage(const char* name) = 0;
  /// Within a stage: the stepping thread begins, or has ended, a loop that the other threads share. This must not
  /// use the world.
  virtual void shared(bool /*begins*/) {}
};

enum class Simd : std::uint8_t {
  /// The widest that this processor has.
  Best,
  /// SSE2, NEON or WebAssembly SIMD, where there is one.
  FourLanes,
  Scalar,
};

struct Runtime {
  /// The calling thread counts as one. At most 64.
  int threads = 1;
  Simd simd = Simd::Best;
  /// Runs the other `threads - 1`. Otherwise the world starts threads of its own.
  TaskSystem* tasks = nullptr;
  Allocator* allocator = nullptr;
  Profiler* profiler = nullptr;
};

}  // namespace carom
