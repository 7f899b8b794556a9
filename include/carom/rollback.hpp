// The usual loop of rollback netcode: go ahead on guessed inputs, and go back when the real ones differ.
#pragma once

#include "carom/world.hpp"

namespace carom {

namespace core {
class RollbackData;
}

struct RollbackDef {
  /// At most 64.
  int players = 2;
  /// How many frames it may be ahead of the last one whose inputs are all known. At most 1000.
  int window = 16;
  /// The game's own plain data, which is rewound with the world. It must stay where it is.
  std::span<std::byte> game_data{};
  /// How many words of 64 bits each player gives for a frame. At most 16.
  int input_words = 1;
  /// Over how many frames `smoothed_pose` takes up the jump of a correction. At most 1000.
  int smoothing = 0;
};

/// For game data that changes its size, or is not in one block: writes it as bytes, and reads them again.
using SaveGame = std::function<std::vector<std::byte>()>;
using LoadGame = std::function<void(std::span<const std::byte> bytes)>;

/// Frames count from 0. A missing input is guessed to be the player's one before, and 0 at the start.
class Rollback {
 public:
  /// One player's buttons and sticks for one frame, packed as the game likes.
  using Input = std::uint64_t;
  /// Applies the inputs, `input_words` for each player, and steps the world once. It runs again for a frame that was
  /// guessed wrongly, so it must read and change nothing but the world and the game's data. Nothing else may change
  /// those.
  using Simulate = std::function<void(std::uint64_t frame, std::span<const Input> inputs)>;

  /// `world` must outlive it, and stay where it is.
  Rollback(World& world, const RollbackDef& definition, Simulate simulate);
  Rollback(Rollback&& other) noexcept;
  Rollback& operator=(Rollback&& other) noexcept;
  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;
  ~Rollback();

  /// Rewinds more of the game's data, beside `game_data`. Call it before the first frame.
  void keep_game(SaveGame save, LoadGame load);

  /// For local and remote players alike, in any order and any number of times. Returns false, and keeps nothing, for a
  /// frame that is four windows or more ahead of `confirmed`. Throws for an input that contradicts an earlier one, as
  /// far as eight windows before `confirmed`.
  bool set_input(int player, std::uint64_t frame, Input input);
  /// The same for an input of `input_words` words.
  bool set_wide_input(int player, std::uint64_t frame, std::span<const Input> words);
  /// Simulates again from the first frame that was guessed wrongly, if there is one.
  void correct();
  /// Corrects, and simulates one more frame. Returns false, having only corrected, while the window is full.
  bool advance();

  /// The next frame to be simulated.
  [[nodiscard]] std::uint64_t frame() const;
  /// The frames before this one are final.
  [[nodiscard]] std::uint64_t confirmed() const;
  /// The world's hash after one of the last `8 * window` frames. Peers compare those of final frames.
  [[nodiscard]] std::uint64_t hash(std::uint64_t frame) const;

  /// Of the last `advance` or `correct`: the events that the game has not been told of, and those that it was told of
  /// and that no longer happen. One that happens again between the same two, if earlier or later, is in neither.
  [[nodiscard]] std::span<const Event> new_events() const;
  [[nodiscard]] std::span<const Event> cancelled_events() const;
  /// As `Body::interpolated_pose`, but for drawing: after a correction it starts from where the body was seen.
  [[nodiscard]] Pose smoothed_pose(BodyId body, float fraction = 1) const;

 private:
  friend struct core::Access;
  std::unique_ptr<core::RollbackData> data_;
};

}  // namespace carom
