// Matter in snapshots, saves and recordings, and on any threads and lanes.
#include "carom/recording.hpp"
#include "carom/save.hpp"
#include "support/flood.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

constexpr std::uint64_t last_step = 30;

std::uint64_t play(World& world, std::uint64_t until = last_step) {
  while (world.step_count() < until) {
    edit_flood(world);
    world.step(dt);
  }
  return world.hash();
}

TEST(Matter, GoesOnAlikeFromASnapshotASaveAndARecording) {
  World world;
  Recorder recorder(world);
  build_flood(world);
  play(world, 7);
  const Snapshot early = world.snapshot();
  World loaded;
  loaded.restore(load(save(world)));
  const std::uint64_t hash = play(world);
  Replay replay(recorder.bytes());
  replay.seek(last_step);
  EXPECT_EQ(replay.world().hash(), hash);
  EXPECT_EQ(play(loaded), hash);
  World after_the_cut;
  after_the_cut.restore(load(save(world)));
  EXPECT_EQ(play(after_the_cut, last_step + 3), play(world, last_step + 3));
  world.restore(early);
  EXPECT_EQ(play(world), hash);
}

TEST(Matter, GivesTheSameBitsOnAnyThreadsAndLanes) {
  std::vector<std::uint64_t> hashes;
  for (const Runtime& runtime : {Runtime{}, Runtime{.threads = 3}, Runtime{.simd = Simd::Scalar}}) {
    World world({}, runtime);
    build_flood(world);
    hashes.push_back(play(world, 12));
  }
  EXPECT_EQ(hashes[1], hashes[0]);
  EXPECT_EQ(hashes[2], hashes[0]);
}

}  // namespace
}  // namespace carom::testing
