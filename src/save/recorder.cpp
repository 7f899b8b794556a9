// The public `Recorder`. Those of a rollback and of a session are made beside those classes.
#include "save/tape.hpp"

namespace carom {

using namespace core;

Recorder::Recorder(World& world, std::uint64_t key_frame_interval)
    : data_(std::make_unique<Tape>(Access::engine(world), key_frame_interval, Tape::Keeps::All)) {}

Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

std::vector<std::byte> Recorder::bytes(std::span<const std::byte> game_data) const {
  check_game_data(game_data);
  return Access::data(*this).bytes(game_data);
}

void Recorder::flush(const RecordingSink& write, std::span<const std::byte> game_data) {
  check_game_data(game_data);
  if (!write) throw Error("write", "is empty");
  Access::data(*this).flush(write, game_data);
}

}  // namespace carom
