// Rigid: what has no freedom does not move, joints hold, and welded parts are one body.
#include <algorithm>

#include "laws/families.hpp"

namespace laws {
namespace {

std::vector<Family> jointed_families() {
  std::vector<Family> families = all_families();
  std::erase_if(families, [](const Family& family) { return family.draw == stack; });
  return families;
}

class Rigid : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Of, Rigid, testing::ValuesIn(jointed_families()), testing::PrintToStringParamName());

TEST_P(Rigid, JointsHoldThroughout) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    Trial trial(scene, setting);
    float gap = 0;
    float overbend = 0;
    trial.run(2, [&] {
      gap = std::max(gap, trial.widest_gap());
      overbend = std::max(overbend, trial.worst_overbend());
    });
    EXPECT_LT(gap, centimeter);
    // 2.6 cm at the end of a limb of 30 cm.
    EXPECT_LT(overbend / degree, 5);
  });
}

TEST(RigidLaw, TrussStandsStill) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = truss(dice);
    const float span = scene.links.back().joint.anchor.x;
    // A thousandth of the span, which is stiffer than a real bridge need be.
    EXPECT_LT(Trial(scene, setting).farthest_move(3), 5 * millimeter + span / 1000);
  });
}

TEST(RigidLaw, TrussLoadsItsBearingsByTheLeverRule) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = truss(dice);
    const Index far_bearing = scene.links.size() - 1;
    Trial trial(scene, setting);
    const Totals all = trial.totals();
    trial.run(2);
    // Moments about the near bearing: R span = m g x.
    const float share = all.mass * g * all.center.x / scene.links[far_bearing].joint.anchor.x;
    EXPECT_NEAR(trial.reaction_force(far_bearing).y, share, 0.02f * share);
  });
}

TEST(RigidLaw, WeldedPlankLiesStraightOnItsPosts) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = welded_plank(dice);
    Trial trial(scene, setting);
    trial.run(2);
    // The posts end at 0, and the plank is 20 cm thick.
    for (Index i = 0; i + 2 < scene.parts.size(); ++i)
      ASSERT_NEAR(trial.position(i).y, 0.1f, centimeter) << "piece " << i;
  });
}

TEST(RigidLaw, WeldedShapeOnAWallStandsStillAndLoadsItAsStaticsSays) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene = welded_shape(dice);
    const Index mount = scene.join(the_world, 0, {.type = JointType::Weld});
    Trial trial(scene, setting);
    const Totals all = trial.totals();
    EXPECT_LT(trial.farthest_move(2), centimeter);
    // The mount bears the weight m g and its moment m g x, here to 2% of the weight at a metre.
    const float weight = all.mass * g;
    EXPECT_LT(norm(trial.reaction_force(mount) - Vec2{0, weight}), 0.02f * weight);
    EXPECT_NEAR(trial.reaction_torque(mount), weight * all.center.x, 0.02f * weight * std::max(1.0f, norm(all.center)));
  });
}

TEST(RigidLaw, WeldedShapeTakesABlowAsOneBody) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene = welded_shape(dice);
    scene.gravity = {};
    Trial trial(scene, setting);
    const Totals all = trial.totals();
    const Vec2 point = trial.position(scene.watched);
    const Vec2 impulse = all.mass * dice.vector(0.3f, 1);
    trial.apply_impulse(scene.watched, impulse, point);
    trial.run(0.5f);
    // It moves at J / m and turns at (r x J) / I.
    const float spin = cross(point - all.center, impulse) / all.inertia;
    for (Index i = 0; i < scene.parts.size(); ++i) {
      const Vec2 arm = scene.parts[i].body.position - all.center;
      const Vec2 expected = all.center + 0.5f * impulse / all.mass + turned(0.5f * spin, arm);
      ASSERT_LT(norm(trial.position(i) - expected), centimeter + 0.02f * norm(0.5f * spin * arm)) << "part " << i;
    }
  });
}

TEST(RigidLaw, WeldedShapeSwingsAsOneBodyOfItsMassAndInertia) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene = welded_shape(dice);
    scene.join(the_world, 0, {});
    const Totals all = Trial(scene, setting).totals();
    // Gravity pulls at 60 degrees to its arm, far from the balance at which the smallest difference would grow.
    scene.gravity = g * turned(60 * degree, all.center / norm(all.center));
    Scene whole{.gravity = scene.gravity};
    whole.add({.position = all.center, .mass = all.mass, .inertia = all.inertia}, {.shape = Circle{0.5f}});
    whole.join(the_world, 0, {});

    Trial welded(scene, setting);
    Trial single(whole, setting);
    for (int i = 0; i < 3; ++i) {
      welded.run(0.5f);
      single.run(0.5f);
      ASSERT_LT(norm(welded.totals().center - single.position(0)), centimeter + 0.02f * norm(all.center));
    }
  });
}

TEST(RigidLaw, CraneHoldsItsLoadStillAndPullsOnItsTieAsStaticsSays) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Crane rig = crane(dice, 0);
    Trial trial(rig.scene, setting);
    const Totals all = trial.totals();
    EXPECT_LT(trial.farthest_move(2), centimeter);
    // Moments about the hinge: T times the tie's distance from it is m g x.
    const Vec2 tie = rig.scene.links[rig.tie].joint.anchor - rig.tip;
    const float tension = all.mass * g * all.center.x * norm(tie) / cross(rig.tip, tie);
    EXPECT_NEAR(norm(trial.reaction_force(rig.tie)), tension, 0.02f * tension);
  });
}

TEST(RigidLaw, CraneRaisesItsBoomAtTheSpeedOfItsMotor) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = luffing_crane(dice);
    const float speed = scene.links[0].joint.motor->speed;
    Trial trial(scene, setting);
    // With as much torque again as it needs, the motor is up to speed within v / g, or 60 ms.
    trial.run(0.5f);
    const float before = trial.coordinate(0);
    trial.run(1);
    EXPECT_NEAR(trial.coordinate(0) - before, speed, 0.02f * speed);
  });
}

TEST(RigidLaw, WalkerCoversTheStrideThatItsLinkageGives) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Walker machine = walker(dice);
    const Index hull = machine.scene.watched;
    Trial trial(machine.scene, setting);
    trial.run(machine.period / 2);
    const Vec2 before = trial.position(hull);
    trial.run(machine.period);
    // A foot slips a little as it takes over from the other.
    EXPECT_NEAR(trial.position(hull).x - before.x, machine.stride, 0.05f * machine.stride);
    EXPECT_NEAR(trial.position(hull).y, before.y, centimeter);
  });
}

TEST(RigidLaw, VehicleCruisesAtTheRimSpeedOfItsWheels) {
  for_each_seed([](Dice& dice, Setting setting) {
    Vehicle car = vehicle(dice);
    const float speed = dice.between(1, 5);
    for (Link& axle : car.scene.links) axle.joint.motor = car.motor(speed, 3);
    Trial trial(car.scene, setting);
    trial.run(3);
    const float before = trial.totals().center.x;
    trial.run(1);
    EXPECT_NEAR(trial.totals().center.x - before, speed, 0.02f * speed);
  });
}

}  // namespace
}  // namespace laws
