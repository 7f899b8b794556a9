// The rules of the game. They know nothing of windows or keys.
#pragma once

#include <carom/carom.hpp>
#include <carom/level.hpp>
#include <deque>

#include "props.hpp"

namespace platformer {

struct Buttons {
  carom::PlatformerInput hero{};
  bool rewind = false;
};

/// All that the game knows beside the world. It goes into each snapshot, and so rewinds too.
struct Progress {
  int coins = 0;
  int stomps = 0;
  /// For how many more steps the hero lies on the ground.
  int dazed = 0;
  /// Before this step the hero takes no ring, or it would take the one that it has just let go of.
  std::uint64_t grips_from = 0;
  bool jump_held = false;
  bool dead = false;
  bool won = false;
};

class Game {
 public:
  explicit Game(const std::filesystem::path& level_file);

  /// One step forward or, while `rewind` is held, back. A hero that is dead or has won can only go back.
  void step(const Buttons& buttons, float dt);

  [[nodiscard]] const carom::World& world() const { return world_; }
  [[nodiscard]] const carom::PlacedLevel& level() const { return level_; }
  [[nodiscard]] carom::Body hero() const { return hero_; }
  [[nodiscard]] carom::Body cart() const { return cart_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] int coins_in_level() const { return coins_in_level_; }
  /// Of the last call of `step`: 1 if it went forward, -1 if back, and 0 if nothing moved.
  [[nodiscard]] int direction() const { return direction_; }

 private:
  struct Patrol {
    carom::Body slime;
    float left;
    float right;
  };

  void add_object(const carom::LevelObject& object);
  void advance(const carom::PlatformerInput& input, float dt);
  void rewind();
  void meet(const carom::Event& event);

  carom::World world_{carom::pixels};
  carom::PlacedLevel level_;
  carom::Body hero_;
  carom::Body cart_;
  /// A slime that is stomped stays here: its handle is good again after a rewind.
  std::vector<Patrol> patrols_;
  int coins_in_level_ = 0;
  Progress progress_;
  std::deque<carom::Snapshot> history_;
  int direction_ = 0;
};

}  // namespace platformer
