// Axis locks, sleep by hand, and dominance.
#include "carom/save.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

TEST(Locks, LockedBodyKeepsItsCoordinateExactlyUnderABlow) {
  World world(space);
  const Body paddle =
      world.add({.position = {0.3f, 0}, .velocity = {2, 0}, .lock_x = true}, {.shape = Box{0.2f, 2}, .friction = 0});
  const Body ball = world.add({.position = {-2, 0}, .velocity = {10, 0}, .mass = 50},
                              {.shape = Circle{0.2f}, .friction = 0, .restitution = 1});
  run(world, 30);
  EXPECT_EQ(paddle.position().x, 0.3f);
  EXPECT_EQ(paddle.velocity().x, 0);
  EXPECT_NEAR(ball.velocity().x, -10, 0.1f);
  EXPECT_TRUE(world.joints().empty() && paddle.joints().empty());
  EXPECT_EQ(world.statistics().joints, 0U);
}

TEST(Locks, BodyLockedAlongBothAxesCarriesALoadAndTurns) {
  World world(earth);
  const Body plank = world.add({.lock_x = true, .lock_y = true}, {.shape = Box{6, 0.2f}});
  const Body load = world.add({.position = {0, 0.6f}, .mass = 100}, unit_box);
  run(world, 30);
  EXPECT_NEAR(load.position().y, 0.6f, 0.005f);
  load.remove();
  plank.set_angular_velocity(1);
  run(world, 60);
  EXPECT_EQ(plank.position(), Vec2{});
  EXPECT_NEAR(plank.angle(), 1, 0.01f);
}

TEST(Locks, LockFollowsATeleportAndCanBeLifted) {
  World world(earth);
  const Body body = world.add({.lock_y = true}, unit_box);
  body.set_position({0, 5});
  run(world, 60);
  EXPECT_EQ(body.position().y, 5);
  body.set_lock_y(false);
  run(world, 60);
  EXPECT_NEAR(body.velocity().y, -g, 1e-3f);
}

TEST(Locks, KinematicAndArcadeBodiesDoNotTravelAlongALockedAxis) {
  for (const BodyType type : {BodyType::Kinematic, BodyType::Arcade}) {
    World world(earth);
    const Body body = world.add({.type = type, .velocity = {1, 1}, .lock_y = true}, unit_box);
    run(world, 60);
    EXPECT_TRUE(near(body.position(), {1, 0}));
  }
}

TEST(Locks, CharacterIsNotMovedAlongALockedAxisByALoadOrABlow) {
  World world(earth);
  const Body hero = world.add(
      {.type = BodyType::Arcade, .mass = 70, .arcade = {.character = Character{}}, .lock_x = true, .lock_y = true},
      unit_box);
  const Body load = world.add({.position = {0, 1}, .mass = 70}, {.shape = Box{0.5f, 1}});
  const Body ram = world.add({.position = {-3, -0.2f}, .velocity = {10, 0}, .mass = 700, .gravity_scale = 0},
                             {.shape = Circle{0.2f}});
  run(world, 300);
  EXPECT_EQ(hero.position(), Vec2{});
  EXPECT_NEAR(load.position().y, 1, 0.005f);
  EXPECT_TRUE(near(ram.velocity(), {}, 0.02f));
}

TEST(Locks, LockedBodyAndOneWithFloorFrictionWrapAroundTheWorld) {
  World world({.gravity = {}, .wrap_x = Limits{0, 10}});
  const Body body =
      world.add({.position = {9, 0}, .velocity = {3, 0}, .wrap = {WrapMode::World}, .lock_y = true}, unit_box);
  world.add_joint({.type = JointType::Friction, .b = body, .max_force = 1});
  run(world, 60);
  EXPECT_NEAR(body.position().x, 1.5f, 0.02f);
}

TEST(Sleep, BodyThatStartsAsleepHangsUntilItIsHit) {
  World world(earth);
  const Body crate = world.add({.position = {0, 5}, .awake = false}, unit_box);
  crate.add({.shape = Circle{0.2f}});
  EXPECT_FALSE(crate.awake());
  EXPECT_EQ(world.statistics().awake, 0U);
  run(world, 30);
  EXPECT_EQ(crate.position(), (Vec2{0, 5}));
  world.add({.position = {0, 6.2f}}, unit_box);
  run(world, 30);
  EXPECT_LT(crate.position().y, 4.8f);
}

TEST(Sleep, TowerThatStartsAsleepFallsWhenItsBaseIsRemoved) {
  World world(earth);
  add_ground(world);
  std::vector<Body> tower;
  for (int level = 0; level < 4; ++level)
    tower.push_back(world.add({.position = {0, 0.5f + static_cast<float>(level)}, .awake = false}, unit_box));
  run(world, 3);
  EXPECT_EQ(world.statistics().awake, 0U);
  tower[0].remove();
  run(world, 120);
  EXPECT_NEAR(tower[3].position().y, 2.5f, 0.01f);
}

TEST(Sleep, JointedBodiesStartAsleepOnlyIfAllOfThemDo) {
  for (const bool other_is_awake : {false, true}) {
    World world(earth);
    const Body a = world.add({.position = {1, 0}, .awake = false}, unit_box);
    const Body b = world.add({.position = {3, 0}, .awake = other_is_awake}, unit_box);
    world.add_joint({.b = a, .anchor = {0, 0}});
    world.add_joint({.a = a, .b = b, .anchor = {2, 0}});
    run(world, 30);
    EXPECT_EQ(a.awake(), other_is_awake);
    EXPECT_EQ(a.position() == (Vec2{1, 0}), !other_is_awake);
  }
}

TEST(Sleep, SleepByHandStopsAWholeIslandAndSurvivesASave) {
  World world(earth);
  add_ground(world);
  const Body base = world.add({.position = {0, 0.5f}, .velocity = {5, 0}}, unit_box);
  const Body top = world.add({.position = {0, 1.5f}, .velocity = {5, 0}}, unit_box);
  const Body apart = world.add({.position = {-9, 9}}, unit_box);
  run(world, 5);
  base.sleep();
  EXPECT_FALSE(top.awake());
  EXPECT_TRUE(apart.awake());
  const Vec2 place = top.position();
  World loaded;
  loaded.restore(load(save(world)));
  EXPECT_EQ(count(run(world, 20), EventType::Exit), 0);
  run(loaded, 20);
  EXPECT_EQ(top.position(), place);
  EXPECT_EQ(loaded.hash(), world.hash());
  base.apply_impulse({1, 0});
  EXPECT_TRUE(top.awake());
}

TEST(Sleep, IslandWithABodyThatCannotSleepIsLeftAlone) {
  World world(space);
  const Body a = world.add({.velocity = {1, 0}}, unit_box);
  const Body b = world.add({.position = {2, 0}, .velocity = {1, 0}, .can_sleep = false}, unit_box);
  world.add_joint({.type = JointType::Weld, .a = a, .b = b});
  const std::uint64_t before = world.hash();
  a.sleep();
  EXPECT_EQ(world.hash(), before);
}

TEST(Sleep, BodySleepsBelowItsOwnSpeed) {
  World world(space);
  const Body slow = world.add({.velocity = {0.4f, 0}, .sleep_speed = 0.5f}, unit_box);
  const Body fast = world.add({.position = {0, 5}, .velocity = {0.6f, 0}, .sleep_speed = 0.5f}, unit_box);
  const Body fussy = world.add({.position = {0, 9}, .velocity = {0.001f, 0}, .sleep_speed = 0.0005f}, unit_box);
  run(world, 60);
  EXPECT_FALSE(slow.awake());
  EXPECT_TRUE(fast.awake() && fussy.awake());
}

TEST(Dominance, DominantBodyPloughsOnAndIsNotMovedByABlow) {
  World world(space);
  const Body hero = world.add({.velocity = {2, 0}, .dominance = 1}, unit_box);
  const Body boulder = world.add({.position = {3, 0}, .velocity = {-5, 0}, .mass = 1000}, unit_box);
  run(world, 120);
  EXPECT_EQ(hero.velocity(), (Vec2{2, 0}));
  EXPECT_TRUE(near(boulder.velocity(), {2, 0}, 0.02f));
  EXPECT_NEAR(boulder.position().x - hero.position().x, 1, 0.03f);
}

TEST(Dominance, LoadRestsOnADominantBodyAndBothSleep) {
  World world(earth);
  add_ground(world);
  const Body base = world.add({.position = {0, 0.5f}, .dominance = 1}, unit_box);
  const Body load = world.add({.position = {0, 2}, .mass = 1e4f}, unit_box);
  run(world, 180);
  EXPECT_NEAR(load.position().y, 1.5f, 0.005f);
  EXPECT_FALSE(base.awake() || load.awake());
  base.set_velocity({20, 0});
  run(world, 120);
  EXPECT_NEAR(load.position().y, 0.5f, 0.25f);
  EXPECT_TRUE(refuses(world, "dominance", [&] { base.set_dominance(5000); }));
}

}  // namespace
}  // namespace carom::testing
