// Characters, and the platformer controller.
#include "arcade/playroom.hpp"

namespace carom::testing {
namespace {

/// A box, a circle or a capsule, 48 high, under gravity that points down the screen or up it.
class Characters : public ::testing::TestWithParam<std::tuple<int, float>> {
 protected:
  Body add_hero(float x, float feet) {
    const std::array<Shape, 3> shapes{Box{24, 48}, Circle{24}, Capsule{{0, -16}, {0, 16}, 8}};
    return add_arcade(world, {x, down * (feet - 24)}, {.shape = shapes[std::get<0>(GetParam())]},
                      {.character = walker});
  }
  Body add_solid(Vec2 center, Vec2 size, float angle = 0) {
    return world.add({.type = BodyType::Static, .position = {center.x, down * center.y}, .angle = down * angle},
                     {.shape = Box{size.x, size.y}});
  }
  [[nodiscard]] float feet_of(Body body) const { return down * body.position().y + 24; }

  float down = std::get<1>(GetParam());
  World world{{.units_per_meter = 100, .up = Up::NegativeY, .gravity = {0, 980 * down}}};
};

TEST_P(Characters, CrossAHillAtTheirOwnSpeedWithoutLeavingTheGround) {
  add_map(world, {"......./####\\.......", "....../######\\......", "####################"},
          {.type = BodyType::Static, .scale = {1, down}});
  const Body hero = add_hero(48, 64);
  world.step(dt);
  for (const float speed : {200.f, -550.f}) {
    EXPECT_EQ(walk(world, hero, speed, speed > 0 ? 165 : 60), 0);
    EXPECT_NEAR(hero.position().x, speed > 0 ? 598 : 48, 0.05f);
    EXPECT_NEAR(feet_of(hero), 64, 0.02f);
  }
}

TEST_P(Characters, StandOnAWalkableSlopeAndCannotClimbASteepOne) {
  add_solid({0, 100}, {3000, 20}, 49 * degree);
  const Body hero = add_hero(0, 40);
  run(world, 60);
  const Vec2 place = hero.position();
  run(world, 600);
  EXPECT_TRUE(near(hero.position(), place, 0.01f));

  add_solid({5000, 550}, {2000, 100});
  add_solid({5200, 500}, {1000, 20}, -55 * degree);
  const Body climber = add_hero(5000, 500);
  world.step(dt);
  EXPECT_EQ(walk(world, climber, 300, 120), 0);
  EXPECT_NEAR(feet_of(climber), 500, 0.05f);
}

TEST_P(Characters, TakeStairsWithinTheirStepHeightUpAndDown) {
  add_solid({0, 550}, {4000, 100});
  for (int stair = 1; stair <= 5; ++stair)
    add_solid({500 + 60.f * static_cast<float>(stair), 500}, {1000, 19.f * static_cast<float>(stair)});
  const Body hero = add_hero(0, 500);
  world.step(dt);
  EXPECT_EQ(walk(world, hero, 30, 130), 0);
  EXPECT_NEAR(feet_of(hero), 490.5f, 0.02f);
  EXPECT_EQ(walk(world, hero, 400, 48), 0);
  EXPECT_NEAR(feet_of(hero), 452.5f, 0.02f);
  EXPECT_EQ(walk(world, hero, -400, 60), 0);
  EXPECT_NEAR(feet_of(hero), 500, 0.02f);

  add_solid({-600, 500}, {1000, 2 * 26});
  walk(world, hero, -100, 120);
  EXPECT_NEAR(feet_of(hero), 500, 0.02f);
}

INSTANTIATE_TEST_SUITE_P(Shapes, Characters, ::testing::Combine(::testing::Range(0, 3), ::testing::Values(1.f, -1.f)));

TEST_P(Characters, StopAtAStairJustAboveTheirStepHeight) {
  add_solid({0, 550}, {4000, 100});
  add_solid({600, 500}, {1000, 2 * 10.5f});
  const Body hero = add_hero(0, 500);
  world.step(dt);
  walk(world, hero, 200, 60);
  EXPECT_NEAR(feet_of(hero), 500, 0.02f);
}

TEST(CharactersAndCrates, ALightCrateIsPushedAndAHeavyOneIsNot) {
  for (const float mass : {10.f, 1000.f}) {
    World world(pixels);
    add_floor(world);
    const Body crate = world.add({.position = {100, 480}, .mass = mass}, {.shape = Box{40, 40}});
    const Body hero = world.add(
        {.type = BodyType::Arcade, .position = {0, 476}, .mass = 70, .arcade = {.character = walker}}, person);
    walk(world, hero, 130, 180);
    // 1372 N against 49 N of friction, or 4900 N.
    EXPECT_NEAR(crate.position().x, mass < 100 ? 100 + 130 * 3 - 68 : 100, mass < 100 ? 0.5f : 0.2f);
    EXPECT_GE(crate.position().x - hero.position().x, 31.9f);
  }
}

TEST(CharactersAndCrates, AHeavyCharacterStandsOnALightCrateAndRidesARaft) {
  World world(pixels);
  add_floor(world);
  const Body crate = world.add({.position = {0, 480}, .mass = 0.1f}, {.shape = Box{40, 40}});
  const Body hero =
      world.add({.type = BodyType::Arcade, .position = {0, 430}, .mass = 70, .arcade = {.character = walker}}, person);
  run(world, 120);
  EXPECT_TRUE(near(hero.position(), {0, 436}, 0.2f));
  EXPECT_FALSE(crate.awake());

  world.add({.type = BodyType::Static, .position = {0, -500}},
            {.shape = Box{4000, 400}, .zone = Zone{.wind = {50, 0}, .drag = 3, .density = 100}});
  const Body raft = world.add({.position = {0, -710}, .mass = 10, .fixed_rotation = true}, {.shape = Box{400, 40}});
  hero.set_position({0, -754});
  run(world, 5);
  EXPECT_EQ(walk(world, hero, 0, 600), 0);
  // 80 kg displace 0.8 m², which under a raft of 4 m is 20 cm.
  EXPECT_NEAR(raft.position().y, -700, 0.5f);
  EXPECT_TRUE(near(hero.position() - raft.position(), {0, -44}, 0.1f));
  EXPECT_GT(raft.position().x, 400);
}

TEST(CharactersAndCrates, ASeesawGoesDownOnTheHeavierSide) {
  for (const float mass : {2.f, 50.f}) {
    World world(pixels);
    const Body plank = world.add({.mass = 1}, {.shape = Box{400, 10}, .friction = 2});
    world.add_joint({.b = plank, .limits = Limits{-0.3f, 0.3f}});
    world.add({.position = {-150, -25}, .mass = mass}, {.shape = Box{40, 40}, .friction = 2});
    const Body hero = world.add(
        {.type = BodyType::Arcade, .position = {150, -29}, .mass = 10, .arcade = {.character = walker}}, person);
    run(world, 180);
    EXPECT_NEAR(plank.angle(), mass < 10 ? 0.3f : -0.3f, 0.01f);
    EXPECT_TRUE(hero.arcade_status().grounded);
  }
}

class Controller : public ::testing::Test {
 protected:
  Controller() {
    add_block(world, {0, 550}, {1000, 100});
    hero = add_arcade(world, {0, 476}, person,
                      {.character = Character{.corner_correction = 6},
                       .platformer = Platformer{.wall_jump = {200, 400}, .ladders = ladder, .crouch_depth = 20}});
    world.step(dt);
  }

  /// Answers the height that its feet reached.
  float hold(const PlatformerInput& input, int steps) {
    hero.control(input);
    float highest = -1e9f;
    for (int i = 0; i < steps; ++i) {
      world.step(dt);
      highest = std::max(highest, 476 - hero.position().y);
    }
    return highest;
  }

  static constexpr Layers ladder = 2;
  World world{pixels};
  Body hero;
};

TEST_F(Controller, RunsUpAndStopsOnTime) {
  hold({.move = 1}, 3);
  EXPECT_NEAR(hero.velocity().x, 150, 0.01f);
  hold({.move = 1}, 4);
  EXPECT_EQ(hero.velocity().x, 300);
  hold({}, 4);
  EXPECT_EQ(hero.velocity().x, 0);
}

TEST_F(Controller, JumpsToItsHeightOrLessWhenLetGoAndOnlyOnceForOnePress) {
  EXPECT_NEAR(hold({.jump = true}, 70), 100, 0.05f);
  EXPECT_EQ(hold({.jump = true}, 30), 0);
  hold({}, 1);
  const float risen = hold({.jump = true}, 5);
  const float left = 0.4f * hero.velocity().y;
  EXPECT_NEAR(hold({}, 60), risen + left * left / (2 * 980), 1.5f);
}

TEST_F(Controller, AJumpCountsJustAfterALedgeAndJustBeforeLanding) {
  for (const int late : {5, 8}) {
    hero.set_position({490, 476});
    hero.set_velocity({});
    hold({}, 10);
    while (hero.arcade_status().grounded) hold({.move = 1}, 1);
    hold({.move = 1}, late);
    hold({.jump = true}, 1);
    EXPECT_EQ(hero.velocity().y < 0, late == 5);
  }
  // From 49 px it lands in the 19th step.
  for (const int early : {5, 8}) {
    hero.set_position({0, 427});
    hero.set_velocity({});
    hold({}, 19 - early);
    hold({.jump = true}, early + 2);
    EXPECT_EQ(hero.velocity().y < 0, early == 5);
  }
}

TEST_F(Controller, JumpsOffWallsAndPastCorners) {
  add_block(world, {22, 300}, {20, 400});
  hold({.move = 1, .jump = true}, 20);
  hold({.move = 1}, 1);
  hold({.move = 1, .jump = true}, 5);
  EXPECT_EQ(hero.velocity().x, -200);
  EXPECT_NEAR(hero.velocity().y, -400 + 5 * 980 * dt, 0.01f);

  add_block(world, {-300, 400}, {100, 40});
  for (const float overlap : {5.f, 7.f}) {
    hero.set_position({-238 - overlap, 476});
    hero.set_velocity({});
    hold({}, 10);
    EXPECT_NEAR(hold({.jump = true}, 70), overlap < 6 ? 100 : 32, 0.05f);
  }
}

TEST_F(Controller, ClimbsALadderOntoAPlatformAndDownAgain) {
  world.add({.type = BodyType::Static, .position = {0, 400}},
            {.shape = Box{30, 200}, .trigger = true, .layer = ladder});
  add_block(world, {0, 305}, {200, 10}, BodyType::Static, side::top);
  EXPECT_NEAR(hold({.up = true}, 30), 90, 0.01f);
  EXPECT_NEAR(hold({}, 30), 90, 0.01f);
  hold({.up = true}, 90);
  EXPECT_NEAR(hero.position().y, 276, 0.01f);
  EXPECT_TRUE(hero.arcade_status().grounded && !hero.arcade_status().climbing);
  hold({.down = true}, 80);
  hold({}, 2);
  EXPECT_NEAR(hero.position().y, 476, 0.01f);
  EXPECT_FALSE(hero.arcade_status().climbing);
}

TEST_F(Controller, GoesWithALadderThatMovesUnlessItLeavesItsRiders) {
  for (const BodyType type : {BodyType::Kinematic, BodyType::Dynamic}) {
    hero.set_position({0, 300});
    const Body rungs = world.add({.type = type, .position = {0, 300}, .mass = 1e6f, .gravity_scale = 0},
                                 {.shape = Box{30, 200}, .trigger = true, .layer = ladder});
    hold({.up = true}, 1);
    rungs.set_velocity({120, -60});
    hold({.up = true}, 9);
    hold({}, 51);
    EXPECT_TRUE(near(hero.position() - rungs.position(), {0, -30}, 0.05f));
    EXPECT_TRUE(near(rungs.position(), {120, 240}, 0.05f));
    rungs.set_carry_riders(false);
    hold({}, 20);
    EXPECT_FALSE(hero.arcade_status().climbing);
    rungs.remove();
  }
}

TEST_F(Controller, CrouchesThroughATunnelAndStandsOnlyWithHeadroom) {
  add_block(world, {100, 420}, {100, 100});
  hold({.move = 1}, 30);
  EXPECT_NEAR(hero.position().x, 38, 0.01f);
  hold({.move = 1, .down = true}, 30);
  hold({}, 10);
  EXPECT_TRUE(hero.arcade_status().crouching);
  EXPECT_EQ(hero.colliders()[0].bounds().min.y, 472);
  hold({.move = 1}, 60);
  EXPECT_FALSE(hero.arcade_status().crouching);
  EXPECT_EQ(hero.colliders()[0].bounds().min.y, 452);
}

TEST_F(Controller, JumpsWithAPebbleOnItsHead) {
  world.add({.position = {0, 448}, .mass = 0.001f}, {.shape = Box{8, 8}});
  hold({}, 5);
  EXPECT_GT(hold({.jump = true}, 40), 85);
}

TEST_F(Controller, DropsThroughALiftThatIsGoingDownAndLeavesItOutOfItsMask) {
  const Body lift = world.add({.type = BodyType::Kinematic, .position = {0, 5}},
                              {.shape = Box{200, 10}, .mask = 0, .solid_sides = side::top});
  hero.set_position({0, -24});
  hold({}, 2);
  lift.set_velocity({0, 200});
  hold({}, 5);
  hold({.jump = true, .down = true}, 30);
  EXPECT_GT(hero.position().y, lift.position().y);
}

TEST_F(Controller, LandsWhereItLeftAPlatformWhoseSpeedItKeeps) {
  const Body raft = add_block(world, {0, 305}, {60, 10}, BodyType::Kinematic);
  hero.set_arcade({.keep_platform_speed = true, .platformer = Platformer{}});
  hero.set_position({0, 276});
  hold({}, 2);
  raft.set_velocity({200, 0});
  hold({.jump = true}, 70);
  EXPECT_NEAR(hero.position().x, raft.position().x, 5);

  hero.set_position({0, 0});
  hero.set_velocity({});
  hold({}, 1);
  EXPECT_EQ(hero.position().x, 0);
}

TEST_F(Controller, CrouchesAsFarAsItCanAndStandsWhenTheControllerGoes) {
  hero.set_arcade({.platformer = Platformer{.crouch_depth = 100}});
  hold({.down = true}, 3);
  EXPECT_NEAR(hero.colliders()[0].bounds().min.y, 500, 0.2);
  hero.set_arcade({});
  EXPECT_FALSE(hero.arcade_status().crouching);
  EXPECT_NEAR(hero.colliders()[0].bounds().min.y, 452, 0.01);
}

TEST_F(Controller, DropsThroughAPlatformAndRewindsWithTheWorld) {
  add_block(world, {0, 425}, {200, 10}, BodyType::Static, side::top);
  hold({.jump = true}, 10);
  const Snapshot rising = world.snapshot();
  const float peak = hold({}, 60);
  world.restore(rising);
  EXPECT_EQ(hold({}, 60), peak);
  world.restore(rising);
  hold({.jump = true}, 60);
  EXPECT_NEAR(hero.position().y, 396, 0.01f);
  hold({}, 1);
  hold({.jump = true, .down = true}, 60);
  EXPECT_NEAR(hero.position().y, 476, 0.01f);
}

}  // namespace
}  // namespace carom::testing
