// Friction and drive joints, gears, racks, pulleys and slots, against mechanics.
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

/// Each case runs in both solvers: beyond its island's budget a joint is left to the lanes, and one that can break is
/// always solved directly.
class Machines : public ::testing::TestWithParam<bool> {
 protected:
  static Joint join(World& world, JointDef joint) {
    if (GetParam()) joint.break_force = 1e15f;
    return world.add_joint(joint);
  }
  static Body add_wheel(World& world, Vec2 axle, float inertia = 1) {
    const Body wheel = world.add({.position = axle, .mass = 1, .inertia = inertia}, {.shape = Circle{0.4f}});
    world.add_joint({.b = wheel});
    return wheel;
  }
  static void twist(World& world, Body body, float torque, int steps) {
    for (int step = 0; step < steps; ++step) {
      body.apply_torque(torque);
      world.step(dt);
    }
  }
};
INSTANTIATE_TEST_SUITE_P(Solved, Machines, ::testing::Bool(),
                         [](const auto& each) { return each.param ? "Directly" : "AsChosen"; });

TEST_P(Machines, FloorFrictionStopsASlideAfterVSquaredOverTwoAInAnyDirection) {
  for (const float angle : {0.0f, 0.3f, pi / 4, 2.0f, -1.2f}) {
    const Vec2 way{std::cos(angle), std::sin(angle)};
    World world(space);
    const Body crate = world.add({.velocity = 4 * way}, unit_box);
    join(world, {.type = JointType::Friction, .b = crate, .max_force = 2});
    run(world, 240);
    EXPECT_TRUE(near(crate.position(), 4 * way, 0.02f)) << angle;
    EXPECT_FALSE(crate.awake());
  }
}

TEST_P(Machines, FloorFrictionHoldsUpToItsForceInAnyDirection) {
  for (const float angle : {0.0f, 0.3f, pi / 4}) {
    for (const float force : {1.9f, 2.5f}) {
      const Vec2 way{std::cos(angle), std::sin(angle)};
      World world(space);
      const Body crate = world.add({}, unit_box);
      join(world, {.type = JointType::Friction, .b = crate, .max_force = 2});
      for (int step = 0; step < 120; ++step) {
        crate.apply_force(force * way);
        world.step(dt);
      }
      EXPECT_TRUE(near(crate.velocity(), 2 * std::max(force - 2, 0.0f) * way, 0.01f)) << angle << ' ' << force;
    }
  }
}

TEST_P(Machines, SlidingCrateIsSteeredByAForceThatCouldNotMoveItAtRest) {
  World world(space);
  const Body crate = world.add({.velocity = {20, 0}}, unit_box);
  join(world, {.type = JointType::Friction, .b = crate, .max_force = 2});
  for (int step = 0; step < 30; ++step) {
    crate.apply_force({0, 1});
    world.step(dt);
  }
  // Friction takes only 2 vy / vx of the 1 N.
  EXPECT_NEAR(crate.velocity().y, 0.487f, 0.005f);
}

TEST_P(Machines, FrictionBetweenTwoBodiesKeepsTheirMomentum) {
  World world(space);
  const Body sled = world.add({.mass = 3}, unit_box);
  const Body load = world.add({.velocity = {4, 0}}, unit_box);
  join(world, {.type = JointType::Friction, .a = sled, .b = load, .max_force = 5, .max_torque = 5});
  run(world, 120);
  EXPECT_TRUE(near(sled.velocity(), {1, 0}, 1e-3f));
  EXPECT_TRUE(near(load.velocity(), {1, 0}, 1e-3f));
}

TEST_P(Machines, DriveJointReachesItsVelocitiesAtItsBounds) {
  World world(space);
  const Body tank = world.add({.mass = 2, .inertia = 4}, unit_box);
  const Joint drive = join(world, {.type = JointType::Drive,
                                   .b = tank,
                                   .max_force = 10,
                                   .max_torque = 4,
                                   .velocity = {6, 8},
                                   .angular_velocity = -1.5f});
  run(world, 60);
  EXPECT_TRUE(near(tank.velocity(), {3, 4}, 0.02f));
  EXPECT_NEAR(tank.angular_velocity(), -1, 0.01f);
  EXPECT_NEAR(norm(drive.reaction_force()), 10, 0.05f);
  run(world, 90);
  EXPECT_TRUE(near(tank.velocity(), {6, 8}, 0.01f));
  EXPECT_NEAR(drive.speed(), -1.5f, 0.01f);
  drive.set_velocity({});
  drive.set_angular_velocity(0);
  run(world, 200);
  EXPECT_FALSE(tank.awake());
}

TEST_P(Machines, DriveJointWithSpringsTakesItsBodyToAPoseWithinItsForce) {
  World world(space);
  const Body hand = world.add({}, unit_box);
  const Joint servo = join(
      world,
      {.type = JointType::Drive, .b = hand, .spring = Spring{2, 1}, .linear_spring = Spring{2, 1}, .max_force = 20});
  servo.set_target({3, 4});
  servo.set_spring_target(4);
  run(world, 6);
  EXPECT_TRUE(near(hand.velocity(), {1.2f, 1.6f}, 0.02f));
  run(world, 600);
  EXPECT_TRUE(near(hand.position(), {3, 4}, 0.005f));
  EXPECT_NEAR(servo.coordinate(), 4, 0.005f);
}

TEST_P(Machines, WeldWithALinearSpringSagsByGOverOmegaSquaredAndStaysLevel) {
  World world(earth);
  const Body beam = world.add({.position = {1, 0}}, {.shape = Box{2, 0.2f}});
  join(world, {.type = JointType::Weld, .b = beam, .anchor = {0, 0}, .linear_spring = Spring{2, 1}});
  run(world, 240);
  EXPECT_TRUE(near(beam.position(), {1, -g / (16 * pi * pi)}, 0.002f));
  EXPECT_NEAR(beam.angle(), 0, 0.002f);
}

TEST_P(Machines, GearsShareATorqueAtAnyRatio) {
  for (const float ratio : {-50.0f, -2.0f, 0.02f, 1.0f, 3.7f}) {
    World world(space);
    const Body a = add_wheel(world, {0, 0});
    const Body b = add_wheel(world, {3, 0});
    const Joint gear = join(world, {.type = JointType::Gear, .a = a, .b = b, .ratio = ratio});
    twist(world, a, 5, 120);
    const float spin = 10 / (1 + ratio * ratio);
    EXPECT_NEAR(a.angular_velocity(), spin, 0.005f * spin) << ratio;
    EXPECT_NEAR(b.angular_velocity(), ratio * spin, 0.005f * std::abs(ratio) * spin) << ratio;
    EXPECT_NEAR(gear.coordinate(), 0, 0.002f) << ratio;
  }
}

TEST_P(Machines, ClockHandsAgreeAfterTwelveHundredTurns) {
  World world(space);
  const Body minutes = add_wheel(world, {0, 0});
  const Body hours = add_wheel(world, {3, 0});
  join(world, {.type = JointType::Gear, .a = minutes, .b = hours, .ratio = 1 / 12.f});
  const Joint arbor = minutes.joints()[0];
  arbor.set_motor(Motor{20 * pi, 1000});
  run(world, 7200);
  EXPECT_GT(arbor.coordinate(), 7500);
  EXPECT_NEAR(hours.joints()[0].coordinate(), arbor.coordinate() / 12, 0.002f);
}

TEST_P(Machines, GearFollowsAKinematicDriverAndChangesRatioWithoutAJump) {
  World world(space);
  const Body engine = world.add({.type = BodyType::Kinematic, .angular_velocity = 2});
  const Body wheel = add_wheel(world, {3, 0});
  const Joint gear = join(world, {.type = JointType::Gear, .a = engine, .b = wheel, .ratio = 3});
  run(world, 300);
  EXPECT_NEAR(wheel.angular_velocity(), 6, 0.01f);
  const float turned = wheel.joints()[0].coordinate();
  gear.set_ratio(-1);
  run(world, 60);
  EXPECT_NEAR(wheel.joints()[0].coordinate() - turned, -2, 0.02f);
}

TEST_P(Machines, GearWithLimitsHasBacklash) {
  World world(space);
  const Body a = add_wheel(world, {0, 0});
  const Body b = add_wheel(world, {3, 0});
  join(world, {.type = JointType::Gear, .a = a, .b = b, .limits = Limits{-0.5f, 0.5f}});
  a.set_angular_velocity(1);
  run(world, 25);
  EXPECT_EQ(b.angular_velocity(), 0);
  run(world, 30);
  EXPECT_NEAR(b.angular_velocity(), 0.5f, 0.01f);
}

TEST_P(Machines, RatchetFallsBackOnlyToItsLastTooth) {
  for (const float tooth : {0.0f, 0.4f}) {
    World world(space);
    const Body wheel = add_wheel(world, {0, 0});
    join(world, {.type = JointType::Gear, .b = wheel, .ratchet = true, .tooth = tooth});
    // A second each way takes it to 1 radian, where it stops.
    twist(world, wheel, 1, 60);
    twist(world, wheel, -1, 600);
    EXPECT_NEAR(wheel.angle(), tooth == 0 ? 1 : 0.8f, 0.01f);
    EXPECT_NEAR(wheel.angular_velocity(), 0, 1e-3f);
  }
}

TEST_P(Machines, FreewheelIsDrivenForwardAndCoastsOn) {
  World world(space);
  const Body pedals = world.add({.type = BodyType::Kinematic, .angular_velocity = 1});
  const Body wheel = add_wheel(world, {3, 0});
  join(world, {.type = JointType::Gear, .a = pedals, .b = wheel, .ratio = 3, .ratchet = true});
  run(world, 60);
  pedals.set_angular_velocity(-2);
  run(world, 60);
  EXPECT_NEAR(wheel.angular_velocity(), 3, 0.03f);
}

TEST_P(Machines, WeightOnARackFallsAtMGOverMPlusIOverRSquared) {
  World world(earth);
  const Body pinion = add_wheel(world, {0, 0}, 0.5f);
  const Body rack = world.add({.position = {0.6f, 1}, .mass = 2}, {.shape = Box{0.2f, 8}});
  world.add_joint({.type = JointType::Prismatic, .b = rack, .axis = {0, 1}});
  const Joint mesh = join(world, {.type = JointType::Rack,
                                  .a = rack,
                                  .b = pinion,
                                  .anchor = rack.position(),
                                  .anchor_b = pinion.position(),
                                  .axis = {0, 1},
                                  .ratio = -0.5f});
  run(world, 60);
  EXPECT_NEAR(rack.velocity().y, -g / 2, 0.02f);
  EXPECT_NEAR(pinion.angular_velocity(), -g, 0.05f);
  EXPECT_NEAR(mesh.speed(), g / 2, 0.02f);
}

JointDef pulley_between(Body a, Body b, float ratio) {
  return {.type = JointType::Pulley,
          .a = a,
          .b = b,
          .ratio = ratio,
          .ground_a = Vec2{a.position().x, 10},
          .ground_b = Vec2{b.position().x, 10}};
}

TEST_P(Machines, TackleAcceleratesByItsRatio) {
  for (const float ratio : {1.0f, 2.0f, 4.0f}) {
    World world(earth);
    const Body hand = world.add({.mass = 1}, unit_box);
    const Body load = world.add({.position = {3, 0}, .mass = 3}, unit_box);
    const Joint rope = join(world, pulley_between(hand, load, ratio));
    run(world, 30);
    const float rise = g * (ratio - 3) / (ratio * ratio + 3);
    EXPECT_NEAR(load.velocity().y, rise / 2, 0.01f) << ratio;
    EXPECT_NEAR(hand.velocity().y, -ratio * rise / 2, 0.02f) << ratio;
    EXPECT_NEAR(rope.coordinate(), rope.length(), 0.002f);
    EXPECT_NEAR(rope.reaction_force().y, 3 * (g + rise), 0.2f);
  }
}

TEST_P(Machines, PulleyRopeGoesSlackAndNeverPushes) {
  World world(space);
  const Body a = world.add({.velocity = {0, 2}}, unit_box);
  const Body b = world.add({.position = {3, 0}}, unit_box);
  join(world, pulley_between(a, b, 1));
  run(world, 60);
  EXPECT_TRUE(near(a.velocity(), {0, 2}));
  EXPECT_TRUE(near(b.position(), {3, 0}));
}

TEST_P(Machines, WeightThatReachesItsPulleyStopsTheOther) {
  World world(earth);
  const Body light = world.add({.position = {0, 8}, .mass = 1}, {.shape = Circle{0.2f}});
  const Body heavy = world.add({.position = {3, 8}, .mass = 20}, {.shape = Circle{0.2f}});
  join(world, pulley_between(light, heavy, 1));
  run(world, 300);
  EXPECT_TRUE(near(light.position(), {0, 10}, 0.02f));
  EXPECT_TRUE(near(heavy.position(), {3, 6}, 0.02f));
}

TEST_P(Machines, WeightThatArrivesFastAtItsPulleyDoesNotPassIt) {
  for (const float mass : {1.5f, 2.0f, 3.0f, 10.0f}) {
    for (const float start : {4.0f, 5.0f, 5.013f, 7.7f}) {
      World world(earth);
      const Body light = world.add({.position = {0, start}, .mass = 1}, {.shape = Circle{0.2f}});
      const Body heavy = world.add({.position = {3, 0}, .mass = mass}, {.shape = Circle{0.2f}});
      join(world, pulley_between(light, heavy, 1));
      for (int step = 0; step < 200; ++step) {
        world.step(dt);
        ASSERT_LT(light.position().y, 10.01f) << mass << ' ' << start;
        ASSERT_LT(heavy.velocity().y, 0.2f) << mass << ' ' << start;
      }
      EXPECT_NEAR(light.position().y, 10, 0.01f) << mass << ' ' << start;
    }
  }
}

TEST_P(Machines, WheelThatStrikesItsPawlDoesNotRebound) {
  for (const float spin : {-1.0f, -10.0f, -100.0f}) {
    World world(space);
    const Body wheel = add_wheel(world, {0, 0});
    join(world, {.type = JointType::Gear, .b = wheel, .ratchet = true});
    wheel.set_angular_velocity(spin);
    run(world, 120);
    EXPECT_NEAR(wheel.angle(), 0, 1e-3f) << spin;
    EXPECT_FALSE(wheel.awake()) << spin;
  }
}

TEST_P(Machines, PinSlidesDownItsSlotToTheEndAndTurnsFreely) {
  World world(earth);
  const Body bead = world.add({.angular_velocity = 3}, unit_box);
  const Joint slot = join(world, {.type = JointType::Slot, .b = bead, .axis = {4, -3}, .limits = Limits{0, 5}});
  run(world, 60);
  EXPECT_NEAR(slot.speed(), 0.6f * g, 0.02f);
  run(world, 60);
  EXPECT_TRUE(near(bead.position(), {4, -3}, 0.005f));
  EXPECT_NEAR(slot.angular_speed(), 3, 1e-3f);
  slot.set_motor(Motor{-1, 100});
  run(world, 60);
  EXPECT_NEAR(slot.coordinate(), 4, 0.02f);
}

TEST_P(Machines, SpringByStiffnessObeysHookeUnderAnyLoad) {
  for (const float mass : {0.1f, 10.0f, 300.0f}) {
    World world(earth);
    const Body load = world.add({.position = {0, -1}, .mass = mass}, unit_box);
    join(world, {.type = JointType::Distance,
                 .b = load,
                 .anchor = {0, 0},
                 .anchor_b = load.position(),
                 .spring = Spring{0, 1},
                 .stiffness = 2000});
    run(world, 400);
    EXPECT_NEAR(load.position().y, -1 - mass * g / 2000, 0.002f + 0.002f * mass * g / 2000) << mass;
  }
}

TEST_P(Machines, TorsionSpringSwingsAtTheRootOfKOverI) {
  World world(space);
  const Body arm = world.add({.position = {1, 0}, .mass = 2, .inertia = 1}, unit_box);
  const Joint hinge = join(world, {.b = arm, .anchor = {0, 0}, .spring_target = 0.2f, .stiffness = 3 * pi * pi});
  run(world, 60);
  EXPECT_NEAR(hinge.coordinate(), 0.4f, 0.004f);
}

TEST_P(Machines, SpringTargetPosesALimbAndWakesIt) {
  World world(space);
  const Body arm = world.add({.position = {1, 0}}, unit_box);
  const Joint hinge = join(world, {.b = arm, .anchor = {0, 0}, .spring = Spring{3, 1}});
  for (const float target : {2.0f, -4.0f}) {
    run(world, 200);
    ASSERT_FALSE(arm.awake());
    hinge.set_spring_target(target);
    run(world, 120);
    EXPECT_NEAR(hinge.coordinate(), target, 0.005f);
  }
}

}  // namespace
}  // namespace carom::testing
