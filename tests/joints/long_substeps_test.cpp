// An island that is solved directly takes fewer sub-steps while it moves smoothly. None of that may show.
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

constexpr float always_direct = 1e15f;

TEST(LongSubsteps, ABracedFrameFallsBesideALoneBody) {
  World world(earth);
  const Body lone = world.add({.position = {-5, 0}}, unit_box);
  const std::array corners{world.add({.position = {0, 0}}), world.add({.position = {2, 0}}),
                           world.add({.position = {1, 2}})};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    world.add_joint({.type = JointType::Distance, .a = corners[i], .b = corners[(i + 1) % corners.size()]});
  }
  run(world, 120);
  EXPECT_NEAR(corners[0].position().y, lone.position().y, 1e-4f);
}

// Its sub-steps shorten on the way down and lengthen on the way up, in every swing.
TEST(LongSubsteps, AWideSwingKeepsItsHeight) {
  World world(earth);
  const Body bar = world.add({.position = {1, 0}}, {.shape = Box{2, 0.1f}});
  world.add_joint({.b = bar, .anchor = {0, 0}, .break_force = always_direct});
  run(world, 1200);
  float highest = -1;
  for (int step = 0; step < 180; ++step) {
    world.step(dt);
    highest = std::max(highest, bar.position().y);
  }
  EXPECT_NEAR(highest, 0, 0.01f);
}

TEST(LongSubsteps, AFreeBobDoesNotClimbInAMinute) {
  World world(earth);
  const Body bob = world.add({.position = {1, 0}, .mass = 1}, {.shape = Circle{0.05f}});
  world.add_joint({.b = bob, .anchor = {0, 0}});
  float highest = -1;
  for (int step = 0; step < 3600; ++step) {
    world.step(dt);
    highest = std::max(highest, bob.position().y);
  }
  EXPECT_NEAR(highest, 0, 0.005f);
}

// The greatest torque is 2 kg x 9.8 m/s² x 1.5 m, or 29.4 N m.
TEST(LongSubsteps, BrakesThatAreJustStrongEnoughHoldAnArmLevel) {
  World world(earth);
  std::vector<Body> links;
  for (int i = 0; i < 10; ++i) {
    const float x = 0.3f * static_cast<float>(i);
    JointDef hinge{.anchor = {x, 0}, .motor = Motor{0, 31}};
    if (i > 0) hinge.a = links.back();
    hinge.b = links.emplace_back(world.add({.position = {x + 0.15f, 0}, .mass = 0.2f}, {.shape = Box{0.3f, 0.05f}}));
    world.add_joint(hinge);
  }
  run(world, 60);
  EXPECT_NEAR(links.back().position().y, 0, 0.01f);
}

TEST(LongSubsteps, AMotorThatStartsAtAStrokeLosesNoWay) {
  World world(space);
  const Body ram = world.add({}, unit_box);
  const Joint slider = world.add_joint(
      {.type = JointType::Prismatic, .b = ram, .axis = {1, 0}, .motor = Motor{0, 1e5f}, .break_force = always_direct});
  run(world, 10);
  slider.set_motor(Motor{3, 1e5f});
  run(world, 20);
  EXPECT_NEAR(ram.position().x, 3 * 20 * dt, 1e-3f);
}

TEST(LongSubsteps, AKickedLinkStaysOnItsHinges) {
  World world(earth);
  const Body upper = world.add({.position = {0, -0.5f}}, {.shape = Box{0.1f, 1}});
  const Body lower = world.add({.position = {0, -1.5f}}, {.shape = Box{0.1f, 1}});
  world.add_joint({.b = upper, .anchor = {0, 0}});
  world.add_joint({.a = upper, .b = lower, .anchor = {0, -1}});
  run(world, 10);
  lower.set_velocity({0, -20});
  world.step(dt);
  EXPECT_NEAR(lower.position().y, -1.5f, 1e-3f);
}

TEST(LongSubsteps, ATautBridgeWithBrakesComesToRest) {
  World world(earth);
  std::vector<Body> planks;
  for (int i = 0; i <= 120; ++i) {
    const auto x = static_cast<float>(i);
    JointDef hinge{.anchor = {x, 0}, .motor = Motor{0, 150}};
    if (i > 0) hinge.a = planks.back();
    if (i < 120)
      hinge.b = planks.emplace_back(world.add({.position = {x + 0.5f, 0}}, {.shape = Box{1, 0.2f}, .density = 25}));
    if (i == 120) std::swap(hinge.a, hinge.b);
    world.add_joint(hinge);
  }
  run(world, 2400);
  EXPECT_FALSE(planks[60].awake());
}

}  // namespace
}  // namespace carom::testing
