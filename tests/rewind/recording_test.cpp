#include "edit/perform.hpp"
#include "rewind/helpers.hpp"

namespace carom::testing {
namespace {

using ::testing::ElementsAreArray;
using ::testing::HasSubstr;

TEST(Recording, VerifyStopsAtTheFirstStepThatDiffers) {
  World world;
  const Body crate = add_crate(world, {});
  const Recorder recorder(world, 4);
  run(world, 10);
  core::Engine& engine = core::Access::engine(world);
  core::Journal* const journal = std::exchange(engine.journal, nullptr);
  crate.apply_impulse({1e-3f, 0});  // unseen, as a fault in another build would be
  engine.journal = journal;
  run(world, 10);

  Replay replay(recorder.bytes());
  EXPECT_EQ(replay.verify(), 11U);
  EXPECT_EQ(replay.position(), 11U);
  replay.seek(20);
  EXPECT_EQ(replay.world().hash(), world.hash()) << "a key frame brings it back";
}

TEST(Recording, HoldsWhatThePreSolveCallbackAnswered) {
  World world;
  add_floor(world);
  const Body crate = add_crate(world, {0, 0.5f});
  int calls = 0;
  world.set_pre_solve([&](PreSolve& contact) { contact.enabled = ++calls < 10; });
  const Recorder recorder(world);
  run(world, 90);
  Replay replay(recorder.bytes(), {.simd = Simd::Scalar});
  EXPECT_EQ(replay.verify(), std::nullopt);
  EXPECT_LT(replay.world().body(crate).position().y, -3);
}

TEST(Recording, OutlivesItsWorldAndCarriesTheGamesBytes) {
  std::optional<World> world(std::in_place);
  const Recorder recorder(*world);
  run(*world, 3);
  world.reset();
  Replay replay(recorder.bytes(bytes_of("level 2")));
  EXPECT_THAT(bytes_of("level 2"), ElementsAreArray(replay.game_data()));
  EXPECT_EQ(replay.revision(), simulation_revision());
  EXPECT_TRUE(replay.step() && replay.step() && replay.step());
  EXPECT_FALSE(replay.step());
  EXPECT_EQ(refusal_of([&] { replay.seek(4); }), "position: must be at most 3");
}

TEST(Recording, AWorldHasOneRecorderAtATime) {
  World world;
  {
    const Recorder first(world);
    EXPECT_THAT(refusal_of([&] { const Recorder second(world); }), HasSubstr("already"));
  }
  world.step(tick);
  EXPECT_EQ(Replay(Recorder(world).bytes()).world().step_count(), 1U);
}

}  // namespace
}  // namespace carom::testing
