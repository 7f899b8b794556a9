// A match over a network. It takes and gives packets as bytes, and the game carries them.
#pragma once

#include <string>

#include "carom/rollback.hpp"

namespace carom {

namespace core {
class SessionData;
}

/// Times are in ticks, which are calls of `Session::advance`. The peers of a match must agree on all but `peer`,
/// `latecomers`, `input_delay`, `timeout` and `smoothing`.
struct SessionDef {
  /// Tells this match's packets from those of any other.
  std::uint64_t match = 0;
  /// Which of the peers this is. Peer 0 is the host.
  int peer = 0;
  /// Spectators included. At most 64.
  int peers = 2;
  /// For each player, the peer that controls it. Otherwise each peer has one. A peer without a player is a spectator.
  std::vector<int> players{};
  /// The peers with players for which the host does not wait before it starts.
  std::vector<int> latecomers{};
  /// How many words of 64 bits each player gives for a frame. At most 16.
  int input_words = 1;
  /// By how many frames this peer's own inputs are put off, which spares as many frames of each rollback.
  int input_delay = 2;
  /// How many frames it may be ahead of the last final one. It must exceed the round trip to the host. From 8 to 256.
  int window = 32;
  /// The peers compare their states once in this many frames. 0 never does.
  int check_interval = 30;
  /// A peer that has been silent for this long is dropped.
  int timeout = 300;
  /// Over how many frames `smoothed_pose` takes up the jump of a correction.
  int smoothing = 0;
  /// The game's own plain data, which is rewound with the world and compared. It must stay where it is.
  std::span<std::byte> game_data{};
};

enum class SessionState : std::uint8_t {
  /// Waiting for the host, or for the peers that the match starts with. A peer that was dropped is here again.
  Connecting,
  /// Receiving the state of a match that is under way.
  Joining,
  Running,
  /// The host has another revision, other settings or another starting state.
  Refused,
  /// This peer has left, or the host has.
  Ended,
};

enum class NoticeType : std::uint8_t {
  Joined,
  /// The peer has been silent for a quarter of the timeout.
  Interrupted,
  Resumed,
  /// It has left, or has been dropped.
  Left,
  /// The text says why.
  Refused,
  /// The peer's state before `frame` is not the same as here.
  Desync,
  /// Follows a `Desync`, once the two have exchanged their states. The text says what differs.
  DesyncReport,
};

struct Notice {
  NoticeType type = NoticeType::Joined;
  int peer = 0;
  std::uint64_t frame = 0;
  std::string text{};
};

struct Packet {
  /// To whom it goes.
  int peer = 0;
  std::vector<std::byte> bytes{};
};

struct PeerStatistics {
  bool connected = false;
  /// The round trip, in ticks.
  float ping = 0;
  /// How far this peer is ahead of that one.
  float frames_ahead = 0;
  std::uint64_t packets_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t packets_received = 0;
  std::uint64_t bytes_received = 0;
  /// Those that had not come when a later one did.
  std::uint64_t lost = 0;
  /// Dropped as cut short, too large or senseless.
  std::uint64_t damaged = 0;
  /// Dropped as from another match, from another peer, or from before the peer last joined.
  std::uint64_t foreign = 0;
  /// Dropped as repeated or overtaken.
  std::uint64_t late = 0;
};

/// Runs a `Rollback` among several peers. The host decides which inputs are final, and who is in the match.
class Session {
 public:
  /// `world` must outlive it, stay where it is, and start the same on all peers.
  Session(World& world, const SessionDef& definition, Rollback::Simulate simulate);
  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// As for a `Rollback`. Call it before `receive` and `advance`.
  void keep_game(SaveGame save, LoadGame load);

  /// What one of this peer's players holds, from now until the next call.
  void set_input(int player, Rollback::Input input);
  /// The same for an input of `input_words` words.
  void set_wide_input(int player, std::span<const Rollback::Input> words);
  /// Takes any bytes that came from `peer`. Returns false if it has dropped them.
  bool receive(int peer, std::span<const std::byte> packet);
  /// One tick: corrects, and simulates as many new frames as keep it in time with the host, but none from `until` on.
  /// Returns how many that was, which is usually one.
  int advance(std::optional<std::uint64_t> until = {});

  /// Of the last `advance`: what is to be sent. A packet may be lost, repeated or overtaken on its way.
  [[nodiscard]] std::span<const Packet> packets() const;
  [[nodiscard]] std::span<const Notice> notices() const;
  /// As for a `Rollback`.
  [[nodiscard]] std::span<const Event> new_events() const;
  [[nodiscard]] std::span<const Event> cancelled_events() const;
  [[nodiscard]] Pose smoothed_pose(BodyId body, float fraction = 1) const;

  /// Ends this peer's part. The next ticks still make packets, which tell the others.
  void leave();
  /// Only for the host: drops a peer, or stops waiting for it. It joins again if its packets keep coming.
  void disconnect(int peer);

  [[nodiscard]] SessionState state() const;
  /// The next frame to be simulated.
  [[nodiscard]] std::uint64_t frame() const;
  /// The frames before this one are final.
  [[nodiscard]] std::uint64_t confirmed() const;
  /// Whether a player takes part in the frame that is being simulated, or was last. An absent one's input is 0.
  [[nodiscard]] bool is_present(int player) const;
  [[nodiscard]] PeerStatistics statistics(int peer) const;

 private:
  friend struct core::Access;
  std::unique_ptr<core::SessionData> data_;
};

}  // namespace carom
