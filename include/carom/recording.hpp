// Recordings: all that was done to a world, to be played again.
#pragma once

#include "carom/session.hpp"

namespace carom {

namespace core {
class Tape;
struct ReplayData;
}  // namespace core

/// Appends a piece of a recording to a file, or sends it on.
using RecordingSink = std::function<void(std::span<const std::byte> piece)>;

/// While it lives, notes every edit, step, restore and pre-solve answer of one world. Either may outlive the other.
class Recorder {
 public:
  /// Keeps what has changed every `key_frame_interval` steps, for seeking. 0 keeps only the start.
  explicit Recorder(World& world, std::uint64_t key_frame_interval = 600);
  /// These keep each frame once, when it is final, from `confirmed()` on.
  explicit Recorder(Rollback& rollback, std::uint64_t key_frame_interval = 600);
  explicit Recorder(Session& session, std::uint64_t key_frame_interval = 600);
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// The recording up to the last step, with a block of the game's own bytes. Recording goes on.
  [[nodiscard]] std::vector<std::byte> bytes(std::span<const std::byte> game_data = {}) const;
  /// Gives `write` all that is new since the last flush, and forgets it unless `write` throws. The pieces in their
  /// order are a recording, also if the last is cut short. After a flush `bytes` throws.
  void flush(const RecordingSink& write, std::span<const std::byte> game_data = {});

 private:
  friend struct core::Access;
  std::unique_ptr<core::Tape> data_;
};

/// Plays a recording in a world of its own. A position counts the recorded calls of `World::step`.
class Replay {
 public:
  /// Copies the bytes. Throws `Error` if they are damaged, cut short or from a later release.
  explicit Replay(std::span<const std::byte> bytes, const Runtime& runtime = {});
  Replay(Replay&& other) noexcept;
  Replay& operator=(Replay&& other) noexcept;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay();

  [[nodiscard]] const World& world() const;
  [[nodiscard]] std::uint64_t position() const;
  [[nodiscard]] std::uint64_t length() const;
  /// The `simulation_revision` under which it was made. Under another it plays, but drifts between key frames.
  [[nodiscard]] std::uint32_t revision() const;
  [[nodiscard]] std::span<const std::byte> game_data() const;

  /// Plays the next step and the edits before it, or returns false at the end. An edit that no longer applies, because
  /// the world has drifted, is left out.
  bool step();
  void seek(std::uint64_t position);
  /// Plays from the start, and stops at the first position whose hash is not the recorded one, if there is one.
  [[nodiscard]] std::optional<std::uint64_t> verify();

 private:
  std::unique_ptr<core::ReplayData> data_;
};

}  // namespace carom
