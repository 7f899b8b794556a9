// Convergent: smaller steps come closer to the same answer, and that answer is the one of mechanics.
#include "laws/families.hpp"

namespace laws {
namespace {

constexpr int finest_rate = 1920;

/// `error` is a length, in a motion of about `way`. It is at most 1 cm and 3% of the way at 30 Hz, and 1 cm and 1.5%
/// from 144 Hz on. No faster rate is worse than 30 Hz by more than 5 mm, since rates may share a length of sub-step.
void expect_convergence(Setting setting, float way, const std::function<float(const Setting&)>& error) {
  float coarsest = 0;
  for (const int hertz : {30, 60, 144, 240}) {
    setting.hertz = hertz;
    const float now = error(setting);
    if (hertz == 30) coarsest = now;
    EXPECT_LT(now, centimeter + (hertz < 144 ? 0.03f : 0.015f) * way) << "at " << hertz << " Hz";
    EXPECT_LT(now, coarsest + 5 * millimeter) << "at " << hertz << " Hz, against 30 Hz";
  }
}

/// The same against a formula, which the finest steps meet to 2 mm and 0.5% of the way.
void expect_convergence_to_formula(Setting setting, float way, const std::function<float(const Setting&)>& error) {
  expect_convergence(setting, way, error);
  setting.hertz = finest_rate;
  EXPECT_LT(error(setting), 2 * millimeter + 0.005f * way) << "at " << finest_rate << " Hz";
}

/// A walker's feet slip by a centimetre more or less with the order in which they land. `RigidLaw` has its stride.
std::vector<Family> converging_families() {
  std::vector<Family> families = calm_families();
  std::erase_if(families, [](const Family& family) { return family.draw == walking_walker; });
  return families;
}

class Convergent : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Of, Convergent, testing::ValuesIn(converging_families()), testing::PrintToStringParamName());

TEST_P(Convergent, SmallerStepsComeCloserToTheSamePath) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    setting.hertz = finest_rate;
    const Trace finest = trace(scene, setting);
    expect_convergence(setting, travel(finest),
                       [&](const Setting& coarse) { return difference(trace(scene, coarse), finest); });
  });
}

TEST(ConvergentLaw, ThrownRagdollApproachesTheParabola) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const Scene figure = ragdoll(dice);
    const Vec2 velocity = dice.vector(1, 10);
    const Scene scene = thrown(figure, velocity, dice.between(-5, 5));
    // In a second its centre of mass moves by v + g / 2.
    expect_convergence_to_formula(setting, norm(velocity) + g / 2, [&](const Setting& chosen) {
      Trial trial(scene, chosen);
      const Totals start = trial.totals();
      trial.run(1);
      return norm(trial.totals().center - start.center - start.momentum / start.mass - scene.gravity / 2);
    });
  });
}

TEST(ConvergentLaw, SlidingCrateApproachesVSquaredOverTwoMuG) {
  for_each_seed([](Dice& dice, Setting setting) {
    const float friction = dice.between(0.3f, 0.8f);
    const float speed = dice.between(1, 4);
    Scene scene;
    scene.add_ground(friction);
    const Index crate =
        scene.add({.position = {0, 0.25f}, .velocity = {speed, 0}}, {.shape = Box{1, 0.5f}, .friction = friction});
    const float way = squared(speed) / (2 * friction * g);
    expect_convergence_to_formula(setting, way, [&](const Setting& chosen) {
      Trial trial(scene, chosen);
      trial.run(1.5f);
      return std::abs(trial.position(crate).x - way);
    });
  });
}

TEST(ConvergentLaw, PendulumApproachesItsPeriod) {
  for_each_seed([](Dice& dice, Setting setting) {
    const float length = dice.spread(0.5f, 5);
    const float amplitude = dice.between(5, 15) * degree;
    Scene scene;
    scene.join(the_world, scene.add_bar({}, turned(amplitude, {0, -length}), dice.spread(1, 100), 0.01f), {});
    // A rod swings at sqrt(3 g / 2 l), slowed by a^2 / 16 at an amplitude a.
    // In two seconds its middle covers 2 w a l / pi.
    const float frequency = std::sqrt(1.5f * g / length) * (1 - squared(amplitude) / 16);
    const Vec2 expected = turned(amplitude * std::cos(2 * frequency), {0, -length / 2});
    expect_convergence_to_formula(setting, 2 * frequency * amplitude * length / pi, [&](const Setting& chosen) {
      Trial trial(scene, chosen);
      trial.run(2);
      return norm(trial.position(0) - expected);
    });
  });
}

TEST(ConvergentLaw, DampedSpringApproachesItsDecay) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Spring spring{dice.between(1, 3), dice.between(0.05f, 0.3f)};
    const float speed = dice.between(2, 5);
    Scene scene{.gravity = {}};
    scene.add({.velocity = {speed, 0}, .mass = dice.spread(1, 100)}, {.shape = Box{1, 1}});
    scene.join(the_world, 0, {.type = JointType::Prismatic, .spring = spring});
    // x = v / d exp(-z w t) sin(d t), where d = w sqrt(1 - z^2).
    const float natural = 2 * pi * spring.hertz;
    const float damped = natural * std::sqrt(1 - squared(spring.damping_ratio));
    expect_convergence_to_formula(setting, 4 * speed / damped, [&](const Setting& chosen) {
      Trial trial(scene, chosen);
      return trial.greatest(1, [&] {
        const float t = trial.time();
        const float expected = speed / damped * std::exp(-spring.damping_ratio * natural * t) * std::sin(damped * t);
        return std::abs(trial.position(0).x - expected);
      });
    });
  });
}

}  // namespace
}  // namespace laws
