// Passive: without a motor energy never rises, without restitution nothing rebounds, and momentum is kept.
#include <algorithm>

#include "laws/families.hpp"

namespace laws {
namespace {

class Passive : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Of, Passive, testing::ValuesIn(passive_families()), testing::PrintToStringParamName());

TEST_P(Passive, EnergyNeverRises) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    // Springs start empty but give back what they took later, so with them the start is the only bound.
    const bool has_springs =
        std::ranges::any_of(scene.links, [](const Link& link) { return link.joint.spring.has_value(); });
    Trial trial(scene, setting);
    const Totals start = trial.totals();
    float bound = start.energy;
    float most_kinetic = 0;
    const float gain = trial.greatest(3, [&] {
      const Totals now = trial.totals();
      most_kinetic = std::max(most_kinetic, now.kinetic_energy);
      if (!has_springs) bound = std::min(bound, now.energy);
      // Steps of finite length make the energy of a swing waver by a small share of it.
      return now.energy - bound - 0.02f * most_kinetic;
    });
    EXPECT_LT(gain / (start.mass * g), centimeter) << "as the height to which it would lift everything";
  });
}

TEST(PassiveLaw, StackLandsWithoutARebound) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = stack(dice);
    const float size = std::get<Box>(scene.parts[scene.watched].collider.shape).height;
    const float crates = real(scene.parts.size() - 1);
    Trial trial(scene, setting);
    EXPECT_LT(trial.rebound(scene.watched, 2), centimeter);
    // Each contact may give by 5 mm.
    EXPECT_NEAR(trial.position(scene.watched).y, size * (crates - 0.5f), crates * 5 * millimeter);
  });
}

TEST(PassiveLaw, WeldedPlankLandsWithoutARebound) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = welded_plank(dice);
    EXPECT_LT(Trial(scene, setting).rebound(scene.watched, 1.5f), centimeter);
  });
}

TEST(PassiveLaw, VehicleWithoutSpringsBottomsOutWithoutARebound) {
  for_each_seed([](Dice& dice, Setting setting) {
    Scene scene = vehicle(dice).scene;
    for (Link& axle : scene.links) axle.joint.spring.reset();
    scene = thrown(scene, {0, -dice.between(1, 6)}, 0);
    EXPECT_LT(Trial(scene, setting).rebound(scene.watched, 1), centimeter);
  });
}

TEST(PassiveLaw, PileOfRagdollsComesToRest) {
  for_each_seed([](Dice& dice, Setting setting) {
    Trial trial(ragdoll_pile(dice), setting);
    trial.run(5);
    // A limb may still swing, since hinges have no friction. All of it would not lift the pile by a centimetre.
    const Totals end = trial.totals();
    EXPECT_LT(end.kinetic_energy / (end.mass * g), centimeter);
  });
}

/// Sets a figure spinning, and strikes one part so that its joints have work to do.
Trial tumbling(const Scene& figure, Dice& dice, const Setting& setting) {
  Scene scene = set_free(figure);
  const float reach = [&] {
    const Totals rest = Trial(scene, setting).totals();
    return std::sqrt(rest.inertia / rest.mass);
  }();
  // At its radius of gyration it turns at 1 to 3 m/s, and at no more than a turn a second.
  const float spin = std::min(2 * pi, dice.between(1, 3) / reach);
  const Vec2 velocity = dice.vector(1, 5);
  scene = thrown(scene, velocity, spin);
  if (dice.one_in(2)) scene.gravity = {};
  Trial trial(scene, setting);
  const Index struck = scene.links.back().b;
  const Vec2 arm = trial.position(struck) - trial.totals().center;
  // The blow goes with the spin, so that the angular momentum is never near 0.
  trial.apply_impulse(struck, scene.parts[struck].body.mass * dice.between(0.5f, 1) * spin * left_of(arm),
                      trial.position(struck));
  return trial;
}

class FreeFlight : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Of, FreeFlight,
                         testing::Values(Family{"ragdolls", ragdoll}, Family{"welded_shapes", welded_shape},
                                         Family{"trusses", truss}, Family{"sprung_arms", sprung_arm},
                                         Family{"vehicles", coasting_vehicle}, Family{"walkers", braked_walker},
                                         Family{"cranes", swinging_crane}),
                         testing::PrintToStringParamName());

TEST_P(FreeFlight, FigureKeepsItsMomentum) {
  for_each_seed([](Dice& dice, Setting setting) {
    Trial trial = tumbling(GetParam().draw(dice), dice, setting);
    const Totals start = trial.totals();
    // Only gravity changes it, by m g t.
    const float drift = trial.greatest(2, [&] {
      return norm((trial.totals().momentum - start.momentum) / start.mass - trial.time() * trial.gravity());
    });
    EXPECT_LT(drift, centimeter) << "in the speed of the centre of mass";
  });
}

TEST_P(FreeFlight, FigureKeepsItsAngularMomentum) {
  for_each_seed([](Dice& dice, Setting setting) {
    Trial trial = tumbling(GetParam().draw(dice), dice, setting);
    // Gravity has no torque about the centre of mass.
    const float start = trial.totals().angular_momentum;
    EXPECT_LT(trial.greatest(2, [&] { return std::abs(trial.totals().angular_momentum / start - 1); }), 0.03f);
  });
}

}  // namespace
}  // namespace laws
