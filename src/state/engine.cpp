#include "state/engine.hpp"

#include "base/checks.hpp"
#include "bodies/mixing.hpp"
#include "state/director.hpp"
#include "state/journal.hpp"
#include "state/workspace.hpp"

namespace carom::core {

namespace {

template <class Records, class IdType>
u32 checked_index(const Records& records, IdType id, const char* argument, const char* kind) {
  if (!records.holds(id)) refuse_id(static_cast<bool>(id), id.index, argument, kind);
  return id.index;
}

}  // namespace

Engine::Engine(const Heap& heap, const WorldDef& settings, const Runtime& options)
    : state{heap, {heap, settings}}, runtime(options) {
  check_between("units_per_meter", settings.units_per_meter, 1e-3f, 1e4f);
  check_within("gravity", settings.gravity, state.objects.tolerances.range);
  if (settings.up > Up::NegativeY) throw Error("up", "is not a direction");
  if (settings.mode > Mode::Detect) throw Error("mode", "is not a mode");
  check_between("hit_speed", settings.hit_speed.value_or(0), 0, largest_amount);
  check_mix("friction_mix", settings.friction_mix);
  check_mix("restitution_mix", settings.restitution_mix);
  if (const std::optional<Limits> span = settings.wrap_x) {
    check_within("wrap_x", Vec2{span->low, span->high}, state.objects.tolerances.range);
    if (!(span->high - span->low >= 10 * state.objects.tolerances.margin)) {
      throw Error("wrap_x", "its second end must be at least 0.2 m beyond its first");
    }
  }
  check_between("threads", static_cast<float>(options.threads), 1, most_threads);
  static std::atomic<u64> worlds{0};
  state.lineage = ++worlds;
  workspace = make_shared_on<Workspace>(heap, heap, options);
}

Engine::~Engine() {
  if (journal != nullptr) journal->note_end();
}

void Engine::check_between_steps() const {
  if (stepping) throw Error("the world cannot be copied in the middle of a step");
}

void Engine::replace_state(const State& other) {
  check_editable();
  if (other.lineage == state.lineage) {
    state = other;
  } else {
    // Another world's timelines mean nothing here, so the handles that are current stay so.
    const Births births = state.births;
    const u64 lineage = state.lineage;
    state = other;
    state.births = births;
    state.lineage = lineage;
  }
  workspace->tallies.clear();
  ++version;
  ++timeline;
  if (journal != nullptr) journal->note_restore();
}

void Engine::become_fork_of(const Engine& original) {
  const u64 lineage = state.lineage;
  state = original.state;
  state.lineage = lineage;
  timeline = original.timeline;
  workspace->tallies.clear();
  ++version;
  const std::shared_ptr<Director> source = original.director.lock();
  director = own_director = source ? source->fork(*this) : nullptr;
}

void refuse_cancelled_handle() {
  throw Error("stale id: this handle's thing has been removed, or was made in a future that a restore cancelled");
}

void check_game_data(std::span<const std::byte> game_data) {
  if (game_data.size() > std::size_t{1} << 30) throw Error("game_data", "must be at most 1 GiB");
}

void Engine::check_editable() const {
  if (callbacks.load(std::memory_order_relaxed) != 0) {
    throw Error("the world cannot be changed from inside a callback; make the change after the call returns");
  }
}

Engine& Access::engine(const World& world) {
  if (world.engine_ == nullptr) throw Error("this world has been moved from");
  return *world.engine_;
}

void refuse_id(bool is_given, u32 index, const char* argument, const char* kind) {
  if (!is_given) throw Error(argument, std::string("no ") + kind + " was given");
  throw Error(argument, std::string("stale id: ") + kind + " " + std::to_string(index) +
                            " has been removed, or belongs to another world");
}

u32 index_of(const Objects& objects, BodyId id, const char* argument) {
  return checked_index(objects.bodies, id, argument, "body");
}

u32 index_of(const Objects& objects, ColliderId id, const char* argument) {
  return checked_index(objects.colliders, id, argument, "collider");
}

u32 index_of(const Objects& objects, JointId id, const char* argument) {
  return checked_index(objects.joints, id, argument, "joint");
}

}  // namespace carom::core
