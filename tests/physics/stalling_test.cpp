// A motor that jams a body against the level gives way, and no other does.
#include "physics/bench_top.hpp"

namespace physics {
namespace {

class Stalling : public BenchTop {};
INSTANTIATE_TEST_SUITE_P(In, Stalling, all_settings, name_of);

TEST_P(Stalling, NoMotorDrivesAnArmThroughAWall) {
  for (const bool has_hand : {false, true}) {
    for (const float speed : {0.8f, 6.0f}) {
      reset();
      add_static({1.5f, -1}, {.shape = box(2, 0.2f)});
      const Body arm = add({.position = {1, 0}, .mass = 10}, {.shape = box(2, 0.2f)});
      const Joint hinge = world.add_joint({.b = arm, .anchor = {}, .motor = Motor{-speed}});
      if (has_hand) {
        const Body hand = add({.position = {2, 0}, .mass = 1}, {.shape = circle(0.15f)});
        world.add_joint({.type = JointType::Weld, .a = arm, .b = hand, .anchor = hand.position()});
      }
      run(4, [&] { ASSERT_GT(hinge.coordinate(), -0.55) << has_hand << ", " << speed; });
      hinge.set_motor(Motor{1});
      run(1);
      EXPECT_GT(hinge.coordinate(), 0.3) << has_hand << ", " << speed;
    }
  }
}

TEST_P(Stalling, NoCrankDrivesItsSliderIntoAWall) {
  reset(0);
  add_static({3.6f, 0}, {.shape = box(1, 4)});
  const Body crank = add({.position = {0, 0.25f}, .mass = 2}, {.shape = box(0.1f, 0.5f)});
  const Body slider = add({.position = {2.7f, 0}, .mass = 2}, {.shape = box(0.4f, 0.2f)});
  world.add_joint({.b = crank, .anchor = {}, .motor = Motor{-1}});
  world.add_joint({.type = JointType::Prismatic, .b = slider, .anchor = slider.position()});
  world.add_joint(
      {.type = JointType::Distance, .a = crank, .b = slider, .anchor = {0, 0.5f * u}, .anchor_b = slider.position()});
  // It touches at 2.9, and the stroke would take it to 3.25.
  run(4, [&] { ASSERT_LT(at(slider).x, 3); });
}

TEST_P(Stalling, ABodyWithoutThicknessIsNotJammedByItsWeight) {
  add_ground();
  const Body base = add({.position = {0, 0.25f}, .mass = 500}, {.shape = box(4, 0.5f)});
  base.add({.shape = Segment{{-u, 0}, {-u, u}}});
  const Body arm = add({.position = {1, 2}, .mass = 20}, {.shape = box(2, 0.2f)});
  const Joint hinge = world.add_joint({.a = base, .b = arm, .anchor = {0, 2 * u}, .motor = Motor{0.2f, 5000 * u * u}});
  run(3);
  EXPECT_NEAR(hinge.coordinate(), 0.6, 0.01);
}

TEST_P(Stalling, AnOverlapAcrossItsWayDoesNotStopAMotor) {
  for (const float friction : {0.0f, 0.5f}) {
    reset();
    add_static({-0.95f, 0}, {.shape = box(2, 100), .friction = friction});
    const Body lift = add({.position = {1, 0}, .mass = 30}, {.shape = box(2, 0.1f), .friction = friction});
    const Joint rail = world.add_joint(
        {.type = JointType::Prismatic, .b = lift, .anchor = lift.position(), .axis = {0, 1}, .motor = Motor{u}});
    run(2);
    EXPECT_NEAR(rail.coordinate() / u, 2, 0.02) << friction;
  }
}

TEST_P(Stalling, AJamLeavesTheOtherMotorsOfItsFigureAlone) {
  for (const float speed : {0.0f, 0.1f}) {
    reset();
    add_static({3, 1}, {.shape = box(1, 4)});
    const Body base = add({.position = {0, 1}, .mass = 100}, {.shape = box(1, 1)});
    const Body ram = add({.position = {1.5f, 1}, .mass = 5}, {.shape = box(1, 0.1f)});
    const Body arm = add({.position = {-1.5f, 3}, .mass = 20}, {.shape = box(2, 0.2f)});
    world.add_joint({.type = JointType::Weld, .b = base, .anchor = base.position()});
    world.add_joint({.type = JointType::Prismatic, .a = base, .b = ram, .anchor = {u, u}, .motor = Motor{0.5f * u}});
    const Joint hinge = world.add_joint({.a = base, .b = arm, .anchor = {-0.5f * u, 3 * u}, .motor = Motor{-speed}});
    run(6);
    EXPECT_NEAR(hinge.coordinate(), -6 * speed, 0.01);
    EXPECT_LT(at(ram).x, 2.1);
  }
}

}  // namespace
}  // namespace physics
