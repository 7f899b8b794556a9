// Finds what a game has forgotten to rewind, in one process and without a network.
#pragma once

#include <string>

#include "carom/rollback.hpp"

namespace carom {

namespace core {
struct SyncTestData;
}

/// After each frame it goes back `window` frames, simulates them again, and compares the world and the game's data.
class SyncTest {
 public:
  /// `world` must outlive it, and stay where it is.
  SyncTest(World& world, const RollbackDef& definition, Rollback::Simulate simulate);
  SyncTest(SyncTest&& other) noexcept;
  SyncTest& operator=(SyncTest&& other) noexcept;
  SyncTest(const SyncTest&) = delete;
  SyncTest& operator=(const SyncTest&) = delete;
  ~SyncTest();

  /// As for a `Rollback`.
  void keep_game(SaveGame save, LoadGame load);
  /// Simulates a frame with the inputs of all players. Returns whether every frame came out the same the second time.
  /// Either way the world and the game's data are left as the first run made them.
  bool advance(std::span<const Rollback::Input> inputs);

  /// The next frame to be simulated.
  [[nodiscard]] std::uint64_t frame() const;
  /// Names the first frame that ever came out differently, and what differed. Empty while none has.
  [[nodiscard]] std::string report() const;

 private:
  friend struct core::Access;
  std::unique_ptr<core::SyncTestData> data_;
};

}  // namespace carom
