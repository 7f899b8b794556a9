#include <map>

#include "scatter.hpp"

namespace carom::testing {
namespace {

TEST(Clock, AFrameAsLongAsAStepAlwaysGivesExactlyOne) {
  World world;
  for (const double head_start : {0.0, 1e-9, 0.5 / 60, 0.99999 / 60}) {
    for (const double frame : {1 / 60.0, static_cast<double>(1 / 60.f)}) {
      Clock clock;
      clock.advance(world, head_start);
      for (int i = 0; i < 20000; ++i) ASSERT_EQ(clock.advance(world, frame), 1);
    }
  }
}

TEST(Clock, LosesNoTimeAtAnyFrameRate) {
  for (const int rate : {24, 50, 120, 144, 1000}) {
    World world;
    Clock clock;
    for (int i = 0; i < 10 * rate; ++i) clock.advance(world, 1.0 / rate);
    EXPECT_EQ(world.step_count(), 600U) << rate;
  }
}

TEST(Clock, CatchesUpWithEightStepsAndForgetsTheRest) {
  World world;
  Clock clock;
  EXPECT_EQ(clock.advance(world, 5), 8);
  EXPECT_EQ(clock.advance(world, 0.01), 0);
  EXPECT_EQ(Clock({.rate = 100, .max_steps = 3}).advance(world, 1e15), 3);
  EXPECT_NEAR(world.time(), 8 / 60.0 + 0.03, 1e-7);
}

TEST(Clock, VariableStepsFollowTheFrameUpToATenthOfASecond) {
  World world;
  Clock clock({.variable = true});
  EXPECT_EQ(clock.advance(world, 0.025), 1);
  EXPECT_EQ(clock.advance(world, 3), 1);
  EXPECT_EQ(clock.advance(world, 0.6e-6), 0);
  EXPECT_EQ(clock.advance(world, 0.6e-6), 1);
  EXPECT_NEAR(world.time(), 0.1250012, 1e-8);
  EXPECT_EQ(clock.fraction(), 1);
}

TEST(Clock, TimeScaleAndPauseChangeHowOftenStepsCome) {
  World world;
  Clock clock;
  clock.set_time_scale(0.25);
  for (int i = 0; i < 10; ++i) clock.advance(world, 1 / 60.0);
  EXPECT_EQ(world.step_count(), 2U);
  clock.set_paused(true);
  EXPECT_EQ(clock.advance(world, 1), 0);
  EXPECT_FLOAT_EQ(clock.fraction(), 0.5f);
  clock.set_paused(false);
  clock.set_time_scale(2);
  EXPECT_EQ(clock.advance(world, 1 / 60.0), 2);
}

TEST(Clock, PosesMoveEvenlyOneStepBehindAndJumpAtATeleport) {
  World world;
  const Body body = world.add({.type = BodyType::Kinematic, .velocity = {6, 0}}, {.shape = Circle{1}});
  Clock clock;
  clock.advance(world, 1 / 60.0);
  for (int frame = 1; frame <= 50; ++frame) {
    clock.advance(world, 1 / 144.0);
    EXPECT_NEAR(clock.pose(body).position.x, 6 * frame / 144.0, 1e-5);
  }
  body.set_position({100, 0});
  EXPECT_EQ(clock.pose(body).position, (Vec2{100, 0}));
}

TEST(Clock, TheCallbackRunsBeforeEachStepAndMayEdit) {
  World world{WorldDef{.gravity = {}}};
  const Body body = world.add({.mass = 2}, {.shape = Circle{1}});
  Clock().advance(world, 0.1, [&](float dt) {
    EXPECT_EQ(dt, 1 / 60.f);
    body.apply_force({20, 0});
  });
  EXPECT_NEAR(body.velocity().x, 1, 1e-5);
}

/// A ball that enters a trigger in the second step and leaves it in the fifth.
World crossing() {
  World world{WorldDef{.gravity = {}}};
  world.add({.type = BodyType::Static, .position = {3, 0}}, {.shape = Box{2, 2}, .trigger = true});
  world.add({.velocity = {60, 0}}, {.shape = Circle{0.5f}});
  return world;
}

TEST(Clock, TheEventsOfEveryStepInAFrameReachTheCallerOnce) {
  World world = crossing();
  Clock clock;
  clock.advance(world, 8 / 60.0);
  ASSERT_EQ(clock.events().size(), 2U);
  EXPECT_EQ(clock.events()[0].type, EventType::Enter);
  EXPECT_EQ(clock.events()[1].type, EventType::Exit);
  clock.advance(world, 0.001);
  EXPECT_TRUE(clock.events().empty());
}

TEST(Clock, AnExceptionKeepsTheEventsOfTheStepsThatWereMade) {
  World world = crossing();
  Clock clock;
  const auto advance_again = [&](float) {
    if (world.step_count() == 4) clock.advance(world, 0);
  };
  EXPECT_THROW(clock.advance(world, 8 / 60.0, advance_again), Error);
  EXPECT_EQ(clock.events().size(), 1U);
  EXPECT_EQ(clock.advance(world, 1 / 60.0), 1);
}

TEST(Clock, SpritesThatFollowOnlyTheMovedBodiesAreNeverStale) {
  for_all(5, [](Dice& dice) {
    World world;
    add_static(world, {0, -1}, Box{100, 2});
    std::map<BodyId, Vec2> sprites;
    for (int i = 0; i < 5; ++i) {
      const Body body = world.add({.position = {3.f * static_cast<float>(i), dice.real(1, 5)}}, {.shape = Box{1, 1}});
      sprites[body] = body.position();
    }
    Clock clock({.list_moved = true});
    for (int frame = 0; frame < 150; ++frame) {
      clock.advance(world, dice.real(0, 0.08f));
      for (const MovedBody& moved : clock.moved_bodies()) sprites[moved.body] = moved.pose.position;
      for (const auto& [id, position] : sprites) RC_ASSERT(position == clock.pose(world.body(id)).position);
    }
    RC_ASSERT(clock.moved_bodies().empty());
  });
}

TEST(Clock, ListsASleeperThatARestorePutBack) {
  World world;
  const Body crate = world.add({.gravity_scale = 0}, {.shape = Box{1, 1}});
  Clock clock({.list_moved = true});
  while (crate.awake() || !clock.moved_bodies().empty()) clock.advance(world, 1 / 60.0);
  const Snapshot asleep = world.snapshot();
  crate.set_position({5, 5});
  for (int i = 0; i < 60; ++i) clock.advance(world, 1 / 60.0);
  world.restore(asleep);
  clock.advance(world, 0);
  ASSERT_EQ(clock.moved_bodies().size(), 1U);
  EXPECT_EQ(clock.moved_bodies()[0].pose.position, Vec2{});
  clock.advance(world, 1 / 60.0);
  EXPECT_TRUE(clock.moved_bodies().empty());
}

TEST(Clock, ListsWhatRestsAfterTheOriginIsShiftedAndAfterThatIsUndone) {
  World world;
  add_static(world, {3, 0}, Box{1, 1});
  Clock clock({.list_moved = true});
  for (int i = 0; i < 5; ++i) clock.advance(world, 1 / 60.0);
  ASSERT_TRUE(clock.moved_bodies().empty());
  const Snapshot before = world.snapshot();
  world.shift_origin({16, 0});
  clock.advance(world, 0);
  ASSERT_EQ(clock.moved_bodies().size(), 1U);
  EXPECT_EQ(clock.moved_bodies()[0].pose.position, (Vec2{-13, 0}));
  world.restore(before);
  clock.advance(world, 0);
  ASSERT_EQ(clock.moved_bodies().size(), 1U);
  EXPECT_EQ(clock.moved_bodies()[0].pose.position, (Vec2{3, 0}));
}

TEST(Clock, PacesAGameThatMakesItsOwnSteps) {
  Clock clock({.rate = 50});
  std::vector<float> steps;
  EXPECT_EQ(clock.pace(0.05, [&](float step) { steps.push_back(step); }), 2);
  EXPECT_EQ(steps, (std::vector{0.02f, 0.02f}));
  EXPECT_NEAR(clock.fraction(), 0.5f, 1e-6f);
  EXPECT_THROW(clock.pace(0.05, {}), Error);
}

TEST(Clock, BadArgumentsThrow) {
  World world;
  Clock clock;
  EXPECT_THROW(Clock({.rate = 0}), Error);
  EXPECT_THROW(Clock({.max_steps = 0}), Error);
  for (const double bad : {-1e-300, 1e300, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_THROW(clock.advance(world, bad), Error);
    EXPECT_THROW(clock.set_time_scale(bad), Error);
  }
  EXPECT_THROW((void)clock.moved_bodies(), Error);
  EXPECT_EQ(clock.advance(world, 1 / 60.0), 1);
}

}  // namespace
}  // namespace carom::testing
