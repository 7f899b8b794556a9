// A guest of a session: asks to be let in, follows the host's inputs, and keeps time with it.
#include "network/session_data.hpp"

namespace carom::core {

namespace {

/// The most frames in one tick, while it catches up.
constexpr int fastest_catch_up = 8;
/// Its lead over the host is averaged over about ten ticks. Beyond `widest_lead` it skips or adds one frame, and then
/// leaves a few ticks alone, so that players do not notice.
constexpr float lead_gain = 0.1f;
constexpr float widest_lead = 1;
constexpr u64 ticks_between_adjustments = 4;
/// It takes no more final frames than this ahead of those that it has simulated.
constexpr u64 most_finals_ahead = 4096;

class Guest final : public SessionData {
 public:
  Guest(World& world, SessionDef definition, Rollback::Simulate simulate)
      : SessionData(world, std::move(definition), std::move(simulate)) {}

  void disconnect(u32 /*peer*/) override { throw Error("only the host can disconnect a peer"); }

 private:
  [[nodiscard]] bool is_over() const { return state == SessionState::Refused || state == SessionState::Ended; }

  void take_peers(u64 peers) {
    for (u32 peer = 0; peer < remotes.size(); ++peer) {
      const bool is_in = (peers >> peer & 1) != 0;
      if (peer != self && std::exchange(remotes[peer].statistics.connected, is_in) != is_in)
        notify(is_in ? NoticeType::Joined : NoticeType::Left, peer, rollback.next);
    }
  }

  void lose_seat() {
    take_peers(0);
    admission_ = 0;
    is_loading_ = false;
    plays_from_.reset();
    for (Remote& remote : remotes) remote.admission = 0;
    Remote& host = remotes[0];
    host = {.statistics = host.statistics,
            .sent = host.sent,
            .heard = host.heard,
            .heard_at = host.heard_at,
            .tick = host.tick};
    for (InputLog& log : input_logs) log.start_at(0);
    if (!is_over()) state = SessionState::Connecting;
  }

  void take_seat(const Grant& grant) {
    admission_ = grant.admission;
    start_ = fed = grant.start;
    final_log.start_at(grant.start);
    checks.clear();
    is_loading_ = grant.sends_state;
    if (is_loading_) remotes[0].download.emplace(false);
  }

  Verdict take_from_guest(const Message& message) {
    Remote& remote = remotes[message.from];
    if (message.chunk || message.admission == 0 || message.admission < remote.admission) return Verdict::Foreign;
    if (std::exchange(remote.admission, message.admission) != message.admission) remote.heard = 0;
    if (take_in_order(message) == Verdict::Late) return Verdict::Late;
    for (const InputRun& run : message.guesses) take_guesses(run);
    return Verdict::Taken;
  }

  Verdict take(const Message& message) override {
    if (message.from != 0) return take_from_guest(message);
    if (!message.grant || message.chunk)
      return message.admission == admission_ ? take_chunk(message) : Verdict::Foreign;
    if (take_in_order(message) == Verdict::Late) return Verdict::Late;
    const Grant& grant = *message.grant;
    if (std::string objection = message.terms && admission_ == 0 && !is_over() ? objection_to(*message.terms) : "";
        !objection.empty()) {
      state = SessionState::Refused;
      notify(NoticeType::Refused, 0, rollback.next, std::move(objection));
    }
    if (admission_ != 0 && grant.admission != admission_) lose_seat();
    const bool can_follow = grant.sends_state || (grant.start == 0 && rollback.next == 0);
    if (admission_ == 0 && grant.admission != 0 && grant.is_new && can_follow && !is_over()) take_seat(grant);
    if (admission_ != 0) follow(message, grant);
    if (message.is_leaving && state != SessionState::Refused) {
      take_peers(0);
      if (!has_left) last_frame = message.finals;
      end();
    }
    return Verdict::Taken;
  }

  void follow(const Message& message, const Grant& grant) {
    if (!is_over()) take_peers(grant.peers);
    if (!is_over())
      state = is_loading_ ? SessionState::Joining : grant.is_running ? SessionState::Running : SessionState::Connecting;
    for_each_frame(grant.finals, (input_logs.size() + 1) * input_words, [&](u64 frame, Inputs row) {
      if (frame == final_log.end() && frame < fed + most_finals_ahead) final_log.append(row);
    });
    if (!plays_from_) plays_from_ = grant.plays_from;
    for (InputLog& log : input_logs) log.forget_before(std::max(final_log.end(), plays_from_.value_or(0)));
    for (const InputRun& run : message.guesses) take_guesses(run);
    Remote& host = remotes[0];
    if (host.upload && message.receipt) host.upload->take(*message.receipt);
    if (grant.desync != 0 && host.desync == 0 && state == SessionState::Running) begin_report(0, grant.desync);
  }

  void load_state(const Bytes& bytes) {
    try {
      rollback.jump(load(bytes, Access::engine(rollback.game.world).runtime.allocator), start_);
      is_loading_ = false;
      state = SessionState::Running;
    } catch (const Error& error) {
      state = SessionState::Refused;
      notify(NoticeType::Refused, 0, start_, std::string("its state cannot be taken: ") + error.what());
      lose_seat();
    }
  }

  void look_after_peers() override {
    // It keeps its seat, since the host may only have paused. A host that has restarted numbers its messages afresh.
    if (!is_over() && remotes[0].heard != 0 && has_timed_out(0)) {
      take_peers(0);
      remotes[0].heard = 0;
      state = SessionState::Connecting;
    }
    if (std::optional<Download>& download = remotes[0].download; download && state == SessionState::Joining) {
      if (const std::optional<Bytes> bytes = download->result()) load_state(*bytes);
    }
    finish_report(0);
    final_log.forget_before(fed);
  }

  int frames_due() override {
    const Remote& host = remotes[0];
    if (!plays_from_) return final_log.end() > rollback.next + window / 4 ? fastest_catch_up : 1;
    const auto behind =
        static_cast<std::int64_t>(host.frame + (ticks - 1 - host.heard_at)) - static_cast<std::int64_t>(rollback.next);
    // The host's frame is known from the end of its tick, half a round trip ago.
    const float lead = 1 - static_cast<float>(behind) - 0.5f * host.statistics.ping;
    if (lead < -static_cast<float>(fastest_catch_up)) return fastest_catch_up;
    lead_ += lead_gain * (lead - lead_);
    if (abs(lead_) <= widest_lead || ticks < adjusted_at_ + ticks_between_adjustments) return 1;
    adjusted_at_ = ticks;
    const int adjustment = lead_ > 0 ? -1 : 1;
    lead_ += static_cast<float>(adjustment);
    return 1 + adjustment;
  }

  [[nodiscard]] std::optional<u64> plays_from() const override { return plays_from_; }

  void send_messages() override {
    if (is_over() && !has_left) return;
    for (u32 peer = 0; peer < remotes.size(); ++peer) {
      // A spectator runs on final inputs alone.
      const bool needs_guesses =
          remotes[peer].statistics.connected && std::ranges::count(def.players, static_cast<int>(peer)) > 0;
      if (peer != 0 && (!needs_guesses || !plays_from_ || has_left)) continue;
      Message message = message_to(peer, admission_);
      add_guesses(message, [&](u32 owner) { return owner == self; });
      if (admission_ == 0) message.terms = terms();
      if (peer == 0 && !checks.empty()) message.check = checks.back().check;
      send(message, admission_);
    }
  }

  u32 admission_ = 0;
  bool is_loading_ = false;
  u64 start_ = 0;
  std::optional<u64> plays_from_;
  float lead_ = 0;
  u64 adjusted_at_ = 0;
};

}  // namespace

std::unique_ptr<SessionData> make_guest(World& world, SessionDef definition, Rollback::Simulate simulate) {
  return std::make_unique<Guest>(world, std::move(definition), std::move(simulate));
}

}  // namespace carom::core
