// Soft bodies against the theory of elasticity.
#include "matter/tank.hpp"

namespace carom::testing {
namespace {

TEST(SoftBody, ShortensUnderItsWeightByYoungsModulusWhateverTheMeshAndTheStepRate) {
  for (const auto& [spacing, hertz] : {std::pair{0.25f, 30}, {0.1f, 144}}) {
    World world(earth);
    add_ground(world);
    const SoftBody block = world.add_soft_body({.shape = Box{2, 1},
                                                .position = {0, 0.5f},
                                                .spacing = spacing,
                                                .material = {.stiffness = 100, .poisson = 0, .friction = 0}});
    for (int step = 0; step < 5 * hertz; ++step) world.step(1 / static_cast<float>(hertz));
    EXPECT_NEAR(1 - size_of(block).y, g / 200, 0.006f);
    EXPECT_FALSE(block.awake());
  }
}

TEST(SoftBody, WidensByPoissonsRatioAndCarriesALoad) {
  World world(earth);
  add_ground(world);
  const SoftBody block =
      world.add_soft_body({.shape = Box{1, 1},
                           .position = {0, 0.5f},
                           .material = {.density = 0.2f, .stiffness = 2000, .poisson = 0.5f, .friction = 0}});
  world.add({.position = {0, 1.1f}, .mass = 10, .fixed_rotation = true}, {.shape = Box{3, 0.2f}});
  // So heavy a lid bobs for a long time.
  Vec2 strain;
  for (int step = 0; step < 400; ++step) {
    world.step(dt);
    strain += (size_of(block) - Vec2{1, 1}) / 400;
  }
  EXPECT_TRUE(near(strain, {0.025f, -0.05f}, 0.005f));
}

TEST(SoftBody, KeepsItsMomentumAndSpinInFlight) {
  World world(space);
  const SoftBody jelly = world.add_soft_body({.shape = Box{2, 0.5f}, .velocity = {3, 1}, .angular_velocity = 1});
  run(world, 300);
  EXPECT_TRUE(near(jelly.position(), {15, 5}, 0.01f));
  EXPECT_NEAR(jelly.angular_velocity(), 1, 0.01f);
}

TEST(SoftBody, RecoversFromBeingCrushedUnlessItYields) {
  const auto height_after = [](float yield_strain) {
    World world(earth);
    add_ground(world);
    const SoftBody jelly = world.add_soft_body(
        {.shape = Box{1, 1}, .position = {0, 0.5f}, .material = {.friction = 0, .yield_strain = yield_strain}});
    const Body press =
        world.add({.type = BodyType::Kinematic, .position = {0, 1.6f}, .velocity = {0, -0.8f}}, {.shape = Box{9, 1}});
    run(world, 60);
    press.set_velocity({0, 3});
    run(world, 200);
    return size_of(jelly).y;
  };
  EXPECT_NEAR(height_after(0), 1, 0.03f);
  EXPECT_LT(height_after(0.05f), 0.6f);
}

TEST(SoftBody, DoesNotGoThroughAThinWallOrAnotherOneAtSpeed) {
  World world(space);
  world.add({.type = BodyType::Static}, {.shape = Segment{{5, -9}, {5, 9}}});
  const SoftMaterial rubber{.stiffness = 5000};
  const SoftBody shot = world.add_soft_body({.shape = Circle{0.5f}, .velocity = {40, 0}, .material = rubber});
  const SoftBody target = world.add_soft_body({.shape = Box{0.8f, 2}, .position = {3, 0}, .material = rubber});
  run(world, 60);
  EXPECT_LT(shot.position().x, target.position().x - 0.8f);
  EXPECT_LT(box_of(target.outlines()[0].points).max.x, 5);
}

TEST(SoftBody, ReboundsFromItsLikeFasterThanItsSpeedOfSound) {
  for (const float speed : {20.f, 30.f}) {
    World world(space);
    const SoftBody left = world.add_soft_body({.shape = Circle{0.5f}, .position = {-2, 0}, .velocity = {speed, 0}});
    const SoftBody right = world.add_soft_body({.shape = Circle{0.5f}, .position = {2, 0}, .velocity = {-speed, 0}});
    run(world, 120);
    EXPECT_GT(right.position().x - left.position().x, 0.95f) << speed;
  }
}

TEST(SoftBody, LeavesAnotherInWhichItIsMade) {
  for (const Vec2 offset : {Vec2{}, Vec2{0.2f, 0.1f}, Vec2{0.6f, 0}}) {
    World world(space);
    const SoftBody first = world.add_soft_body({.shape = Circle{0.5f}});
    const SoftBody second = world.add_soft_body({.shape = Circle{0.5f}, .position = offset});
    run(world, 180);
    EXPECT_GT(norm(second.position() - first.position()), 0.95f) << offset;
  }
}

TEST(SoftBody, DropsWhatSleptOnItWhenItGoes) {
  for (const bool is_removed : {true, false}) {
    World world(earth);
    add_ground(world);
    const SoftBody jelly = world.add_soft_body({.shape = Box{1, 1}, .position = {0, 0.5f}});
    const Body crate = world.add({.position = {0, 1.2f}}, {.shape = Box{0.8f, 0.3f}});
    run(world, 400);
    ASSERT_FALSE(crate.awake());
    is_removed ? jelly.remove() : jelly.set_position({9, 1});
    run(world, 60);
    EXPECT_NEAR(crate.position().y, 0.15f, 0.01f);
  }
}

TEST(SoftBody, ReboundsFromALineThatCrushesIt) {
  for (const float speed : {30.f, 80.f}) {
    World world(space);
    world.add({.type = BodyType::Static}, {.shape = Segment{{3, -5}, {3, 5}}});
    const SoftBody jelly = world.add_soft_body({.shape = Box{1, 1}, .velocity = {speed, 0}});
    run(world, 60);
    EXPECT_LT(jelly.position().x, 0) << speed;
  }
}

TEST(SoftBody, SleepsInAStack) {
  World world(earth);
  add_ground(world);
  for (const float y : {0.5f, 1.52f, 2.54f})
    world.add_soft_body({.shape = Box{1.5f, 1}, .position = {0, y}, .material = {.stiffness = 1000}});
  run(world, 1200);
  EXPECT_FALSE(world.soft_bodies()[2].awake());
  EXPECT_GT(world.soft_bodies()[2].position().y, 2.4f);
}

TEST(SoftBody, BearsACharacterWithoutThrowingIt) {
  for (const float mass : {1.f, 10.f}) {
    World world(earth);
    add_ground(world);
    world.add_soft_body({.shape = Box{3, 1}, .position = {0, 0.5f}, .material = {.stiffness = 1000}});
    const Body hero = world.add({.type = BodyType::Arcade,
                                 .position = {0, 1.52f},
                                 .mass = mass,
                                 .arcade = {.character = Character{}, .platformer = Platformer{}}},
                                {.shape = Box{0.6f, 1}});
    for (int step = 0; step < 600; ++step) {
      world.step(dt);
      ASSERT_NEAR(hero.position().y, 1.3f, 0.24f) << step;
    }
  }
}

TEST(SoftBody, SwellsWithPressure) {
  World world(space);
  const SoftBody balloon = world.add_soft_body({.shape = Circle{1}, .material = {.poisson = 0, .pressure = 6}});
  run(world, 200);
  // Its radius grows by the pressure over the modulus.
  EXPECT_NEAR(balloon.area() / balloon.mass(), 1.04f, 0.005f);
}

TEST(SoftBody, HoldsABodyThatIsAttachedAndTearsUnderTooMuch) {
  for (const float mass : {0.5f, 40.f}) {
    World world(earth);
    const SoftBody strap = world.add_soft_body(
        {.shape = Box{0.4f, 2}, .spacing = 0.1f, .material = {.stiffness = 1000, .tear_strain = 0.3f}});
    const Body load = world.add({.position = {0, -1}, .mass = mass}, {.shape = Box{0.5f, 0.2f}});
    strap.attach({}, {0, 1}, 0.25f);
    strap.attach(load, {0, -1}, 0.25f);
    const int tears = count(run(world, 180), EventType::Tear);
    if (mass < 1) {
      EXPECT_EQ(tears, 0);
      EXPECT_NEAR(load.position().y, -1.04f, 0.015f);
    } else {
      EXPECT_GT(tears, 0);
      EXPECT_LT(load.position().y, -10);
    }
  }
}

TEST(SoftBody, IsCutIntoPartsThatKeepItsMass) {
  World world(space);
  const SoftBody loaf = world.add_soft_body({.shape = Box{3, 1}, .velocity = {1, 0}, .spacing = 0.2f});
  const std::vector<SoftBodyId> parts = loaf.cut({0.6f, -2}, {0.6f, 2});
  ASSERT_EQ(parts.size(), 1U);
  const SoftBody heel = world.soft_body(parts[0]);
  EXPECT_NEAR(loaf.mass() + heel.mass(), 3, 1e-3f);
  EXPECT_NEAR(heel.mass(), 0.9f, 0.15f);
  run(world, 60);
  EXPECT_TRUE(near(heel.velocity(), {1, 0}, 0.05f));
}

TEST(SoftBody, PairsItsEntersAndExits) {
  World world(earth);
  const Body ground = add_ground(world);
  world.add({.type = BodyType::Static, .position = {0, 2}}, {.shape = Box{4, 0.2f}, .trigger = true});
  const SoftBody jelly = world.add_soft_body({.shape = Circle{0.4f}, .position = {0, 3}});
  const std::vector<Event> events = run(world, 400);
  EXPECT_GE(count(events, EventType::SoftEnter), 2);
  EXPECT_EQ(count(events, EventType::SoftEnter), count(events, EventType::SoftExit) + 1);
  ground.remove();
  EXPECT_EQ(count(run(world, 30), EventType::SoftExit), 1);
  EXPECT_LT(jelly.position().y, 0);
}

TEST(SoftBody, FloatsInWater) {
  World world(earth);
  add_tank(world, 3);
  const SoftBody raft =
      world.add_soft_body({.shape = Box{1.2f, 0.5f}, .position = {1.5f, 1.3f}, .material = {.density = 0.5f}});
  pour(world, {{0, 0}, {3, 1}}, {.spacing = 0.08f});
  run(world, 360);
  EXPECT_NEAR(raft.position().y, 1.1f, 0.06f);
}

TEST(SoftBody, RefusesWhatIsImpossible) {
  World world;
  EXPECT_TRUE(
      refuses(world, "poisson", [&] { world.add_soft_body({.shape = Box{1, 1}, .material = {.poisson = 1}}); }));
  EXPECT_TRUE(refuses(world, "shape", [&] { world.add_soft_body({.shape = Segment{{0, 0}, {1, 0}}}); }));
  EXPECT_TRUE(refuses(world, "nodes", [&] { world.add_soft_body({.shape = Box{900, 900}, .spacing = 0.1f}); }));
}

}  // namespace
}  // namespace carom::testing
