#include "carom/sync_test.hpp"

#include "drivers/rollback_data.hpp"
#include "save/report.hpp"

namespace carom {

using namespace core;

struct core::SyncTestData {
  /// As the first run made it.
  struct Frame {
    Snapshot before;
    std::vector<Rollback::Input> inputs;
    u64 hash_after = 0;
  };

  Game game;
  Rollback::Simulate simulate;
  std::size_t words;
  u64 window;
  RingBuffer<Frame> frames{static_cast<std::size_t>(window) + 1};
  u64 next = 0;
  std::string report{};
  bool busy = false;

  bool is_as_after(u64 frame) {
    const Snapshot& after = frames[frame + 1].before;
    if (game.world.hash() == frames[frame].hash_after && std::ranges::equal(game.data(), after.game_data()))
      return true;
    if (!report.empty()) return false;
    const Bytes first = game.save_of(after);
    const Bytes second = save(game.world, game.data());
    report = "Frame " + std::to_string(frame) + " came out differently when it was simulated again.\n" +
             report_differences(Access::engine(game.world), {first, "the first time"}, {second, "the second"});
    return false;
  }

  bool advance(Inputs inputs) {
    Frame& newest = frames[next];
    game.snapshot(newest.before);
    newest.inputs.assign(inputs.begin(), inputs.end());
    simulate(next, newest.inputs);
    newest.hash_after = game.world.hash();
    game.snapshot(frames[++next].before);

    u64 frame = next - std::min(next, window);
    game.restore(frames[frame].before);
    for (; frame < next; ++frame) {
      simulate(frame, frames[frame].inputs);
      if (is_as_after(frame)) continue;
      game.restore(frames[next].before);
      return false;
    }
    return true;
  }
};

SyncTest::SyncTest(World& world, const RollbackDef& definition, Rollback::Simulate simulate) {
  check_rollback(definition, simulate);
  const auto words = static_cast<std::size_t>(definition.players) * static_cast<std::size_t>(definition.input_words);
  data_ = std::make_unique<SyncTestData>(
      SyncTestData{{world, definition.game_data}, std::move(simulate), words, static_cast<u64>(definition.window)});
}

SyncTest::SyncTest(SyncTest&& other) noexcept = default;
SyncTest& SyncTest::operator=(SyncTest&& other) noexcept = default;
SyncTest::~SyncTest() = default;

void SyncTest::keep_game(SaveGame save, LoadGame load) {
  if (frame() > 0 || data_->busy) throw Error("keep_game must be called before the first frame");
  data_->game.keep(std::move(save), std::move(load));
}

// A frame that throws is undone.
bool SyncTest::advance(std::span<const Rollback::Input> inputs) {
  SyncTestData& data = Access::data(*this);
  if (inputs.size() != data.words) throw Error("inputs", "must have " + std::to_string(data.words) + " words");
  if (std::exchange(data.busy, true)) throw Error("a sync test cannot be advanced from inside its own frame");
  try {
    const bool is_same = data.advance(inputs);
    data.busy = false;
    return is_same;
  } catch (...) {
    data.busy = false;
    if (const Snapshot& latest = data.frames[data.next].before; !latest.empty()) data.game.restore(latest);
    throw;
  }
}

std::uint64_t SyncTest::frame() const { return Access::data(*this).next; }
std::string SyncTest::report() const { return Access::data(*this).report; }

}  // namespace carom
