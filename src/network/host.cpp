// The host of a session: lets guests in, drops them, and makes inputs final.
#include "network/session_data.hpp"

namespace carom::core {

namespace {

/// A guest that falls this many frames behind is dropped, since the host keeps the inputs that it still needs.
constexpr u64 longest_backlog = 36'000;

class Host final : public SessionData {
 public:
  Host(World& world, SessionDef definition, Rollback::Simulate simulate)
      : SessionData(world, std::move(definition), std::move(simulate)), seats_(remotes.size()) {
    seats_[0].plays_from = 0;
    for (const int peer : def.players) seats_[static_cast<u32>(peer)].is_awaited = peer != 0;
    for (const int peer : def.latecomers) seats_[static_cast<u32>(peer)].is_awaited = false;
  }

  void disconnect(u32 peer) override {
    seats_[peer].is_awaited = false;
    drop(peer);
  }

 private:
  struct Seat {
    bool is_awaited = false;
    bool is_refused = false;
    /// A peer that is not in the match is answered until this tick.
    u64 answer_until = 0;
    u64 start = 0;
    bool sends_state = false;
    /// How many final frames it has.
    u64 finals = 0;
    std::optional<u64> plays_from{};
  };

  void drop(u32 peer) {
    Remote& remote = remotes[peer];
    if (remote.admission == 0) return;
    if (std::exchange(remote.statistics.connected, false)) notify(NoticeType::Left, peer, final_log.end());
    remote = {.statistics = remote.statistics, .sent = remote.sent};
    seats_[peer] = {.is_awaited = seats_[peer].is_awaited};
    restart_inputs(peer, final_log.end());
  }

  void restart_inputs(u32 peer, u64 frame) {
    for (std::size_t player = 0; player < input_logs.size(); ++player) {
      if (owner_of(player) == peer) input_logs[player].start_at(frame);
    }
  }

  void admit(u32 peer, bool is_at_start) {
    Remote& remote = remotes[peer];
    Seat& seat = seats_[peer];
    seat.sends_state = state != SessionState::Connecting || !is_at_start;
    if (seat.sends_state) remote.upload.emplace(rollback.final_save(), false);
    seat.start = seat.finals = rollback.confirmed;
    seat.is_refused = false;
    if (seat.is_awaited) seat.plays_from = 0;
    remote.admission = ++admissions_;
    remote.heard = 0;
    remote.heard_at = ticks;
  }

  // A guest that has restarted asks to be let in while its seat is still taken, and has to wait for the timeout.
  Verdict take_from_outsider(const Message& message) {
    Seat& seat = seats_[message.from];
    if (remotes[message.from].admission != 0) return message.admission == 0 ? Verdict::Late : Verdict::Foreign;
    seat.answer_until = ticks + window;
    if (message.admission != 0) return Verdict::Foreign;
    if (!message.terms) return Verdict::Damaged;
    if (std::string objection = objection_to(*message.terms); !objection.empty()) {
      if (!std::exchange(seat.is_refused, true))
        notify(NoticeType::Refused, message.from, rollback.next, std::move(objection));
    } else if (!message.is_leaving && !has_left) {
      admit(message.from, message.frame == 0);
    }
    return Verdict::Taken;
  }

  Verdict take(const Message& message) override {
    Remote& remote = remotes[message.from];
    if (message.admission == 0 || message.admission != remote.admission) return take_from_outsider(message);
    if (message.chunk) return take_chunk(message);
    if (message.finals > final_log.end()) return Verdict::Damaged;
    if (take_in_order(message) == Verdict::Late) return Verdict::Late;
    if (!std::exchange(remote.statistics.connected, true)) notify(NoticeType::Joined, message.from, rollback.next);
    Seat& seat = seats_[message.from];
    seat.finals = std::max(seat.finals, message.finals);
    if (remote.upload && message.receipt) remote.upload->take(*message.receipt);
    for (const InputRun& run : message.guesses) {
      if (seat.plays_from) take_inputs(run);
    }
    if (const KeptCheck* own = message.check && remote.desync == 0 ? check_of(message.check->frame) : nullptr) {
      if (own->check.hash != message.check->hash) begin_report(message.from, own->check.frame);
    }
    if (message.is_leaving) disconnect(message.from);
    return Verdict::Taken;
  }

  void take_inputs(const InputRun& run) {
    InputLog& log = input_logs[run.player];
    for_each_frame(run, input_words, [&](u64 frame, Inputs words) {
      if (frame != log.end() || !rollback.takes(frame)) return;
      log.append(words);
      rollback.guess(run.player, frame, words);
    });
  }

  // Everyone waits for a player's inputs, so it gets to play only once it has caught up.
  void offer_play(u32 peer) {
    Seat& seat = seats_[peer];
    const Remote& remote = remotes[peer];
    const bool has_player = std::ranges::count(def.players, static_cast<int>(peer)) > 0;
    const bool is_loading = remote.upload && remote.desync == 0;
    if (seat.plays_from || !has_player || !remote.statistics.connected || is_loading ||
        remote.frame + 2 * window < rollback.next)
      return;
    seat.plays_from = std::max(final_log.end(), rollback.next + window / 2);
    restart_inputs(peer, *seat.plays_from);
  }

  void look_after_peers() override {
    bool all_are_here = true;
    u64 oldest = rollback.confirmed;
    for (u32 peer = 1; peer < remotes.size(); ++peer) {
      if (remotes[peer].admission != 0 &&
          (has_timed_out(peer) || final_log.end() - seats_[peer].finals > longest_backlog))
        drop(peer);
      all_are_here = all_are_here && (!seats_[peer].is_awaited || remotes[peer].statistics.connected);
      if (remotes[peer].admission == 0) continue;
      if (state == SessionState::Running) offer_play(peer);
      finish_report(peer);
      oldest = std::min(oldest, seats_[peer].finals);
    }
    final_log.forget_before(oldest);
    if (state != SessionState::Connecting || !all_are_here) return;
    state = SessionState::Running;
    for (Seat& seat : seats_) seat.is_awaited = false;
  }

  void settle_inputs() override {
    while (final_log.end() <= rollback.next + static_cast<u64>(def.input_delay)) {
      const u64 frame = final_log.end();
      row_.assign((input_logs.size() + 1) * input_words, 0);
      for (std::size_t player = 0; player < input_logs.size(); ++player) {
        const std::optional<u64> first = seats_[owner_of(player)].plays_from;
        if (!first || *first > frame) continue;
        if (input_logs[player].end() <= frame) return;
        std::ranges::copy(input_logs[player].at(frame), row_.data() + player * input_words);
        row_[input_logs.size() * input_words] |= u64{1} << player;
      }
      final_log.append(row_);
      for (InputLog& log : input_logs) log.forget_before(frame + 1);
    }
  }

  int frames_due() override { return 1; }
  [[nodiscard]] std::optional<u64> plays_from() const override { return 0; }

  void send_messages() override {
    u64 peers = 1;
    for (u32 peer = 1; peer < remotes.size(); ++peer) peers |= u64{remotes[peer].statistics.connected} << peer;
    for (u32 peer = 1; peer < remotes.size(); ++peer) {
      const Remote& remote = remotes[peer];
      const Seat& seat = seats_[peer];
      if (remote.admission == 0 && ticks > seat.answer_until) continue;
      Message message = message_to(peer, 0);
      Grant& grant = message.grant.emplace(Grant{remote.admission,
                                                 !remote.statistics.connected,
                                                 seat.start,
                                                 seat.sends_state,
                                                 seat.plays_from,
                                                 state != SessionState::Connecting,
                                                 peers,
                                                 {},
                                                 remote.desync});
      if (remote.admission != 0) grant.finals = final_log.run(0, seat.finals, 2 * window);
      if (seat.plays_from) add_guesses(message, [&](u32 owner) { return owner != peer; });
      if (seat.is_refused) message.terms = terms();
      send(message, remote.admission);
    }
  }

  std::vector<Seat> seats_;
  u32 admissions_ = 0;
  std::vector<u64> row_;
};

}  // namespace

std::unique_ptr<SessionData> make_host(World& world, SessionDef definition, Rollback::Simulate simulate) {
  return std::make_unique<Host>(world, std::move(definition), std::move(simulate));
}

}  // namespace carom::core
