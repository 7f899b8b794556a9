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
struct SceneState;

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
  /// A fork or a replay has no scene to own its director.
  std::shared_ptr<Director> own_director;
  /// How many times the state has been replaced.
  u32 timeline = 0;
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
  /// Takes the state of `original`, and a director like its own.
  void become_fork_of(const Engine& original);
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

/// Throws the `Error` for a handle whose id has been given again since a restore.
[[noreturn]] void refuse_cancelled_handle();

/// Internal access to the private members of the public classes.
struct Access {
  /// Throws for a world that was moved from.
  static Engine& engine(const World& world);

  /// Whether a handle has a world, and is not from a future that a restore has cancelled.
  template <class Handle>
  static bool is_current(const Handle& handle) {
    return handle.engine_ != nullptr && handle.timeline_ == handle.engine_->state.births.timeline_of(handle.id_);
  }

  /// Throws for a handle that is not current.
  template <class Handle>
  static Engine& engine(const Handle& handle) {
    if (handle.engine_ == nullptr) throw Error("this handle is empty: get one from a World");
    if (!is_current(handle)) refuse_cancelled_handle();
    return *handle.engine_;
  }

  template <class Handle>
  static Handle handle(Engine& engine, Id<Handle> id) {
    Handle result;
    result.engine_ = &engine;
    result.id_ = id;
    result.timeline_ = engine.state.births.timeline_of(id);
    return result;
  }

  /// The snapshot must not be empty.
  static SceneState& scene_state(const Snapshot& snapshot);
  static const State& state(const Snapshot& snapshot);
  static void copy(const Snapshot& from, Snapshot& into);

  static World world(std::unique_ptr<Engine> engine) { return World(std::move(engine)); }
  static Engine* release(World& world) { return world.engine_.release(); }

  /// What is behind a driver, such as a `Rollback`.
  template <class Driver>
  static auto& data(const Driver& driver) {
    if (driver.data_ == nullptr) throw Error("this object has been moved from");
    return *driver.data_;
  }
};

/// Throws the `Error` for an empty or stale id in `argument`.
[[noreturn]] void refuse_id(bool is_given, u32 index, const char* argument, const char* kind);

/// The index behind an id. Throws an `Error` for `argument` if the id is stale.
u32 index_of(const Objects& objects, BodyId id, const char* argument = "body");
u32 index_of(const Objects& objects, ColliderId id, const char* argument = "collider");
u32 index_of(const Objects& objects, JointId id, const char* argument = "joint");

}  // namespace carom::core
