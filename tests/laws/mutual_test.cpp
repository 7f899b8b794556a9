// Mutual: whatever pushes is pushed back, so nothing within a closed system moves its centre of mass.
#include "laws/families.hpp"

namespace laws {
namespace {

/// Runs, and answers how far the centre of mass strayed from the straight line that its momentum gave it.
float stray_of_center(Trial& trial, float seconds) {
  const Totals start = trial.totals();
  return trial.greatest(
      seconds, [&] { return norm(trial.totals().center - start.center - trial.time() * start.momentum / start.mass); });
}

class Mutual : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Of, Mutual,
                         testing::Values(Family{"driven_vehicles", driven_vehicle}, Family{"walkers", walking_walker}),
                         testing::PrintToStringParamName());

TEST_P(Mutual, MotorsInSpaceNeitherMoveNorSpinTheWhole) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene = set_free(GetParam().draw(dice));
    scene.gravity = {};
    Trial trial(scene, setting);
    EXPECT_LT(stray_of_center(trial, 2), 2 * millimeter);
    // The angular momentum stays 0: what is left would not turn the whole by half a degree in a second.
    const Totals end = trial.totals();
    EXPECT_NEAR(end.angular_momentum / end.inertia / degree, 0, 0.5f);
  });
}

TEST_P(Mutual, MachineOnARaftPushesItBack) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene = set_free(GetParam().draw(dice));
    const float mass = Trial(scene, setting).totals().mass;
    // The raft slides on a rail, which takes no force along it.
    const Index raft = scene.add({.position = {0, -0.25f}, .mass = mass * dice.spread(0.5f, 5)},
                                 {.shape = Box{40, 0.5f}, .friction = 1});
    scene.join(the_world, raft, {.type = JointType::Prismatic, .anchor = {0, -0.25f}});
    Trial trial(scene, setting);
    const float start = trial.totals().center.x;
    EXPECT_LT(trial.greatest(2, [&] { return std::abs(trial.totals().center.x - start); }), 5 * millimeter);
    // The slowest walker makes 0.2 m in this time.
    EXPECT_GT(trial.position(scene.watched).x - trial.position(raft).x, 0.1f);
  });
}

TEST(MutualLaw, RagdollsThatCollideInSpaceKeepTheirCenterOnItsCourse) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene{.gravity = {}};
    const int count = dice.whole(2, 4);
    for (int i = 0; i < count; ++i) {
      const Vec2 place = turned(2 * pi * real(i) / real(count), {1.6f, 0});
      add_ragdoll(scene,
                  {.pose = {place, dice.between(-pi, pi)}, .velocity = -dice.between(1, 4) * place, .number = i});
    }
    // Sleep takes away the last few centimetres a second.
    setting.can_sleep = false;
    Trial trial(scene, setting);
    EXPECT_LT(stray_of_center(trial, 2), 5 * millimeter);
  });
}

TEST(MutualLaw, HeavyAndLightCratesInSpaceShareTheMomentumOfABlow) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene{.gravity = {}};
    scene.add({.position = {-2, 0}, .velocity = {dice.between(2, 10), 0}, .mass = dice.spread(10, 1000)},
              {.shape = Box{1, 1}});
    const int count = dice.whole(1, 8);
    for (int i = 0; i < count; ++i)
      scene.add({.position = {real(i), 0}, .mass = dice.spread(1, 100)}, {.shape = Box{1, 1}});
    setting.can_sleep = false;
    Trial trial(scene, setting);
    const Totals start = trial.totals();
    EXPECT_LT(stray_of_center(trial, 1), 5 * millimeter);
    // Without restitution all go on together at p / m.
    const float speed = start.momentum.x / start.mass;
    for (Index i = 0; i < scene.parts.size(); ++i) {
      ASSERT_NEAR(trial.velocity(i).x, speed, centimeter + 0.03f * speed) << "crate " << i;
    }
  });
}

TEST(MutualLaw, SwingingLoadPullsACraneOnRailsToAndFro) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene = swinging_crane(dice);
    const float mass = Trial(scene, setting).totals().mass;
    const Index carriage = scene.add_bar({-2, 0}, {2, 0}, mass * dice.spread(0.5f, 3), 0.5f);
    for (Link& link : scene.links) {
      if (link.a == the_world) link.a = carriage;
    }
    scene.join(the_world, carriage, {.type = JointType::Prismatic});
    Trial trial(scene, setting);
    const float start = trial.totals().center.x;
    EXPECT_LT(trial.greatest(2, [&] { return std::abs(trial.totals().center.x - start); }), 5 * millimeter);
  });
}

TEST(MutualLaw, GroundBearsTheWeightOfWhatRestsOnIt) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = dice.one_in(2) ? stack(dice) : vehicle(dice).scene;
    setting.can_sleep = false;
    Trial trial(scene, setting);
    trial.run(2);
    // Over any time the ground's impulse is m g t plus the gain in upward momentum.
    const Totals before = trial.totals();
    float impulse = 0;
    trial.run(1, [&] { impulse += trial.contact_force(0) * trial.dt(); });
    EXPECT_NEAR(impulse, before.mass * g + trial.totals().momentum.y - before.momentum.y, 0.02f * before.mass * g);
  });
}

TEST(MutualLaw, VehicleGainsTheMomentumThatItsTorquePushesIntoTheGround) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Vehicle car = vehicle(dice);
    const Motor motor = car.motor(50, dice.between(0.5f, 2));
    Trial trial(car.scene, setting);
    trial.run(1);
    float force = 0;
    float inertial_mass = car.mass;
    for (Index axle = 0; axle < car.scene.links.size(); ++axle) {
      trial.set_motor(axle, motor);
      force += motor.max_force / car.wheel_radius;
      inertial_mass += trial.inertia(car.scene.links[axle].b) / squared(car.wheel_radius);
    }
    trial.run(2);
    // Wheels that roll give a = (n T / r) / (m + n I / r^2).
    const float speed = 2 * force / inertial_mass;
    EXPECT_NEAR(trial.totals().momentum.x / car.mass, speed, 0.03f * speed);
  });
}

}  // namespace
}  // namespace laws
