#include "carom/batch.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "base/team.hpp"
#include "base/thread_pool.hpp"
#include "state/engine.hpp"

namespace carom {

using namespace core;

struct core::BatchData {
  BatchData(int threads, TaskSystem* tasks)
      : pool(tasks == nullptr ? threads - 1 : 0),
        team(Heap(), tasks == nullptr ? &pool : tasks, static_cast<u32>(threads)) {}

  ThreadPool pool;
  Team team;
  std::vector<World*> listed;
  std::atomic<bool> busy{false};
};

WorldBatch::WorldBatch(int threads, TaskSystem* tasks) {
  check_between("threads", static_cast<float>(threads), 1, most_threads);
  data_ = std::make_unique<BatchData>(threads, tasks);
}

WorldBatch::WorldBatch(WorldBatch&& other) noexcept = default;
WorldBatch& WorldBatch::operator=(WorldBatch&& other) noexcept = default;
WorldBatch::~WorldBatch() = default;

namespace {

/// Marks a batch as busy for one call, so that a callback cannot start another on the same threads.
class BatchCall {
 public:
  explicit BatchCall(BatchData* data) : data_(data) {
    if (data == nullptr) throw Error("this batch has been moved from");
    if (data->busy.exchange(true)) throw Error("this batch is in use");
  }
  BatchCall(const BatchCall&) = delete;
  BatchCall& operator=(const BatchCall&) = delete;
  ~BatchCall() { data_->busy.store(false); }

 private:
  BatchData* data_;
};

void share_out(Team& team, std::size_t count, const std::function<void(std::size_t)>& work) {
  std::mutex mutex;
  u32 first_failed = none;
  std::exception_ptr failure;
  team.for_each(static_cast<u32>(count), 1, [&](u32 begin, u32 end, u32) {
    for (u32 index = begin; index < end; ++index) {
      try {
        work(index);
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (index > first_failed) continue;
        first_failed = index;
        failure = std::current_exception();
      }
    }
  });
  team.dismiss();
  if (failure) std::rethrow_exception(failure);
}

void step_each(Team& team, std::span<World* const> worlds, float dt) {
  for (const World* world : worlds) {
    const Engine& engine = Access::engine(*world);
    engine.check_editable();
    if (engine.runtime.threads != 1)
      throw Error("worlds", "each must have one thread, since the batch shares out its own");
  }
  share_out(team, worlds.size(), [&](std::size_t index) { worlds[index]->step(dt); });
}

void check_listed_once(std::span<World* const> worlds, std::vector<World*>& sorted) {
  sorted.assign(worlds.begin(), worlds.end());
  sort_items(sorted, std::less<World*>());
  if (std::ranges::count(sorted, nullptr) > 0) throw Error("worlds", "none may be null");
  if (std::ranges::adjacent_find(sorted) != sorted.end()) throw Error("worlds", "one is listed twice");
}

}  // namespace

void WorldBatch::step(std::span<World> worlds, float dt) {
  const BatchCall call(data_.get());
  data_->listed.clear();
  for (World& world : worlds) data_->listed.push_back(&world);
  step_each(data_->team, data_->listed, dt);
}

void WorldBatch::step(std::span<World* const> worlds, float dt) {
  const BatchCall call(data_.get());
  check_listed_once(worlds, data_->listed);
  step_each(data_->team, worlds, dt);
}

void WorldBatch::for_each(std::span<World* const> worlds, const std::function<void(std::size_t)>& work) {
  const BatchCall call(data_.get());
  if (!work) throw Error("work", "must not be empty");
  check_listed_once(worlds, data_->listed);
  share_out(data_->team, worlds.size(), work);
}

}  // namespace carom
