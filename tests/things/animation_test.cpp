// Paths, tweens and wobbles.
#include "support/reference.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

float degrees_apart(float angle, float degrees) { return std::abs(std::remainder(angle * 180 / pi - degrees, 360.f)); }

Body add_awake_body(World& world, Vec2 position = {}) {
  return world.add({.type = BodyType::Kinematic, .position = position});
}

TEST(Path, IsFollowedAsRecorded) {
  for (const std::string name : {"open_sharp", "open_smooth70", "loop_sharp", "loop_smooth70"}) {
    World world(pixels);
    const Body body = add_awake_body(world, {900, 900});
    const Animation path = world.add_path({.body = body,
                                           .points = {{0, 0}, {200, 0}, {200, 0}, {200, 120}, {50, 200}},
                                           .speed = 250,
                                           .end = name.starts_with("loop") ? PathEnd::Loop : PathEnd::Stop,
                                           .smoothing = name.ends_with("70") ? 70.f : 0.f,
                                           .rotate = true,
                                           .tag = 7});
    for (const ReferenceRow& row : reference("path", name)) {
      while (world.step_count() < row.whole("step")) world.step(dt);
      EXPECT_TRUE(near(body.position(), row.vector(), 0.01f)) << name << row.text("step");
      EXPECT_LT(degrees_apart(body.angle(), row.number("rotation")), 0.01) << name << row.text("step");
      ASSERT_EQ(world.events().size(), row.text("events") == "-" ? 0U : 1U) << name << row.text("step");
      if (world.events().empty()) continue;
      EXPECT_EQ(world.events(EventType::AnimationEnd)[0].animation, path.id());
      EXPECT_EQ(world.events()[0].tag, 7U);
      EXPECT_FALSE(path.exists());
    }
  }
}

TEST(Path, GoesThereAndBackFacingTheWayAndPauses) {
  World world;
  const Body body = add_awake_body(world);
  const Animation path = world.add_path(
      {.body = body, .points = {{0, 0}, {4, 0}}, .speed = 2, .end = PathEnd::Yoyo, .rotate = true, .start = 1});
  EXPECT_TRUE(near(body.position(), {1, 0}));
  EXPECT_TRUE(near(body.to_world({0, 1}), {2, 0}));
  run(world, 120);
  EXPECT_TRUE(near(body.to_world({0, 1}), {2, 0}));
  EXPECT_TRUE(near(body.velocity(), {-2, 0}, 1e-3f));
  EXPECT_NEAR(path.progress(), 0.75, 1e-5);
  path.set_time_scale(0);
  run(world, 60);
  EXPECT_TRUE(near(body.position(), {3, 0}));
}

TEST(Path, CarriesACrateAndPushesAnother) {
  World world(earth);
  add_ground(world);
  const Body cart = world.add({.type = BodyType::Kinematic}, {.shape = Box{4, 1}, .friction = 1});
  world.add_path({.body = cart, .points = {{0, 0.5f}, {6, 0.5f}}});
  const Body rider = world.add({.position = {0, 1.5f}}, unit_box);
  const Body blocker = world.add({.position = {4, 0.5f}}, unit_box);
  EXPECT_EQ(count(run(world, 420), EventType::AnimationEnd), 1);
  EXPECT_EQ(cart.position(), (Vec2{6, 0.5f}));
  EXPECT_EQ(cart.velocity(), Vec2{});
  EXPECT_TRUE(near(rider.position(), {6, 1.5f}, 0.05f));
  EXPECT_NEAR(blocker.position().x, 8.6, 0.1);
}

TEST(Path, IsRelativeToTheParentForEveryTypeOfBody) {
  for (const BodyType type : {BodyType::Kinematic, BodyType::Static, BodyType::None}) {
    for (const BodyType parent_type : {BodyType::Kinematic, BodyType::None}) {
      World world;
      const Body ship = world.add({.type = parent_type, .angle = pi / 2, .scale = {2, 2}});
      const Body body = world.add({.type = type, .parent = ship}, unit_box);
      world.add_path({.body = body, .points = {{0, 0}, {5, 0}}});
      world.add_tween({.body = ship, .x = 10, .duration = 2});
      run(world, 60);
      EXPECT_TRUE(near(body.position(), {5, 2}, 1e-3f)) << static_cast<int>(type) << static_cast<int>(parent_type);
    }
  }
}

TEST(Path, CrossesTheSeamAtItsOwnSpeedAsATweenDoes) {
  // The faster one goes more than half way round in each step.
  for (const float speed : {-3.f, 7.f, 400.f}) {
    for (const bool tween : {false, true}) {
      World world({.wrap_x = Limits{0, 10}});
      const Body body =
          world.add({.type = BodyType::Kinematic, .position = {2, 0}, .wrap = {WrapMode::World}}, unit_box);
      if (tween) {
        world.add_tween({.body = body, .x = 2 + 2 * speed, .duration = 2});
      } else {
        world.add_path({.body = body, .points = {{2, 0}, {2 + 2 * speed, 0}}, .speed = std::abs(speed)});
      }
      for (int step = 1; step <= 120; ++step) {
        world.step(dt);
        ASSERT_NEAR(body.velocity().x, speed, 0.02) << step;
        ASSERT_NEAR(body.position().x, 5, 5);
        ASSERT_NEAR(std::remainder(body.position().x - 2 - speed * dt * static_cast<float>(step), 10), 0, 1e-3);
      }
    }
  }
}

TEST(Tween, CarriesAnArcadeRiderAndMovesAnArcadeBody) {
  World world(earth);
  const Body lift = world.add({.type = BodyType::Kinematic}, {.shape = Box{3, 1}});
  const Body rider = world.add({.type = BodyType::Arcade, .position = {0, 1}}, unit_box);
  const Body ghost = world.add({.type = BodyType::Arcade, .position = {0, 9}, .gravity_scale = 0}, unit_box);
  world.add_tween({.body = lift, .x = 4, .y = -3, .duration = 1, .delay = 0.1f, .easing = Easing::InOut});
  world.add_tween({.body = ghost, .x = 4});
  EXPECT_EQ(count(run(world, 80), EventType::LoseSupport), 0);
  EXPECT_TRUE(near(rider.position(), {4, -2}, 1e-3f));
  EXPECT_EQ(ghost.position(), (Vec2{4, 9}));
}

TEST(Path, HoldsAnArcadeBodyAgainstGravity) {
  World world;
  const Body bat = world.add({.type = BodyType::Arcade}, unit_box);
  world.add_path({.body = bat, .points = {{0, 5}, {10, 5}}, .speed = 2});
  run(world, 240);
  EXPECT_TRUE(near(bat.position(), {8, 5}, 1e-3f));
  EXPECT_NEAR(bat.velocity().y, 0, 1e-4);
}

TEST(Tween, JumpsBackForItsNextRunWithoutSweeping) {
  World world;
  const Body pusher = world.add({.type = BodyType::Kinematic}, unit_box);
  world.add_tween({.body = pusher, .x = 6, .duration = 0.51f, .easing = Easing::Linear, .runs = 0});
  for (int step = 0; step < 100; ++step) {
    world.step(1 / 60.f);
    ASSERT_NEAR(pusher.velocity().x, 6 / 0.51, 0.01) << step;
  }
}

TEST(Path, LeavesASawSpinning) {
  World world;
  const Body saw = world.add({.type = BodyType::Kinematic, .angular_velocity = 1});
  world.add_path({.body = saw, .points = {{0, 0}, {1, 0}}});
  run(world, 120);
  EXPECT_NEAR(saw.angle(), 2, 1e-3);
  EXPECT_TRUE(near(saw.position(), {1, 0}));
}

TEST(Easing, HasTheRecordedValues) {
  for (const ReferenceRow& row : reference("easing")) {
    int easing = 0;
    for (const char* name : {"linear", "easeIn", "easeOut", "easeInOut", "bounce", "elastic"})
      EXPECT_NEAR(ease(static_cast<Easing>(easing++), row.number("t")), row.number(name), 1e-6) << name;
  }
  EXPECT_EQ(ease(Easing::Elastic, 3), 1);
  EXPECT_EQ(ease(Easing::Bounce, -1), 0);
}

TEST(Tween, TakesOverFromAVelocityAndHandsBackAsRecorded) {
  World world(pixels);
  const Body body = world.add({.type = BodyType::Kinematic, .position = {10, 0}, .velocity = {60, 0}});
  world.add_tween(
      {.body = body, .x = 310, .angle = 2.5f * pi, .duration = 0.5f, .delay = 0.125f, .easing = Easing::InOut});
  for (const ReferenceRow& row : reference("tween")) {
    world.step(dt);
    EXPECT_NEAR(body.position().x, row.number("x"), 0.01) << row.text("step");
    EXPECT_LT(degrees_apart(body.angle(), row.number("rotation")), 0.01) << row.text("step");
    EXPECT_EQ(world.events().size(), row.text("events") == "-" ? 0U : 1U) << row.text("step");
  }
}

TEST(Tween, RepeatsAndYoyos) {
  for (const bool yoyo : {false, true}) {
    World world;
    const Body body = add_awake_body(world);
    const Animation tween = world.add_tween({.body = body, .y = 4, .duration = 1, .runs = 4, .yoyo = yoyo});
    EXPECT_TRUE(run(world, 75).empty());
    EXPECT_NEAR(body.position().y, yoyo ? 3 : 1, 1e-4);
    EXPECT_NEAR(tween.progress(), yoyo ? 0.75 : 0.25, 1e-5);
    EXPECT_TRUE(run(world, 164).empty());
    EXPECT_EQ(run(world, 1).size(), 1U);
    EXPECT_EQ(body.position().y, yoyo ? 0 : 4);
  }
}

TEST(Tween, CombinesWithOthersAndTheLaterWins) {
  World world;
  const Body body = world.add({.type = BodyType::Kinematic}, unit_box);
  const Animation first = world.add_tween({});
  world.add_tween({.body = body, .x = 1, .y = 2, .duration = 1});
  first.remove();
  world.add_tween({.body = body, .x = 7, .duration = 1});
  world.add_tween({.body = body, .scale = Vec2{-1, 3}, .duration = 1});
  EXPECT_EQ(count(run(world, 60), EventType::AnimationEnd), 3);
  EXPECT_EQ(body.position(), (Vec2{7, 2}));
  EXPECT_EQ(body.scale(), (Vec2{-1, 3}));
}

TEST(Tween, WithoutADurationEndsAtOnceAndWithoutItsBodyEndsQuietly) {
  World world;
  const Body body = add_awake_body(world);
  world.add_tween({.body = body, .x = 3, .duration = 0});
  const Animation slow = world.add_tween({.body = body, .y = 3, .runs = 0});
  EXPECT_EQ(run(world, 1).size(), 1U);
  EXPECT_EQ(body.position().x, 3);
  body.remove();
  EXPECT_TRUE(run(world, 1).empty());
  EXPECT_FALSE(slow.exists());
}

TEST(Wobble, MovesAsRecordedAndIsUndoneWhenRemoved) {
  World world(pixels);
  const std::array bodies{add_awake_body(world, {100, 200}),
                          world.add({.type = BodyType::None, .position = {100, 200}})};
  const std::array wobbles{world.add_wobble({.body = bodies[0]}), world.add_wobble({.body = bodies[1]})};
  const std::vector<ReferenceRow> rows = reference("idle");
  for (unsigned step = 1; step <= 121; ++step) {
    if (step == 121) {
      for (const Animation wobble : wobbles) wobble.remove();
    }
    world.step(dt);
    for (const ReferenceRow& row : rows) {
      if (row.whole("step") != step) continue;
      const Body body = bodies[row.whole("sprite_index")];
      EXPECT_TRUE(near(body.position(), row.vector(), 0.01f)) << step;
      EXPECT_LT(degrees_apart(body.angle(), row.number("rotation")), 0.01) << step;
    }
  }
}

TEST(Animation, RefusesWhatCannotBePlayed) {
  World world;
  const Body body = add_awake_body(world), crate = world.add({});
  EXPECT_TRUE(refuses(world, "two that differ", [&] { world.add_path({.body = body, .points = {{1, 1}, {1, 1}}}); }));
  EXPECT_TRUE(refuses(world, "dynamic", [&] { world.add_path({.body = crate, .points = {{1, 1}, {2, 1}}}); }));
  EXPECT_TRUE(refuses(world, "duration", [&] { world.add_tween({.duration = -1}); }));
  EXPECT_TRUE(refuses(world, "duration", [&] { world.add_tween({.duration = 0, .runs = 0}); }));
  EXPECT_TRUE(refuses(world, "runs", [&] { world.add_tween({.runs = -1}); }));
  EXPECT_TRUE(refuses(world, "no body", [&] { world.add_tween({.x = 1}); }));
  EXPECT_TRUE(refuses(world, "no body", [&] { world.add_wobble({}); }));
}

}  // namespace
}  // namespace carom::testing
