// Snapshots and forks, which are plain copies of the state.
#include "edit/perform.hpp"
#include "state/director.hpp"

namespace carom {

using namespace core;

namespace core {

struct SnapshotData {
  State state;
  Array<std::byte> game_data{state.heap};
  SceneState scene{};
};

SceneState& Access::scene_state(const Snapshot& snapshot) { return snapshot.data_->scene; }
const State& Access::state(const Snapshot& snapshot) { return snapshot.data_->state; }

void Access::copy(const Snapshot& from, Snapshot& into) {
  if (into.empty()) into.data_ = std::make_unique<SnapshotData>(SnapshotData{State{from.data_->state.heap}});
  *into.data_ = *from.data_;
}

}  // namespace core

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

bool Snapshot::empty() const { return data_ == nullptr; }
std::uint64_t Snapshot::step_count() const { return empty() ? 0 : data_->state.step_count; }
std::span<const std::byte> Snapshot::game_data() const {
  return empty() ? std::span<const std::byte>{} : std::span<const std::byte>(data_->game_data);
}

void World::snapshot(Snapshot& into, std::span<const std::byte> game_data) const {
  const Engine& engine = Access::engine(*this);
  engine.check_between_steps();
  check_game_data(game_data);
  if (into.empty()) into.data_ = std::make_unique<SnapshotData>(SnapshotData{State{engine.state.heap}});
  into.data_->state = engine.state;
  if (const std::shared_ptr<Director> director = engine.director.lock()) {
    director->keep(into.data_->scene);
  } else {
    into.data_->scene = {};
  }
  if (game_data.data() == into.data_->game_data.data()) {
    into.data_->game_data.resize(static_cast<u32>(game_data.size()));
  } else {
    into.data_->game_data.assign(game_data);
  }
}

Snapshot World::snapshot(std::span<const std::byte> game_data) const {
  Snapshot result;
  snapshot(result, game_data);
  return result;
}

void World::restore(const Snapshot& snapshot) {
  Engine& engine = Access::engine(*this);
  if (snapshot.empty()) throw Error("snapshot", "is empty");
  engine.check_editable();
  if (const std::shared_ptr<Director> director = engine.director.lock()) director->restore(snapshot.data_->scene);
  engine.replace_state(snapshot.data_->state);
}

World World::fork() const {
  const Engine& engine = Access::engine(*this);
  engine.check_between_steps();
  const StandardFloats floats;
  auto copy = std::make_unique<Engine>(engine.state.heap, engine.state.objects.settings,
                                       Runtime{.simd = engine.runtime.simd, .allocator = engine.runtime.allocator});
  copy->become_fork_of(engine);
  return World(std::move(copy));
}

}  // namespace carom
