// Cables, and ropes against the level.
#include "matter/tank.hpp"

namespace carom::testing {
namespace {

TEST(Cable, HangsInACatenary) {
  World world(earth);
  // With a = 2, it is 2 a sinh(1) long and sags by a (cosh(1) - 1).
  const Cable cable = world.add_cable({.head = {.point = {-2, 0}}, .tail = {.point = {2, 0}}, .length = 4.701f});
  const Body middle = world.body(cable.links[cable.links.size() / 2]);
  float sag = 0;
  for (int step = 0; step < 300; ++step) {
    world.step(dt);
    sag -= middle.position().y / 300;
  }
  EXPECT_NEAR(sag, 1.086f, 0.02f);
}

TEST(Cable, CarriesAHundredTimesItsMassWithoutStretching) {
  World world(earth);
  const Body load = world.add({.position = {0, -5}, .mass = 100}, {.shape = Box{1, 1}});
  world.add_cable({.tail = {load}});
  run(world, 120);
  EXPECT_NEAR(load.position().y, -5, 0.01f);
}

TEST(Cable, RunsOverABeamAsInAtwoodsMachine) {
  World world(earth);
  world.add({.type = BodyType::Static}, {.shape = Circle{0.5f}, .friction = 0});
  const Body light = world.add({.position = {-0.52f, -4}, .mass = 2}, {.shape = Circle{0.2f}});
  const Body heavy = world.add({.position = {0.52f, -4}, .mass = 3}, {.shape = Circle{0.2f}});
  CableDef cable{.head = {light}, .tail = {heavy}, .link_length = 0.12f, .linear_density = 0.05f, .friction = 0};
  for (int i = 0; i <= 14; ++i) {
    const float angle = pi * static_cast<float>(i) / 14;
    cable.points.push_back(0.523f * Vec2{-std::cos(angle), std::sin(angle)});
  }
  world.add_cable(cable);
  run(world, 60);
  const float speed = g * 1 / 5.48f;
  EXPECT_NEAR(light.velocity().y, speed, 0.15f * speed);
  EXPECT_NEAR(light.position().y + heavy.position().y, -8, 0.05f);
}

TEST(Cable, PartsUnderTooMuch) {
  World world(earth);
  const Body load = world.add({.position = {0, -2}, .mass = 10}, {.shape = Box{0.5f, 0.5f}});
  world.add_cable({.tail = {load}, .break_force = 50});
  run(world, 60);
  EXPECT_LT(load.position().y, -5);
  EXPECT_TRUE(refuses(world, "length", [&] { world.add_cable({.tail = {.point = {3, 0}}, .length = 2}); }));
}

TEST(Rope, DrapesOverAPegThatIsSmallerThanALink) {
  World world(pixels);
  world.add({.type = BodyType::Static, .position = {135, 30}}, {.shape = Circle{10}});
  const Rope rope = world.add_rope({.tail = {.point = {300, 0}}, .straight = true, .mask = all_layers});
  RopeDef loose = rope.definition();
  loose.tail.loose = true;
  rope.set_definition(loose);
  run(world, 600);
  EXPECT_GT(rope.nodes().back().position.x, 120);
}

TEST(Rope, RidesAConveyor) {
  World world;
  world.add({.type = BodyType::Static, .position = {0, -0.5f}}, {.shape = Box{40, 1}, .surface_speed = 1});
  const Rope rope = world.add_rope(
      {.head = {.point = {0, 0.05f}}, .tail = {.point = {3, 0.05f}}, .straight = true, .mask = all_layers});
  RopeDef loose = rope.definition();
  loose.head.loose = loose.tail.loose = true;
  rope.set_definition(loose);
  run(world, 180);
  EXPECT_NEAR(rope.nodes()[0].position.x, 2.9f, 0.15f);
}

TEST(Rope, IsSweptAheadOfAFastThinWall) {
  World world(pixels);
  const Body wall =
      world.add({.type = BodyType::Kinematic, .position = {-100, 0}, .velocity = {900, 0}}, {.shape = Box{4, 2000}});
  const Rope rope = world.add_rope({.head = {.point = {200, 0}}, .segments = 5, .gravity = 0, .mask = all_layers});
  RopeDef loose = rope.definition();
  loose.head.loose = true;
  rope.set_definition(loose);
  run(world, 50);
  for (const RopeNode& node : rope.nodes()) EXPECT_GT(node.position.x, wall.position().x);
}

}  // namespace
}  // namespace carom::testing
