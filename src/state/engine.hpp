// The implementation behind a `World` and its handles.
#pragma once

#include <atomic>
#include <exception>

#include "base/float_mode.hpp"
#include "state/state.hpp"

namespace carom::core {

struct Workspace;
class Journal;
class Director;

class Engine {
 public:
  Engine(const Heap& heap, const WorldDef& settings, const Runtime& runtime);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  State state;
  /// What the kinds of thing keep outside the state: it does not rewind.
  Stores transient{state.heap};
  Runtime runtime;
  /// Memory and threads for a step. Nothing in it carries from one step to the next.
  std::shared_ptr<Workspace> workspace;
  PreSolveCallback pre_solve;
  /// Told of every edit and step, while the world is being recorded.
  Journal* journal = nullptr;
  /// The director of the scene that owns this world.
  std::weak_ptr<Director> director;
  /// What the pre-solve callback threw, until the step has ended.
  std::exception_ptr callback_failure;
  /// Rises with every step and restore.
  u64 version = 1;
  bool stepping = false;
  /// How many of the user's callbacks may be running.
  mutable std::atomic<int> callbacks{0};

  /// Throws if called from inside a callback.
  void check_editable() const;
  void check_between_steps() const;
  void replace_state(const State& other);
};

void check_game_data(std::span<const std::byte> game_data);

/// Held around any call of the user's code.
class CallbackGuard {
 public:
  explicit CallbackGuard(const Engine& engine) : engine_(engine) { engine_.callbacks.fetch_add(1); }
  ~CallbackGuard() { engine_.callbacks.fetch_sub(1); }
  CallbackGuard(const CallbackGuard&) = delete;
  CallbackGuard& operator=(const CallbackGuard&) = delete;

 private:
  const Engine& engine_;
};

/// Internal access to the private members of the public classes.
struct Access {
  /// Throws for a world that was moved from.
  static Engine& engine(const World& world);

  /// Throws for a handle that was never given a world.
  template <class Handle>
  static Engine& engine(const Handle& handle) {
    if (handle.engine_ == nullptr) throw Error("this handle is empty: get one from a World");
    return *handle.engine_;
  }

  template <class Handle>
  static Handle handle(Engine& engine, Id<Handle> id) {
    Handle result;
    result.engine_ = &engine;
    result.id_ = id;
    return result;
  }

  /// What a director wrote. The snapshot must not be empty.
  static std::vector<std::byte>& scene_data(const Snapshot& snapshot);

  static World world(std::unique_ptr<Engine> engine) { return World(std::move(engine)); }
};

/// Throws the `Error` for an empty or stale id in `argument`.
[[noreturn]] void refuse_id(bool is_given, u32 index, const char* argument, const char* kind);

/// The index behind an id. Throws an `Error` for `argument` if the id is stale.
u32 index_of(const Objects& objects, BodyId id, const char* argument = "body");
u32 index_of(const Objects& objects, ColliderId id, const char* argument = "collider");
u32 index_of(const Objects& objects, JointId id, const char* argument = "joint");

}  // namespace carom::core
