// Many independent worlds, stepped together.
#pragma once

#include "carom/world.hpp"

namespace carom {

namespace core {
struct BatchData;
}

/// Shares whole worlds among threads, for training and search. Each gets the bits that it would get alone.
class WorldBatch {
 public:
  /// As in `Runtime`: the calling thread counts as one, and without `tasks` the batch starts the others itself.
  explicit WorldBatch(int threads, TaskSystem* tasks = nullptr);
  WorldBatch(WorldBatch&& other) noexcept;
  WorldBatch& operator=(WorldBatch&& other) noexcept;
  WorldBatch(const WorldBatch&) = delete;
  WorldBatch& operator=(const WorldBatch&) = delete;
  ~WorldBatch();

  /// Steps each world once. Each must have one thread, as a fork has, and its callbacks may run on any. If some throw,
  /// the others are still stepped, and the exception of the first in `worlds` is then thrown.
  void step(std::span<World> worlds, float dt);
  /// The same for worlds that do not lie side by side. None may be listed twice.
  void step(std::span<World* const> worlds, float dt);
  /// Calls `work` with the index of each world, on the batch's threads. Exceptions are treated as in `step`.
  void for_each(std::span<World* const> worlds, const std::function<void(std::size_t index)>& work);

 private:
  std::unique_ptr<core::BatchData> data_;
};

}  // namespace carom
