// A world and the game's own data, which are kept and rewound together.
#pragma once

#include "carom/rollback.hpp"
#include "carom/save.hpp"
#include "codec/envelope.hpp"
#include "state/engine.hpp"

namespace carom::core {

class Game {
 public:
  Game(World& its_world, std::span<std::byte> block) : world(its_world), block_(block) { check_game_data(block); }

  World& world;

  void keep(SaveGame save, LoadGame load) {
    if (!save) throw Error("save", "is empty");
    if (!load) throw Error("load", "is empty");
    save_ = std::move(save);
    load_ = std::move(load);
  }

  /// The block, and then what the game saves.
  [[nodiscard]] ByteView data() {
    if (!save_) return block_;
    bytes_ = save_();
    bytes_.insert(bytes_.begin(), block_.begin(), block_.end());
    return bytes_;
  }

  void snapshot(Snapshot& into) { world.snapshot(into, data()); }

  void restore(const Snapshot& snapshot) {
    const ByteView bytes = snapshot.game_data();
    if (bytes.size() < block_.size() || (!load_ && bytes.size() > block_.size()))
      throw Error("game_data", "has another size");
    world.restore(snapshot);
    std::ranges::copy(bytes.first(block_.size()), block_.begin());
    if (load_) load_(bytes.subspan(block_.size()));
  }

  /// The save of an earlier state.
  [[nodiscard]] Bytes save_of(const Snapshot& snapshot) const {
    World copy = world.fork();
    copy.restore(snapshot);
    return save(copy, snapshot.game_data());
  }

 private:
  std::span<std::byte> block_;
  SaveGame save_;
  LoadGame load_;
  Bytes bytes_;
};

}  // namespace carom::core
