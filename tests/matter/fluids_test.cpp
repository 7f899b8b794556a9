// Water, thick liquids and sand against their formulas.
#include "matter/tank.hpp"

namespace carom::testing {
namespace {

TEST(Water, SloshesWithThePeriodOfLinearWaveTheory) {
  constexpr float width = 3;
  constexpr float depth = 1;
  World world({.gravity = {1, -g}});
  add_tank(world, width);
  const Fluid water = pour(world, {{0, 0}, {width, depth}}, {.spacing = 0.07f});
  run(world, 60);
  world.set_gravity({0, -g});
  std::vector<int> crossings;
  for (int step = 0, side = 1; step < 400 && crossings.size() < 5; ++step) {
    world.step(dt);
    if ((mean_of(water).position.x > width / 2) != (side > 0)) {
      crossings.push_back(step);
      side = -side;
    }
  }
  ASSERT_EQ(crossings.size(), 5U);
  // The depth that it has, which is whole particles less their compression.
  const float k = pi / width;
  const float period = 2 * pi / std::sqrt(g * k * std::tanh(k * 2 * mean_of(water).position.y));
  EXPECT_NEAR(static_cast<float>(crossings[4] - crossings[0]) * dt / 2, period, 0.05f * period);
}

TEST(Water, LeavesThroughASlotAsTorricelliAndKirchhoffSay) {
  constexpr float slot = 0.4f;
  World world(earth);
  for (const float side : {-1.f, 1.f})
    world.add({.type = BodyType::Static}, {.shape = Chain{{{side * slot / 2, 0}, {side * 1.5f, 0}, {side * 1.5f, 9}}}});
  const Layers drain = world.layer("drain");
  world.add({.type = BodyType::Static, .position = {0, -2}}, {.shape = Box{9, 3}, .trigger = true, .layer = drain});
  const Fluid water = pour(world, {{-1.5f, 0}, {1.5f, 2}}, {.spacing = 0.05f, .drains = drain});
  const std::size_t count = water.particles().size();
  const auto root_of_depth = [&] {
    return std::sqrt(static_cast<float>(water.particles_in(Box{3, 8}, {{0, 4}}).size()) * 0.05f * 0.05f / 3);
  };
  run(world, 30);
  const float before = root_of_depth();
  run(world, 90);
  // The jet contracts to pi / (pi + 2) of the slot.
  const float fall = pi / (pi + 2) * slot / 3 * std::sqrt(g / 2) * 1.5f;
  EXPECT_NEAR(before - root_of_depth(), fall, 0.15f * fall);
  EXPECT_GT(water.drained(), 0U);
  EXPECT_EQ(water.drained() + water.particles().size(), count);
}

TEST(Water, KeepsItsVolumeAtAnyStepRateAndThenSleepsUntilSomethingFallsIn) {
  for (const int hertz : {30, 144}) {
    World world(earth);
    add_tank(world, 1.5f);
    const Fluid water = pour(world, {{0, 0}, {1.5f, 1.5f}});
    for (int step = 0; step < 40 * hertz && water.awake(); ++step) world.step(1 / static_cast<float>(hertz));
    EXPECT_FALSE(water.awake());
    EXPECT_NEAR(mean_of(water).position.y, 0.75f, 0.03f);
    const Body cork = world.add({.position = {0.75f, 2}}, {.shape = Circle{0.3f}, .density = 0.3f});
    run(world, 150);
    EXPECT_GT(cork.position().y, 1.4f);
  }
}

TEST(Water, FloatsWhatIsLightAndLetsWhatIsHeavyLieOnTheBottom) {
  const auto height = [](float density, float start) {
    World world(earth);
    add_tank(world, 3);
    const Body crate = world.add({.position = {1.5f, start}}, {.shape = Box{1.2f, 0.5f}, .density = density});
    const Fluid water = pour(world, {{0, 0}, {3, 1}}, {.spacing = 0.07f});
    run(world, 420);
    EXPECT_TRUE(water.particles_in(Box{1.15f, 0.45f}, {crate.position(), crate.angle()}).empty());
    return crate.position().y;
  };
  EXPECT_NEAR(height(0.5f, 1.3f), 1.1f, 0.06f);
  EXPECT_NEAR(height(3, 1.3f), 0.25f, 0.02f);
  // It is flooded where it stands, and took the place of some water.
  EXPECT_NEAR(height(0.3f, 0.25f), 0.96f, 0.08f);
}

TEST(Water, DoesNotThrowABoatThatItIsFilledAround) {
  World world(earth);
  add_tank(world, 3);
  const Body boat = world.add(
      {.position = {1.9f, 2.13f}},
      {.shape = Polygon{{{-0.34f, -0.12f}, {0.3f, -0.12f}, {0.46f, 0.12f}, {-0.42f, 0.12f}}}, .density = 0.4f});
  pour(world, {{0, 0}, {3, 2.1f}}, {.spacing = 0.07f});
  run(world, 1);
  EXPECT_LT(norm(boat.velocity()), 0.3f);
}

TEST(Water, RisesGentlyOverGroundThatIsFilledUnderIt) {
  World world(earth);
  add_tank(world, 2);
  world.add({.type = BodyType::Static, .position = {1, -0.5f}}, {.shape = Box{4, 1}, .breakable = Breakable{}});
  const Fluid water = pour(world, {{0, 0}, {2, 1}});
  run(world, 60);
  world.fill(Box{4, 0.8f}, {{1, 0}});
  for (int step = 0; step < 240; ++step) {
    world.step(dt);
    ASSERT_LT(box_of(water.positions()).max.y, 1.6f) << step;
  }
  EXPECT_NEAR(mean_of(water).position.y, 0.9f, 0.1f);
}

TEST(Water, SharesItsMomentumWithWhatItHits) {
  World world(space);
  const Fluid water = world.add_fluid({});
  water.fill(Circle{0.8f}, {}, {4, 0});
  const Body plate = world.add({.position = {2, 0.3f}}, {.shape = Box{0.2f, 3}, .density = 4});
  run(world, 90);
  EXPECT_GT(plate.velocity().x, 1);
  EXPECT_TRUE(
      near(mass_of(water) * mean_of(water).velocity + plate.mass() * plate.velocity(), {4 * mass_of(water), 0}, 0.02f));
}

TEST(Water, StaysInAThinDrumThatSpinsOrIsThrownAbout) {
  for (const BodyType type : {BodyType::Kinematic, BodyType::Dynamic}) {
    World world(earth);
    add_ground(world);
    const Body drum =
        world.add({.type = type, .position = {0, 3}, .velocity = {6, 0}, .angular_velocity = 5, .mass = 3},
                  {.shape = Chain{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, true}});
    const Fluid water = pour(world, {{-0.9f, 2.1f}, {0.9f, 3}});
    run(world, 240);
    EXPECT_EQ(water.particles_in(Box{2, 2}, {drum.position(), drum.angle()}).size(), water.particles().size());
  }
}

TEST(Water, CrushedByAPistonNeitherLeaksNorKeepsBoiling) {
  World world(earth);
  add_tank(world, 1.5f);
  const Fluid water = pour(world, {{0, 0}, {1.5f, 1}});
  const Body piston =
      world.add({.type = BodyType::Kinematic, .position = {0.75f, 1.6f}, .velocity = {0, -0.8f}}, {.shape = Box{2, 1}});
  run(world, 60);
  piston.set_velocity({0, 1});
  run(world, 120);
  piston.set_velocity({});
  run(world, 180);
  EXPECT_EQ(water.particles_in(Box{1.5f, 2.4f}, {{0.75f, 1.2f}}).size(), 150U);
  EXPECT_NEAR(mean_of(water).position.y, 0.5f, 0.05f);
}

TEST(Water, BearsAHeavyLidWithoutThrowingIt) {
  for (const float mass : {3.f, 30.f}) {
    World world(earth);
    add_tank(world, 1);
    pour(world, {{0, 0}, {1, 1}});
    const Body lid =
        world.add({.position = {0.5f, 1.2f}, .mass = mass, .fixed_rotation = true}, {.shape = Box{0.98f, 0.3f}});
    for (int step = 0; step < 240; ++step) {
      world.step(dt);
      ASSERT_LE(lid.position().y, 1.21f) << step;
    }
    EXPECT_NEAR(lid.position().y, 1.13f, 0.04f);
  }
}

TEST(Fluids, LayerByDensity) {
  World world(earth);
  add_tank(world, 2);
  const Fluid oil = pour(world, {{0, 0}, {1, 1.6f}}, {.spacing = 0.08f, .density = 0.5f});
  const Fluid water = pour(world, {{1, 0}, {2, 1.6f}}, {.spacing = 0.08f});
  run(world, 420);
  const float kept = 1 - oil.definition().compression;
  EXPECT_NEAR(mean_of(water).position.y, 0.4f * kept, 0.1f);
  EXPECT_NEAR(mean_of(oil).position.y, 1.2f * kept, 0.1f);
}

TEST(ThickLiquid, RunsDownASlopeAtNusseltsSpeed) {
  constexpr float depth = 0.5f;
  for (const float viscosity : {0.2f, 1.f}) {
    World world({.gravity = {2, -g}});
    add_ground(world);
    const Fluid lava = pour(world, {{-6, 0}, {6, depth}}, {.spacing = 0.07f, .viscosity = viscosity});
    run(world, 100);
    const std::vector<FluidParticle> middle = lava.particles_in(Box{2, 4}, {});
    float speed = 0;
    for (const FluidParticle& particle : middle) speed += particle.velocity.x / static_cast<float>(middle.size());
    const float expected = 2 * depth * depth / (3 * viscosity);
    EXPECT_NEAR(speed, expected, 0.25f * expected) << viscosity;
  }
}

TEST(ThickLiquid, StandsInAPuddleAsDeepAsItsSurfaceTensionSays) {
  for (const float depth : {0.3f, 0.5f}) {
    World world(earth);
    add_ground(world);
    const Fluid mercury = pour(world, {{-1.5f, 0}, {1.5f, 0.4f}},
                               {.spacing = 0.06f, .viscosity = 0.01f, .surface_tension = g * depth * depth / 4});
    run(world, 240);
    EXPECT_NEAR(2 * mean_of(mercury).position.y, depth, 0.25f * depth);
  }
}

TEST(Sand, HeapsSteeperWithMoreFrictionAndBearsAStone) {
  float last_height = 0;
  for (const float friction : {0.3f, 0.9f}) {
    World world(earth);
    world.add({.type = BodyType::Static, .position = {0, -0.5f}}, {.shape = Box{50, 1}, .friction = 1});
    const Fluid sand =
        pour(world, {{-0.75f, 0}, {0.75f, 1.2f}}, {.kind = FluidKind::Sand, .spacing = 0.07f, .friction = friction});
    run(world, 300);
    EXPECT_GT(mean_of(sand).position.y, last_height + 0.05f);
    last_height = mean_of(sand).position.y;
    EXPECT_LT(norm(mean_of(sand).velocity), 0.005f);
  }
  World world(earth);
  add_tank(world, 3);
  pour(world, {{0, 0}, {3, 1}}, {.kind = FluidKind::Sand});
  const Body stone = world.add({.position = {1.5f, 1.3f}}, {.shape = Box{0.8f, 0.5f}, .density = 2});
  run(world, 240);
  EXPECT_GT(stone.position().y, 1);
}

TEST(Fluids, PourAtTheirSpoutsRateUpToTheirCapacity) {
  World world(earth);
  add_tank(world, 3);
  const Fluid water = world.add_fluid({.capacity = 300});
  water.set_spouts({{.position = {1, 2}, .velocity = {0, -3}, .width = 0.44f, .tag = 7}});
  run(world, 60);
  EXPECT_NEAR(mass_of(water), 0.44f * 3, 0.04f);
  EXPECT_EQ(water.particles()[0].tag, 7U);
  run(world, 120);
  EXPECT_NEAR(static_cast<double>(water.particles().size()), 298, 2);
}

TEST(Fluids, RefuseWhatIsImpossible) {
  World world;
  const Fluid water = world.add_fluid({.capacity = 10});
  EXPECT_TRUE(refuses(world, "spacing", [&] { world.add_fluid({.spacing = 0}); }));
  EXPECT_TRUE(refuses(world, "spacing", [&] { world.add_fluid({.spacing = 0.01f}); }));
  EXPECT_TRUE(refuses(world, "density", [&] { world.add_fluid({.density = -1}); }));
  EXPECT_TRUE(refuses(world, "position", [&] { water.add({{}, {{NAN, 0}}}); }));
  EXPECT_TRUE(refuses(world, "capacity", [&] { water.fill(Box{2, 2}, {}); }));
}

}  // namespace
}  // namespace carom::testing
