// The public `Session`.
#include "base/checks.hpp"
#include "network/session_data.hpp"
#include "save/tape.hpp"

namespace carom {

using namespace core;

Session::Session(World& world, const SessionDef& definition, Rollback::Simulate simulate)
    : data_(SessionData::make(world, definition, std::move(simulate))) {}

Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

void Session::keep_game(SaveGame save, LoadGame load) {
  if (Access::data(*this).has_started()) throw Error("keep_game must be called before the first tick or packet");
  data_->rollback.game.keep(std::move(save), std::move(load));
}

void Session::set_input(int player, Rollback::Input input) { set_wide_input(player, {&input, 1}); }
void Session::set_wide_input(int player, std::span<const Rollback::Input> words) {
  Access::data(*this).hold(player, words);
}

bool Session::receive(int peer, std::span<const std::byte> packet) {
  SessionData& data = Access::data(*this);
  return data.receive(data.checked_peer(peer), packet);
}

int Session::advance(std::optional<std::uint64_t> until) {
  return Access::data(*this).advance(until.value_or(~u64{0}));
}

std::span<const Packet> Session::packets() const { return Access::data(*this).packets; }
std::span<const Notice> Session::notices() const { return Access::data(*this).notices; }
std::span<const Event> Session::new_events() const { return Access::data(*this).rollback.news.added; }
std::span<const Event> Session::cancelled_events() const { return Access::data(*this).rollback.news.cancelled; }

Pose Session::smoothed_pose(BodyId body, float fraction) const {
  const RollbackData& rollback = Access::data(*this).rollback;
  return rollback.smoothing.pose(rollback.game.world, body, fraction);
}

void Session::leave() {
  SessionData& data = Access::data(*this);
  data.rollback.check_idle();
  data.leave();
}

void Session::disconnect(int peer) {
  SessionData& data = Access::data(*this);
  data.rollback.check_idle();
  data.disconnect(data.checked_peer(peer));
}

SessionState Session::state() const { return Access::data(*this).state; }
std::uint64_t Session::frame() const { return Access::data(*this).rollback.next; }
std::uint64_t Session::confirmed() const { return Access::data(*this).rollback.confirmed; }

bool Session::is_present(int player) const {
  const SessionData& data = Access::data(*this);
  check_between("player", static_cast<float>(player), 0, static_cast<float>(data.def.players.size() - 1));
  return (data.present >> player & 1) != 0;
}

PeerStatistics Session::statistics(int peer) const {
  const SessionData& data = Access::data(*this);
  return data.remotes[data.checked_peer(peer)].statistics;
}

Recorder::Recorder(Session& session, std::uint64_t key_frame_interval)
    : data_(Access::data(session).rollback.record(key_frame_interval)) {}

}  // namespace carom
