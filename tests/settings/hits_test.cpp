// Hit events.
#include "carom/clock.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

std::vector<float> hit_speeds(World& world, int steps) {
  std::vector<float> speeds;
  for (const Event& event : run(world, steps)) {
    if (event.type == EventType::Hit) speeds.push_back(event.speed);
  }
  return speeds;
}

TEST(Hits, OneLandingIsOneHitAtTheSpeedOfTheFallInEverySolver) {
  for (const bool direct : {false, true}) {
    for (float height = 0.5f; height < 5; height += 0.13f) {
      World world(earth);
      add_ground(world);
      const Body crate = world.add({.position = {0, 0.5f + height}}, unit_box);
      if (direct) world.add_joint({.type = JointType::Prismatic, .b = crate, .axis = {0, 1}, .break_force = 1e9f});
      const std::vector<float> speeds = hit_speeds(world, 120);
      ASSERT_EQ(speeds.size(), 1U) << height << ' ' << direct;
      EXPECT_NEAR(speeds[0], std::sqrt(2 * g * height), 0.1f) << height << ' ' << direct;
    }
  }
}

TEST(Hits, HingedPlankThatAlreadyTouchesLandsAtTheRootOfThreeGL) {
  World world(earth);
  add_ground(world);
  const Body plank = world.add({.position = {0.1f, 2}, .angular_velocity = -0.3f}, {.shape = Box{0.2f, 4}});
  world.add_joint({.b = plank, .anchor = {0.2f, 0}});
  plank.set_velocity({0.6f, 0.03f});
  const std::vector<float> speeds = hit_speeds(world, 120);
  ASSERT_EQ(speeds.size(), 1U);
  // Its centre falls by 1.9 m, and it had a little speed.
  EXPECT_NEAR(speeds[0], 4 * std::sqrt(2 * g * 1.9f / 5.347f + 0.09f), 0.1f);
}

TEST(Hits, RestingRollingSlidingAndRidingAreNoHits) {
  World world(earth);
  add_ground(world);
  for (int level = 0; level < 5; ++level) world.add({.position = {-20, 0.5f + static_cast<float>(level)}}, unit_box);
  world.add({.position = {0, 0.5f}, .velocity = {20, 0}}, {.shape = Circle{0.5f}});
  world.add({.position = {-50, 0.5f}, .velocity = {-15, 0}}, unit_box);
  world.add({.type = BodyType::Kinematic, .position = {0, 20}, .velocity = {0, 5}}, {.shape = Box{4, 1}});
  world.add({.position = {0, 21}, .velocity = {0, 5}}, unit_box);
  EXPECT_TRUE(hit_speeds(world, 180).empty());
}

TEST(Hits, ThresholdIsTheWorldsAndScalesWithItsUnits) {
  for (const float speed : {90.0f, 110.0f}) {
    World world({.units_per_meter = 100, .gravity = {}});
    world.add({.velocity = {speed, 0}}, {.shape = Circle{10}});
    world.add({.position = {50, 0}}, {.shape = Circle{10}});
    World tolerant = world.fork();
    tolerant.set_hit_speed(120);
    EXPECT_EQ(hit_speeds(world, 60).size(), speed > 100 ? 1U : 0U);
    EXPECT_TRUE(hit_speeds(tolerant, 60).empty());
    EXPECT_TRUE(refuses(world, "speed", [&] { world.set_hit_speed(-1); }));
  }
}

TEST(Hits, CrateOnTwoTilesAndAnArcadeBodyEachHitOnce) {
  for (const BodyType type : {BodyType::Dynamic, BodyType::Arcade}) {
    World world(earth);
    world.add({.type = BodyType::Static},
              {.shape = Tilemap{.cell_size = {1, 1}, .columns = 4, .cells = {1, 1, 1, 1}, .tiles = {{}}}});
    world.add({.type = type, .position = {2, 3}}, {.shape = Box{1.5f, 1}});
    EXPECT_EQ(hit_speeds(world, 120).size(), 1U);
  }
}

TEST(Hits, BallAndCharacterMakeOneHit) {
  World world(earth);
  add_ground(world);
  world.add({.type = BodyType::Arcade, .position = {0, 1}, .mass = 70, .arcade = {.character = Character{}}},
            {.shape = Box{1, 2}});
  world.add({.position = {-3, 1.2f}, .velocity = {10, 0}, .gravity_scale = 0},
            {.shape = Circle{0.2f}, .restitution = 0.5f});
  const std::vector<float> speeds = hit_speeds(world, 40);
  ASSERT_EQ(speeds.size(), 1U);
  EXPECT_NEAR(speeds[0], 10, 0.1f);
}

TEST(Hits, ImpulseIsTheWholeBlowWheneverInTheStepItLands) {
  for (const BodyDef& target : {BodyDef{.mass = 70}, BodyDef{.mass = 70, .lock_x = true},
                                BodyDef{.type = BodyType::Arcade, .mass = 70, .arcade = {.character = Character{}}}}) {
    for (float start = 2; start < 2.34f; start += 0.02f) {
      World world(space);
      world.add(target, unit_box);
      const Body ball = world.add({.position = {-start, 0}, .velocity = {20, 0}, .mass = 1}, {.shape = Circle{0.05f}});
      float impulse = 0;
      for (const Event& event : run(world, 10)) impulse += event.type == EventType::Hit ? event.impulse : 0;
      EXPECT_NEAR(impulse, 20 - ball.velocity().x, 0.5f) << start;
    }
  }
}

TEST(Hits, BodyThatGoesOnCrushingAnotherHitsItOnce) {
  World world(earth);
  add_ground(world);
  const Body crate = world.add({.position = {0, 0.5f}}, unit_box);
  const Body press = world.add({.position = {0, 1.7f}, .dominance = 1}, unit_box);
  int hits = 0;
  for (const Event& event : run(world, 25))
    hits += event.type == EventType::Hit && event.seen_from(crate) && event.seen_from(press) ? 1 : 0;
  EXPECT_EQ(hits, 1);
}

TEST(Breaks, ReportTheLoadAtAnyStepRate) {
  for (const float rate : {30.0f, 60.0f, 240.0f}) {
    for (const float load : {124.0f, 126.0f, 251.0f, 501.0f, 1000.0f}) {
      World world(space);
      const Body body = world.add({.mass = 10}, unit_box);
      world.add_joint({.type = JointType::Weld, .b = body, .break_force = 100});
      body.apply_force({load, 0});
      world.step(1 / rate);
      ASSERT_EQ(world.events(EventType::JointBreak).size(), 1U);
      EXPECT_NEAR(world.events(EventType::JointBreak)[0].force.x, -load, 0.01f * load) << rate;
    }
  }
}

TEST(Hits, ReachTheClock) {
  World world(earth);
  add_ground(world);
  world.add({.position = {0, 0.7f}}, unit_box);
  Clock clock;
  int hits = 0;
  for (int frame = 0; frame < 10; ++frame) {
    clock.advance(world, 0.05f);
    hits += count({clock.events().begin(), clock.events().end()}, EventType::Hit);
  }
  EXPECT_EQ(hits, 1);
}

}  // namespace
}  // namespace carom::testing
