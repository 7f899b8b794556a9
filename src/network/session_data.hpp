// What the host and the guests of a session have in common.
//
// The host puts the players' inputs in order, and only what it sends is final. Each peer also sends its own inputs
// straight to all others, which take them as guesses. So a rollback is as short as the way from peer to peer, and no
// two peers can disagree about when a third one dropped out.
#pragma once

#include "carom/session.hpp"
#include "drivers/rollback_data.hpp"
#include "network/input_log.hpp"
#include "network/transfer.hpp"

namespace carom::core {

/// What a peer knows of another.
struct Remote {
  PeerStatistics statistics{};
  /// The numbers of the last message that went there, and of the last that came.
  u64 sent = 0;
  u64 heard = 0;
  /// The tick here at which that came, and its own tick and frame.
  u64 heard_at = 0;
  u64 tick = 0;
  u64 frame = 0;
  /// For how long a guest had not heard the host when it sent that. It is no use to a match if it can only talk.
  u64 deafness = 0;
  u32 admission = 0;
  bool is_interrupted = false;

  /// Only between the host and a guest, and for one admission.
  std::optional<Upload> upload{};
  std::optional<Download> download{};
  /// The frame of the check that failed, or 0, and the state here before it.
  u64 desync = 0;
  Bytes own_save{};
};

class SessionData {
 public:
  /// Throws an `Error` that names a bad setting.
  static std::unique_ptr<SessionData> make(World& world, SessionDef definition, Rollback::Simulate simulate);
  SessionData(const SessionData&) = delete;
  SessionData& operator=(const SessionData&) = delete;
  virtual ~SessionData() = default;

  const SessionDef def;
  /// It has one player more, whose first word says which of the others are present.
  RollbackData rollback;
  SessionState state = SessionState::Connecting;
  std::vector<Remote> remotes;
  std::vector<Packet> packets;
  std::vector<Notice> notices;
  u64 present = 0;

  [[nodiscard]] bool has_started() const { return terms_.has_value(); }
  [[nodiscard]] u32 checked_peer(int peer) const;
  void hold(int player, Inputs words);
  bool receive(u32 peer, ByteView packet);
  int advance(u64 until);
  void leave();
  virtual void disconnect(u32 peer) = 0;

 protected:
  enum class Verdict : u8 { Taken, Damaged, Foreign, Late };
  struct KeptCheck {
    StateCheck check{};
    Snapshot state{};
  };

  SessionData(World& world, SessionDef definition, Rollback::Simulate simulate);

  /// The message is well formed, and from the peer that it names.
  virtual Verdict take(const Message& message) = 0;
  /// At the start of a tick, and before each frame and each correction.
  virtual void look_after_peers() = 0;
  virtual void settle_inputs() {}
  virtual int frames_due() = 0;
  /// The first frame for which this peer gives inputs, if it does.
  [[nodiscard]] virtual std::optional<u64> plays_from() const = 0;
  virtual void send_messages() = 0;

  [[nodiscard]] u32 owner_of(std::size_t player) const { return static_cast<u32>(def.players[player]); }
  void end();
  const Terms& terms();
  /// Why a peer with those terms cannot be in this match.
  std::string objection_to(const Terms& theirs);
  void notify(NoticeType type, u32 peer, u64 frame, std::string text = {});

  /// Counts a numbered message in, unless it is late.
  Verdict take_in_order(const Message& message);
  Verdict take_chunk(const Message& message);
  void take_guesses(const InputRun& run);
  /// Gives notice of a silence. Returns whether it has lasted for the timeout.
  bool has_timed_out(u32 peer);

  [[nodiscard]] const KeptCheck* check_of(u64 frame) const;
  void begin_report(u32 peer, u64 frame);
  void finish_report(u32 peer);

  Message message_to(u32 peer, u32 admission);
  void add_guesses(Message& message, FunctionRef<bool(u32 owner)> wanted) const;
  /// Also sends the chunks that are due. Those carry the guest's `admission`.
  void send(const Message& message, u32 admission);

  const u32 self;
  const std::size_t input_words;
  const u64 window;
  u64 ticks = 0;
  bool has_left = false;
  /// The session ended while it was running, so final inputs that still come are for the state that it has.
  bool corrects_on = false;
  /// Once the host has left: the end of its final inputs, where all peers stop.
  std::optional<u64> last_frame;
  /// By player: those that are not final yet.
  std::vector<InputLog> input_logs;
  InputLog final_log;
  /// How many of the final frames the rollback has been given.
  u64 fed = 0;
  std::deque<KeptCheck> checks;

 private:
  [[nodiscard]] bool is_sound(const Message& message) const;
  Verdict judge(u32 peer, ByteView packet);
  void correct();
  int frames_to_the_end();
  void add_own_inputs();
  void keep_check(u64 frame, const Snapshot& before, u64 hash);
  void post(const Message& message);

  std::vector<u64> held_;
  std::optional<Terms> terms_;
  std::vector<Notice> new_notices_;
};

std::unique_ptr<SessionData> make_host(World& world, SessionDef definition, Rollback::Simulate simulate);
std::unique_ptr<SessionData> make_guest(World& world, SessionDef definition, Rollback::Simulate simulate);

}  // namespace carom::core
