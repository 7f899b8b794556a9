// The public `Rollback`.
#include "drivers/rollback_data.hpp"
#include "save/tape.hpp"

namespace carom {

using namespace core;

Rollback::Rollback(World& world, const RollbackDef& definition, Simulate simulate) {
  check_rollback(definition, simulate);
  data_ = std::make_unique<RollbackData>(world, definition, std::move(simulate));
}

Rollback::Rollback(Rollback&& other) noexcept = default;
Rollback& Rollback::operator=(Rollback&& other) noexcept = default;
Rollback::~Rollback() = default;

void Rollback::keep_game(SaveGame save, LoadGame load) {
  if (Access::data(*this).has_started()) throw Error("keep_game must be called before the first frame");
  data_->game.keep(std::move(save), std::move(load));
}

bool Rollback::set_input(int player, std::uint64_t frame, Input input) {
  return set_wide_input(player, frame, {&input, 1});
}
bool Rollback::set_wide_input(int player, std::uint64_t frame, std::span<const Input> words) {
  return Access::data(*this).set_input(static_cast<std::size_t>(player), frame, words);
}

void Rollback::correct() {
  RollbackData& data = Access::data(*this);
  data.update([&] { data.correct(); });
}

bool Rollback::advance() {
  RollbackData& data = Access::data(*this);
  bool has_room = false;
  data.update([&] {
    data.correct();
    has_room = data.has_room();
    if (has_room) data.simulate_one();
  });
  return has_room;
}

std::uint64_t Rollback::frame() const { return Access::data(*this).next; }
std::uint64_t Rollback::confirmed() const { return Access::data(*this).confirmed; }
std::uint64_t Rollback::hash(std::uint64_t frame) const { return Access::data(*this).hash(frame); }
std::span<const Event> Rollback::new_events() const { return Access::data(*this).news.added; }
std::span<const Event> Rollback::cancelled_events() const { return Access::data(*this).news.cancelled; }

Pose Rollback::smoothed_pose(BodyId body, float fraction) const {
  const RollbackData& data = Access::data(*this);
  return data.smoothing.pose(data.game.world, body, fraction);
}

Recorder::Recorder(Rollback& rollback, std::uint64_t key_frame_interval)
    : data_(Access::data(rollback).record(key_frame_interval)) {}

}  // namespace carom
